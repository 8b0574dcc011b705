//! The rules of the policy, on drawn boards.

use super::*;
use crate::rules::{Color, Komi, Rules, diagram};

/// Black has 9 points more on the board, and each side a dead stone.
const FINISHED: &str = ". . . . X O X . .
                        . . . . X O . . .
                        . . X . X O . O .
                        . . . . X O . . .
                        . . . . X O . . .
                        . . . . X O . . .
                        . . X . X O . O .
                        . . . . X O . . .
                        . . . O X O . . .";

struct Case {
    game: Game,
    terms: Terms,
}

impl Case {
    /// Black is to move, at full strength.
    fn new(diagram: &str) -> Self {
        let terms = Terms {
            from_the_book: None,
            profile: Profile::HARD,
            allowance: Allowance::Fixed { simulations: Some(300), time: None },
            model: ModelOptions::default(),
            selection: Selection::default(),
            seed: 1,
            threads: 1,
            anti_mirror: true,
            opponent_passed: false,
            disputed: false,
            must_capture: false,
            ownership: false,
        };
        Self { game: diagram::game(diagram), terms }
    }

    fn after_a_pass(mut self) -> Self {
        self.game.play(Color::White, Move::Pass).unwrap();
        self.terms.opponent_passed = true;
        self
    }

    fn at(mut self, profile: Profile) -> Self {
        (self.terms.profile, self.terms.allowance) = (profile, profile.allowance);
        self
    }

    fn with_turn<T>(&self, observer: &mut dyn Observer, ask: impl Fn(&mut Turn) -> T) -> T {
        let resources = Resources::new(Networks::built_in().into(), 1, 0).unwrap();
        let player = &mut Player::new(&resources, 14 << 20).unwrap();
        let judge = &mut Judge::new(resources.networks, resources.pool);
        let position = self.game.position(Color::Black);
        ask(&mut Turn::new(&self.game, &position, self.terms, None, player, judge, observer))
    }

    fn watched(&self, observer: &mut dyn Observer) -> (String, Reason) {
        let decision = self.with_turn(observer, |turn| turn.decide());
        (decision.name(self.game.size()), decision.reason)
    }

    fn decide(&self) -> (String, Reason) {
        self.watched(&mut ())
    }
}

#[test]
fn a_finished_game_is_passed_with_or_without_a_won_count() {
    let mut case = Case::new(FINISHED);
    assert_eq!(case.decide(), ("pass".into(), Reason::NothingLeft));
    case = case.after_a_pass();
    assert_eq!(case.decide(), ("pass".into(), Reason::CountIsWon));
    case.game.komi = Komi::STANDARD.plus(10);
    assert_eq!(case.decide(), ("pass".into(), Reason::NothingLeft));
}

#[test]
fn a_large_group_is_rescued_in_a_lost_game_although_the_judge_has_given_it_up() {
    let case = Case::new(
        "X O O . . . . . . . . . .
         X X O O . O . . . . . O O
         . X X O . X O . O O X O O
         . . X O O X O O O O O X O
         . O . X X O O X O X X X X
         . X X X X X X X X X O X O
         X X O O X X O O O O O O O
         X O O . O X X O . . O . .
         O . O . . O O . . . O . .
         O O O O O O O O O O . O O
         O X X X O X X X X X O O X
         O O X X X X . . X O X X X
         X X X . . . . . . . X . X",
    );
    let (vertex, _) = case.decide();
    assert!(["A9", "C9", "B10"].contains(&vertex.as_str()), "{vertex}");
}

#[test]
fn dead_stones_are_captured_on_demand() {
    let mut case = Case::new(FINISHED).after_a_pass().at(Profile::EASY);
    case.terms.must_capture = true;
    let (vertex, reason) = case.decide();
    assert!(["C1", "D2"].contains(&vertex.as_str()) && reason == Reason::Capture, "{vertex}, as {reason}");
}

#[test]
fn a_count_is_not_won_while_an_open_area_could_turn_it() {
    // Black is ahead as the board stands, but the right side belongs to nobody yet.
    let mut case = Case::new(
        ". X O . . . . . .
         . X O . . . . . .
         . X O . . . . . .
         . X O . . . X . .
         . X O . . . X . .
         . X O . . . X . .
         . X O . . . . . .
         . X O . . . . . .
         . X O . . . . . .",
    );
    case.game.komi = Komi::from_halves(1);
    let case = case.after_a_pass();
    assert_eq!(case.game.count(&PointSet::default()).score().winner(), Some(Color::Black));
    assert_ne!(case.decide().0, "pass");
}

#[test]
fn under_territory_rules_no_level_spends_a_stone_inside_a_closed_border() {
    for (profile, komi) in [(Profile::EASY, -10), (Profile::at(2200), 10), (Profile::MEDIUM, 1)] {
        let mut case = Case::new(FINISHED).at(profile);
        (case.game.rules, case.game.komi) = (Rules::JAPANESE, Komi::STANDARD.plus(komi));
        assert_eq!(case.decide().0, "pass", "{profile}");
    }
}

#[test]
fn a_weak_level_says_when_it_errs_and_a_strong_one_never_does() {
    let reasons = |profile| {
        let mut case = Case::new(&".".repeat(81)).at(profile);
        Vec::from_iter((0..6).map(|seed| {
            case.terms.seed = seed;
            case.decide().1
        }))
    };
    assert!(reasons(Profile::EASY).contains(&Reason::Mistake));
    assert_eq!(reasons(Profile::at(2200)), [Reason::Best; 6]);
}

#[test]
fn an_observer_is_asked_during_the_checks_too_but_is_not_shown_them() {
    #[derive(Default)]
    struct Tally {
        asked: usize,
        most_shown: u64,
    }
    impl Observer for Tally {
        fn go_on(&mut self) -> bool {
            self.asked += 1;
            true
        }

        fn show(&mut self, report: &dyn Fn() -> Report) {
            (self.asked, self.most_shown) = (0, self.most_shown.max(report().simulations));
        }
    }
    let tally = &mut Tally::default();
    assert_eq!(Case::new(FINISHED).at(Profile::at(2200)).watched(tally).0, "pass");
    assert!(tally.asked > 0 && tally.most_shown <= 4, "{} and {}", tally.asked, tally.most_shown);
}

#[test]
fn whoever_gave_a_handicap_gives_up_only_in_a_rout() {
    let is_hopeless = |diagram: &str, extra_komi| {
        let mut case = Case::new(diagram);
        case.game.komi = Komi::STANDARD.plus(extra_komi);
        case.with_turn(&mut (), |turn| {
            turn.decide();
            turn.is_hopeless()
        })
    };
    // White was set up with two stones more than Black.
    let given = FINISHED.replace("O . O .", "O . O O");
    assert!(is_hopeless(FINISHED, 14) && !is_hopeless(&given, 14) && is_hopeless(&given, 30));
}
