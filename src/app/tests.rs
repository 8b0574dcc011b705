//! Drives the scenes as a front end does, with actions and views alone and no terminal.

use tempfile::{TempDir, tempdir};

use super::action::Action;
use super::games::{self, Which};
use super::home::{Home, Next};
use super::learn::Course;
use super::play::{GameScene, Setup};
use super::problems::{self, Selection, Session};
use super::scene::Scene;
use super::stats::Statistics;
use super::store::Store;
use super::text::Language;
use super::view::{Feedback, Mark, View, Waiting, WhileBusy};
use crate::engine::{self, Engine, Profile};
use crate::rules::{Color, Komi, Point, Size};

const EN: Language = Language::En;

fn store(folder: &TempDir) -> Store {
    Store::new(Some(folder.path().into()), EN)
}

fn engine() -> Engine {
    engine::tests::engine(Profile::EASY, Some(30))
}

/// Black against `easy` on 5x5.
fn small_game(folder: &TempDir) -> GameScene {
    let setup = Setup::new(Size::new(5).unwrap(), None, Komi::from_points(0.5), 0, EN).unwrap();
    GameScene::new(engine(), setup.against_computer(Some(Profile::EASY), None), store(folder), EN)
}

/// Sends an action, lets the scene think and play its moves out, and returns its news.
fn send(scene: &mut dyn Scene, action: Action) -> String {
    scene.handle(action);
    while scene.is_busy() {
        scene.think(&mut ());
    }
    while scene.view().waiting == Waiting::Moment {
        scene.handle(Action::Next);
    }
    scene.take_news().join("\n")
}

fn point(scene: &dyn Scene, name: &str) -> Action {
    Action::Point(scene.view().game.size().parse_point(name).unwrap())
}

#[test]
fn auto_offers_a_handicap_to_a_player_who_is_below_every_rank() {
    let folder = TempDir::new().unwrap();
    let setup = Setup::new(Size::new(19).unwrap(), None, None, 0, EN).unwrap().against_computer(None, None);
    let mut scene = GameScene::new(engine(), setup, store(&folder), EN);
    let lose = |scene: &mut GameScene| {
        for action in [Action::Resign, Action::Yes, Action::New] {
            send(scene, action);
        }
    };
    lose(&mut scene);
    lose(&mut scene);
    assert!(scene.view().prompt.contains("handicap of 3 stones"));
    send(&mut scene, Action::Yes);
    let game = scene.view().game;
    assert_eq!((game.setup().len(), game.komi, game.moves().len()), (3, Komi::HANDICAP, 1));
    // A move in place of an answer declines the next offer, and is played.
    lose(&mut scene);
    let first_move = point(&scene, "D4");
    send(&mut scene, first_move);
    assert_eq!((scene.view().game.setup().len(), scene.view().game.moves().len()), (0, 2));
}

fn marked(view: &View, mark: Mark) -> Vec<Point> {
    view.game.size().points().filter(|&point| view.marks[point] == Some(mark)).collect()
}

#[test]
fn a_whole_game_is_played_counted_stored_and_reviewed() {
    let folder = tempdir().unwrap();
    let (mut scene, mut adviser) = (small_game(&folder), engine());
    adviser.settings.profile = Profile::HARD;
    while !scene.view().actions.contains(&Action::Accept) {
        let view = scene.view();
        assert!(view.takes_points && view.game.to_move() == Color::Black && view.game.moves().len() < 200);
        adviser.new_game(view.game);
        let advice = adviser.suggest(Color::Black, &mut ());
        send(&mut scene, advice.point().map_or(Action::Pass, Action::Point));
    }
    assert!(!marked(&scene.view(), Mark::Territory(Color::Black)).is_empty());
    assert!(send(&mut scene, Action::Accept).contains("You earn 100 points"));
    let end = scene.view();
    assert!(matches!(end.waiting, Waiting::Finished { offer: Some((_, Action::Review)) }));

    scene.handle(Action::Review);
    assert_eq!(scene.view().review_progress, Some(0));
    send(&mut scene, Action::Next);
    let (moves, review) = (end.game.moves().len(), scene.view());
    assert_eq!(review.timeline.unwrap().leads.len(), moves + 1);
    assert_eq!(review.report.unwrap().findings.turns.len(), moves);
    send(&mut scene, Action::New);
    assert_eq!(scene.view().game.moves().len(), 0);

    let [entry] = &games::list(&mut store(&folder), EN)[..] else { panic!("one game was played") };
    assert_eq!((entry.size, entry.moves, entry.color), (Size::new(5).unwrap(), moves, Some(Color::Black)));
    let statistics = Statistics::gather(&mut store(&folder), EN);
    assert_eq!((statistics.points(), statistics.levels[0].won), (100, 1));
    let [after] = &statistics.history[..] else { panic!("one game counts") };
    assert_eq!((after.number, after.total.won, after.points, after.mean_loss.is_some()), (1, 1, 100, true));
    assert_eq!(statistics.trend.unwrap().losses[&Size::new(5).unwrap()].len(), 1);
}

#[test]
fn resigning_and_an_undo_that_costs_points_wait_for_a_confirmation() {
    let folder = tempdir().unwrap();
    let mut scene = small_game(&folder);
    let centre = point(&scene, "C3");
    send(&mut scene, centre);
    assert!(scene.view().caution.is_some());
    for action in [Action::Resign, Action::Undo] {
        send(&mut scene, action);
        assert_eq!(scene.view().waiting, Waiting::Confirmation);
        send(&mut scene, Action::No);
        assert_eq!((scene.view().waiting, scene.view().game.moves().len()), (Waiting::Choice, 2));
    }
    for action in [Action::Undo, Action::Yes, centre, Action::Undo] {
        send(&mut scene, action);
    }
    let view = scene.view();
    assert_eq!((view.waiting, view.caution, view.game.moves().len()), (Waiting::Choice, None, 0));
}

#[test]
fn an_interrupted_search_leaves_no_move() {
    let (folder, mut engine) = (tempdir().unwrap(), engine());
    engine.settings.playouts = Some(u64::MAX);
    let setup = Setup::first_game().against_computer(Some(Profile::MEDIUM), None);
    let mut scene = GameScene::new(engine, setup, store(&folder), EN);
    let centre = point(&scene, "E5");
    scene.handle(centre);
    assert_eq!(
        [Action::Undo, Action::Atari, centre].map(|action| scene.view().while_busy(action)),
        [WhileBusy::Interrupts, WhileBusy::Waits, WhileBusy::Dropped]
    );
    scene.think(&mut || false);
    assert!(scene.is_busy() && scene.view().game.moves().len() == 1);
}

#[test]
fn a_lesson_explains_wrong_answers_and_leads_to_a_game() {
    let folder = tempdir().unwrap();
    let mut course = Course::new(store(&folder), EN, Some(6));
    assert!(course.view().title.starts_with("Lesson 6 of 11"));
    assert!(send(&mut course, Action::Pass).contains("ends as it stands"));
    assert_eq!((course.view().feedback, course.view().game.passes()), (Some(Feedback::Wrong), 2));
    send(&mut course, Action::Again);
    let [d4, b5] = ["D4", "B5"].map(|name| point(&course, name));
    for answer in [d4, Action::Pass, b5, Action::Number(28), Action::Side(Color::White)] {
        assert_eq!(course.view().waiting, Waiting::Choice);
        assert!(send(&mut course, answer).contains("Right!"), "{answer:?}");
        assert_eq!(course.view().waiting, Waiting::Pause);
        send(&mut course, Action::Next);
    }
    send(&mut course, Action::Yes);
    assert!(course.is_over() && course.chosen_game().unwrap().computer.is_some());
    assert_eq!(store(&folder).progress().unwrap().done.len(), 5);
}

#[test]
fn a_failed_problem_is_refuted_then_solved_and_comes_back() {
    let folder = tempdir().unwrap();
    let plan = Selection::Matching { grade: Some(1), topic: None }.plan(&mut store(&folder)).unwrap();
    let mut session = Session::new(plan, engine(), store(&folder), EN);
    assert!(!marked(&session.view(), Mark::Concerned).is_empty());
    assert!(send(&mut session, Action::Pass).contains("get away"));
    assert!(marked(&session.view(), Mark::Liberty).len() > 1 && !session.view().takes_points);
    send(&mut session, Action::Hint);
    let hint = marked(&session.view(), Mark::Hint)[0];
    assert!(send(&mut session, Action::Point(hint)).contains("Right!"));
    assert_eq!(session.view().waiting, Waiting::Pause);
    send(&mut session, Action::Next);
    assert!(session.view().title.starts_with("Problem 2:"));
    let tally = &problems::overview(&mut store(&folder), EN)[0].tally;
    assert_eq!((tally.solved, tally.returning, tally.due), (0, 1, 1));
    assert_eq!(session.view().place.map(|place| place.step), Some(2));
}

#[test]
fn home_leads_to_the_lessons_an_unfinished_game_due_problems_or_a_new_game() {
    let folder = tempdir().unwrap();
    let home = || Home::gather(&mut store(&folder), EN);
    assert_eq!(home().next, Next::Lessons);
    let mut scene = small_game(&folder);
    let centre = point(&scene, "C3");
    // The move is stored by the time that a view can show it.
    scene.handle(centre);
    assert_eq!((home().next, home().unfinished.unwrap().moves, scene.number()), (Next::Game(1), 1, Some(1)));
    assert!(GameScene::reopen(Which::Last, engine(), store(&folder), EN).is_err());
    [Action::Resign, Action::Yes].into_iter().for_each(|action| scene.handle(action));
    assert_eq!((home().next, home().games), (Next::NewGame, 1));
    let problem = crate::study::problems::built_in().into_iter().next().unwrap().id();
    store(&folder).note_practice(&problem, |card| card.due = Some(1));
    assert_eq!((home().next, home().problems_due), (Next::DueProblems, 1));
}

#[test]
fn a_view_says_what_a_tap_would_do_and_which_switches_are_on() {
    let folder = tempdir().unwrap();
    let setup = Setup { computer: None, ..Setup::first_game() };
    let mut scene = GameScene::new(engine(), setup, store(&folder), EN);
    for name in ["A2", "A1", "B1"] {
        let action = point(&scene, name);
        send(&mut scene, action);
    }
    send(&mut scene, Action::Atari);
    let view = scene.view();
    let [(corner, why)] = &view.forbidden[..] else { panic!("one point is forbidden") };
    assert!(Action::Point(*corner) == point(&scene, "A1") && why.contains("suicide"));
    assert_eq!(view.places, Some(Color::White));
    assert_eq!([Action::Atari, Action::Pass].map(|action| view.is_on(action)), [Some(false), None]);
    assert_eq!([Action::Atari, Action::Pass].map(|action| view.label(action, EN)), ["Show atari", "Pass"]);
    assert_eq!(view.players.unwrap()[Color::Black].prisoners, 1);
    assert_eq!(Mark::Numbered(Color::White, 12).describe(EN), "move 12 of the line, White");
}
