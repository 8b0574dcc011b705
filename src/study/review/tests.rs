use super::episodes;
use super::evidence::{Depth, Evidence};
use super::*;
use crate::engine::{Engine, Networks, Profile, Settings};
use crate::eval::{Ownership, Value};
use crate::rules::{Color, Game, Move, Size, diagram};

fn game(drawn: &str, moves: &str) -> Game {
    let mut game = diagram::game(drawn);
    game.set_to_move(Color::Black);
    for name in moves.split_whitespace() {
        game.play(game.to_move(), game.size().parse_move(name).unwrap()).unwrap();
    }
    game
}

fn look(lead: f32, best: &str) -> Look {
    let value = Value { win: (0.5 + lead / 20.0).clamp(0.0, 1.0), lead };
    Look::plain(value, Ownership::new(0.0), vec![Size::NINE.parse_move(best).unwrap()])
}

fn surveyed(game: Game, looks: impl IntoIterator<Item = Look>) -> Evidence {
    let mut evidence = Evidence::new(&game.into());
    looks.into_iter().enumerate().for_each(|(index, look)| evidence.add(index, Depth::Survey, look));
    evidence
}

fn episodes(evidence: &Evidence, color: Option<Color>) -> Vec<(usize, Vec<usize>, bool)> {
    let episodes = episodes::rank(evidence, &evidence.turns(), color, |estimate| Some(estimate.trusted()));
    episodes.into_iter().map(|episode| (episode.leader, episode.others, episode.is_decided)).collect()
}

/// Each position is given by who owns the top row and the bottom one, which are worth 10 and 30
/// points, and by the rest of Black's lead. Quiet moves follow, up to 60 in all.
fn looks(course: &[(f32, f32, f32)]) -> Vec<Look> {
    let look = |(point, &(top, bottom, rest)): (_, &(f32, f32, f32))| {
        let mut look = look(5.0 * top + 15.0 * bottom + rest, &Size::NINE.name(point));
        Size::NINE
            .points()
            .for_each(|point| look.ownership[point] = [top, 0.0, bottom][point.row().div_ceil(7)]);
        look
    };
    let quiet = std::iter::repeat(&course[course.len() - 1]);
    Size::NINE.points().zip(course.iter().chain(quiet)).take(61).map(look).collect()
}

fn passes(count: usize) -> Game {
    game(&".".repeat(81), &"pass ".repeat(count))
}

fn ranked(course: &[(f32, f32, f32)], color: Option<Color>) -> Vec<(usize, Vec<usize>, bool)> {
    episodes(&surveyed(passes(60), looks(course)), color)
}

#[test]
fn a_group_that_both_ignore_is_one_entry_under_its_first_move() {
    let course = [(1., 0.9, 0.), (1., -0.9, 0.), (1., 1., 0.), (1., -1., 0.), (1., 1., 0.), (-1., 1., -12.)];
    assert_eq!(ranked(&course, None), [(0, vec![1, 2, 3], false), (4, vec![], false)]);
    assert_eq!(ranked(&course, Some(Color::White)), [(1, vec![3], false)]);
}

#[test]
fn in_a_decided_game_a_loss_counts_for_less_but_a_large_one_still_comes_first() {
    let course = |bottom| [(1., 1., -22.), (-1., 1., -22.), (-1., 1., -22.), (-1., bottom, -22.)];
    assert_eq!(ranked(&course(0.2), None), [(0, vec![], false), (2, vec![], true)]);
    assert_eq!(ranked(&course(-1.0), None), [(2, vec![], true), (0, vec![], false)]);
    // A game that turns after all was not decided.
    let turning = [&course(0.2)[..], &[(-1., 0.2, -22.); 20], &[(-1., 0.2, 21.)]].concat();
    assert_eq!(ranked(&turning, Some(Color::Black)), [(2, vec![], false), (0, vec![], false)]);
}

#[test]
fn stones_left_in_atari_are_an_entry_of_their_own_before_a_subtle_loss_of_that_size() {
    // With its third move, Black fails to run from the atari that White has just given.
    let drawn = format!("{} .OOO..... OXXX..... O.OO.....", ".".repeat(54));
    let game = game(&drawn, &format!("J9 H9 J7 B1 {}", "pass ".repeat(56)));
    let mut looks =
        looks(&[(0., 0.3, 0.), (0., -0.3, 0.), (0., 0.3, 0.), (0., 0.3, 0.), (0., 0.3, 0.), (0., -0.3, 0.)]);
    looks[4].line = vec![Size::NINE.parse_move("E2").unwrap()];
    assert_eq!(
        episodes(&surveyed(game, looks), Some(Color::Black)),
        [(4, vec![], false), (0, vec![], false)]
    );
}

#[test]
fn a_loss_is_trusted_as_far_as_other_opinions_and_a_calm_position_bear_it_out() {
    let estimate = |first: [Look; 2], best| {
        let mut evidence = surveyed(passes(1), first);
        evidence.add(0, Depth::Check, Look { good_moves: vec![best], ..look(9.0, "E5") });
        evidence.add(1, Depth::Check, look(0.0, "E5"));
        let estimate = evidence.estimate(&evidence.turns()[0]);
        (estimate.trusted(), estimate.is_confirmed())
    };
    let (e5, after) = (look(0.0, "E5").line[0], || look(0.0, "E5"));
    assert_eq!(estimate([look(12.0, "E5"), after()], e5), (9.0, true));
    assert_eq!(estimate([look(0.0, "E5"), after()], e5), (3.0, false));
    assert_eq!(estimate([Look { spread: 15.0, ..look(9.0, "E5") }, after()], e5), (4.5, false));
    // The search before the move has tried it, and found it as good as the best.
    assert_eq!(estimate([look(9.0, "E5"), after()], Move::Pass), (6.0, false));
}

#[test]
fn a_find_must_surprise_the_network_and_beat_a_search_without_it() {
    let found = |before: Look, without: f32| {
        let evidence = surveyed(game(&".".repeat(81), "C3"), [before, look(5.0, "G7")]);
        let turns = evidence.turns();
        let tests =
            finds::nominees(&evidence, &turns, None).into_iter().map(|index| (index, look(without, "E5")));
        finds::confirmed(&evidence, &turns, &tests.collect::<Vec<_>>())
            .iter()
            .map(|find| find.margin)
            .collect::<Vec<_>>()
    };
    assert_eq!(found(look(1.0, "E5"), 2.0), [3.0]);
    assert!(found(look(1.0, "E5"), 4.0).is_empty());
    assert!(found(Look { obvious_moves: look(0.0, "C3").line, ..look(1.0, "E5") }, 2.0).is_empty());
    assert!(found(Look { spread: 18.0, ..look(1.0, "E5") }, 2.0).is_empty());
}

#[test]
fn neither_threads_nor_interruptions_change_a_review() {
    let stages = game(&".".repeat(49), "D4 A1 C3 E5 A7 C5 G1 D3 D2 E3").into();
    let review = |threads, stopped_steps: usize| {
        let settings = Settings { playouts: Some(6), ..Settings::new(Profile::HARD, threads, 16) };
        let engine = Engine::new(settings, Networks::built_in().into()).unwrap();
        let (mut appraiser, focus) = (Appraiser::new(&engine).unwrap(), Focus { mistakes: 5, color: None });
        let mut reviewer = Reviewer::new(&stages, focus, appraiser.networks()).unwrap();
        while !reviewer.is_done() {
            for _ in 0..stopped_steps {
                reviewer.step(&mut appraiser, &mut || false);
            }
            assert_eq!(reviewer.leads().len() == 11, reviewer.is_screened());
            reviewer.step(&mut appraiser, &mut ());
        }
        let findings = reviewer.findings();
        assert_eq!(findings.leads(), reviewer.leads());
        (findings.leads(), findings.mistakes.iter().map(|mistake| mistake.index).collect::<Vec<_>>())
    };
    let plain = review(1, 0);
    assert!(!plain.1.is_empty());
    assert_eq!(plain, review(3, 1));
}
