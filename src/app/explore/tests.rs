use std::fs;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use super::ReviewScene;
use crate::app::action::Action;
use crate::app::games::{self, Which};
use crate::app::play::{GameScene, Setup};
use crate::app::review::Source;
use crate::app::scene::Scene;
use crate::app::store::Store;
use crate::app::text::Language;
use crate::app::view::{Mark, WhileBusy};
use crate::engine::{self, Engine, Profile};
use crate::rules::Color;
use crate::study::review::Focus;

const EN: Language = Language::En;
/// With A9, Black leaves three cutting stones in atari.
const GAME: &str = "(;SZ[9]KM[7.5]PB[Ann]AB[ee:eg][cc][ec][gc][gd]AW[de:dg][fe:fg];W[eh];B[aa]C[mine];W[ed])";

fn store(folder: &TempDir) -> Store {
    Store::new(Some(folder.path().join("data")), EN)
}

fn engine() -> Engine {
    engine::tests::engine(Profile::HARD, Some(24))
}

fn reviewed(folder: &TempDir) -> ReviewScene {
    let path = folder.path().join("game.sgf");
    fs::write(&path, GAME).unwrap();
    of_file(&path, 0, folder)
}

fn of_file(path: &Path, index: usize, folder: &TempDir) -> ReviewScene {
    let source = Source::named(path, &mut store(folder), EN).unwrap().remove(index);
    let subject = source.subject(None, Focus { mistakes: 5, color: None }).unwrap();
    ReviewScene::new(source, subject, engine(), store(folder), EN).unwrap()
}

/// Sends these words without letting the scene think, and returns its news.
fn send(scene: &mut dyn Scene, words: &str) -> String {
    for word in words.split(' ') {
        scene.handle(Action::read(word, scene.view().game.size(), &[], EN).unwrap());
    }
    scene.take_news().join("\n")
}

fn think_out(scene: &mut dyn Scene) {
    while scene.is_busy() {
        scene.think(&mut ());
    }
}

#[test]
fn a_review_can_be_stepped_through_while_it_fills_in() {
    let folder = tempdir().unwrap();
    let mut scene = reviewed(&folder);
    assert!(send(&mut scene, "next mistake").contains("not got that far"));
    let view = scene.view();
    assert_eq!(view.while_busy(Action::Number(2)), WhileBusy::Interrupts);
    assert_eq!(view.players.unwrap()[Color::Black].name, "Ann");
    let timeline = view.timeline.unwrap();
    assert_eq!((timeline.at, timeline.moves, timeline.leads.len(), view.review_progress), (1, 3, 0, Some(0)));

    think_out(&mut scene);
    let view = scene.view();
    let timeline = view.timeline.unwrap();
    assert_eq!((timeline.at, timeline.leads.len(), view.review_progress), (1, 4, None), "the user stays put");
    assert!(timeline.mistakes.contains(&2) && timeline.grades[1].step >= 3 && scene.report().is_some());
    send(&mut scene, "next");
    assert!(scene.view().status.iter().any(|line| line.starts_with("Grade: ")));
}

#[test]
fn a_line_takes_stones_of_both_sides_and_gets_candidates() {
    let folder = tempdir().unwrap();
    let mut scene = reviewed(&folder);
    send(&mut scene, "next explore");
    think_out(&mut scene);
    let (view, e6) = (scene.view(), scene.view().game.size().parse_point("E6").unwrap());
    let analysis = view.analysis.unwrap();
    assert_eq!((view.places, analysis.candidates[0].mv), (Some(Color::Black), e6.into()));
    assert!(analysis.candidates[0].visits >= 12 && analysis.candidates[0].loss == 0.0);
    assert_eq!(view.marks[e6], Some(Mark::Candidate(0)));

    assert!(send(&mut scene, "white e6 e6").contains("occupied"));
    assert!(scene.is_busy() && scene.view().analysis.is_none(), "no figures of another position are shown");
    assert_eq!(scene.view().players.unwrap()[Color::White].prisoners, 3);
    send(&mut scene, "pass undo undo next");
    assert_eq!((scene.view().game.moves().len(), scene.view().places), (2, Some(Color::Black)));
    send(&mut scene, "review");
    assert!(!scene.is_busy() && scene.view().game.moves().len() == 1);

    send(&mut scene, "candidates");
    think_out(&mut scene);
    assert_eq!(
        (scene.view().is_on(Action::Candidates), scene.view().marks[e6]),
        (Some(true), Some(Mark::Candidate(0)))
    );
}

#[test]
fn a_kept_line_branches_where_it_leaves_the_game_and_never_lengthens_it() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("two.sgf");
    fs::write(&path, format!("(;SZ[5];B[aa])\n{GAME}")).unwrap();
    let mut scene = of_file(&path, 1, &folder);
    assert!(send(&mut scene, "explore e2 keep").contains("nothing to keep"));
    assert!(send(&mut scene, "e6 pass keep").contains("two.sgf"));
    assert!(send(&mut scene, "keep").contains("already"));
    send(&mut scene, "last j1 keep");
    let tail = ";W[eh](;B[aa]C[mine](;W[ed])\n(;W[ed];B[ii]))\n(;B[ed];W[]))";
    let kept = GAME.replace(";W[eh];B[aa]C[mine];W[ed])", tail);
    assert_eq!(fs::read_to_string(&path).unwrap(), format!("(;SZ[5];B[aa])\n{kept}"));
}

#[test]
fn a_file_that_no_longer_holds_the_game_is_left_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    fs::write(&path, GAME).unwrap();
    let mut scene = of_file(&path, 0, &folder);
    fs::write(&path, "my notes").unwrap();
    assert!(send(&mut scene, "j1 keep j2 keep").matches("game-2.sgf").count() == 2);
    assert_eq!(fs::read_to_string(&path).unwrap(), "my notes");
}

#[test]
fn the_lines_of_a_stored_game_are_in_its_export_whether_it_is_finished_or_not() {
    let folder = tempdir().unwrap();
    let exported =
        || String::from_utf8(games::export(&mut store(&folder), Which::Last, EN).unwrap().1).unwrap();
    let mut game =
        GameScene::new(engine(), Setup { computer: None, ..Setup::first_game() }, store(&folder), EN);
    send(&mut game, "e5 c3");
    send(&mut ReviewScene::stored(Which::Last, engine(), store(&folder), EN).unwrap(), "a9 keep");
    assert!(exported().contains("(;B[aa])"));
    assert!(send(&mut game, "resign yes review j1 keep").contains("Kept"));
    assert!(exported().contains("(;B[ii])") && exported().contains("RE[W+R]"));
}
