//! Reads the lessons from their files, and judges an answer by the rules of Go.
//!
//! The head of `lessons.toml` explains the fields.

use serde::Deserialize;

use super::sight::Sight;
use crate::app::action::Action;
use crate::app::text::{Language, Phrase, say};
use crate::rules::{self, Color, Count, Game, Illegal, Komi, MAX_AREA, Move, Point, PointSet};
use crate::study::problems;
use crate::tactics::{groups, ladder, life};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub title: Phrase<String>,
    #[serde(rename = "exercise")]
    pub exercises: Vec<Exercise>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    pub id: String,
    board: Option<String>,
    komi: Option<f64>,
    white_first: Option<String>,
    #[serde(default)]
    dead: Vec<String>,
    pub task: Saying,
    goal: Goal,
    #[serde(default)]
    pub choices: Vec<String>,
    pub solutions: Vec<String>,
    #[serde(default)]
    replies: Vec<String>,
    done: Saying,
    #[serde(default)]
    pub wrong: Vec<WrongTry>,
    otherwise: Saying,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrongTry {
    pub tries: Vec<String>,
    pub why: Saying,
}

/// A text, and what the board shows with it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saying {
    en: String,
    de: String,
    #[serde(default)]
    pub show: Vec<Sight>,
    #[serde(default)]
    refutation: Vec<String>,
}

/// What comes of an answer.
pub struct Verdict {
    pub is_right: bool,
    /// The game after the answer and the moves that follow it. It has no new move if the answer was none.
    pub game: Game,
    pub text: String,
    pub show: Vec<Sight>,
}

impl Saying {
    pub fn text(&self, language: Language) -> String {
        language.say(&Phrase { en: &self.en, de: &self.de })
    }
}

/// What an answer must achieve. Where a goal holds the name of a point, it is about the group on that
/// point.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Goal {
    AnyStone,
    LeaveLiberties(String, usize),
    Escape(String),
    Connect(String, String),
    /// After the move, White has no move that joins the two groups.
    Cut(String, String),
    /// After the move, White cannot play on this point without being in atari.
    Protect(String),
    DoubleAtari(String, String),
    Ladder(String),
    Catch(String),
    Capture,
    TrySuicide,
    TryKo,
    Live(String),
    /// After the move, White has no move that makes the group unconditionally alive.
    Kill(String),
    /// The move is on the third line or further in, and has no stone next to it.
    Roomy,
    /// The move stands next to a black stone, and brings Black's area to this size.
    Enclose(usize),
    TakeTheLead,
    Pass,
    ChooseDead,
    /// The answer is one of the exercise's `solutions`. This and `PlayListed` are for what no rule
    /// decides.
    ChooseListed,
    PlayListed,
    CountLiberties(String),
    CountBlackArea,
    NameWinner,
}

/// Returns the lessons on the rules, and the lessons that follow them.
pub fn lessons() -> [Vec<Lesson>; 2] {
    #[derive(Deserialize)]
    struct File {
        lesson: Vec<Lesson>,
    }
    [include_str!("lessons.toml"), include_str!("technique.toml")]
        .map(|text| toml::from_str::<File>(text).expect("a test reads the lessons").lesson)
}

/// Reads an answer in the form in which the lessons' files write it.
pub fn read_answer(game: &Game, word: &str) -> Action {
    Action::read(word, game.size(), &[], Language::En).expect("a test reads every answer")
}

fn point(game: &Game, word: &str) -> Point {
    game.size().parse_point(word).expect("a test reads every point")
}

fn as_move(action: Action) -> Option<Move> {
    match action {
        Action::Point(point) => Some(point.into()),
        Action::Pass => Some(Move::Pass),
        _ => None,
    }
}

fn play(game: &mut Game, color: Color, word: &str) {
    let played = as_move(read_answer(game, word)).and_then(|mv| game.play(color, mv).ok());
    played.expect("a test plays every move after every answer");
}

impl Exercise {
    /// The position to solve. An exercise without a board goes on from `previous`.
    pub fn start(&self, previous: &Game) -> Game {
        let board = self
            .board
            .as_deref()
            .map(|diagram| rules::read_diagram(diagram).expect("a test reads every board"));
        let mut game =
            board.map_or_else(|| previous.clone(), |board| Game::from_board(board, Komi::STANDARD));
        game.komi = self.komi.and_then(Komi::from_points).unwrap_or(game.komi);
        self.white_first.iter().for_each(|word| play(&mut game, Color::White, word));
        game
    }

    fn dead(&self, game: &Game) -> PointSet {
        self.dead.iter().flat_map(|word| game.board().chain(point(game, word))).collect()
    }

    /// Whether the learner is to put a stone on the board, as opposed to choosing an answer or a point.
    pub fn wants_a_move(&self) -> bool {
        self.choices.is_empty() && !matches!(self.goal, Goal::ChooseDead | Goal::ChooseListed)
    }

    pub fn judge(&self, game: &Game, answer: Action, language: Language) -> Verdict {
        let mut after = game.clone();
        let played = as_move(answer).filter(|_| self.wants_a_move()).map(|mv| after.play(Color::Black, mv));
        let is_among = |words: &[String]| words.iter().position(|word| read_answer(game, word) == answer);
        if self.is_reached(game, answer, played, &after) {
            is_among(&self.solutions)
                .and_then(|index| self.replies.get(index))
                .inspect(|word| play(&mut after, Color::White, word));
            let text = say!(language, "right", why = self.done.text(language));
            return Verdict { is_right: true, game: after, text, show: self.done.show.clone() };
        }
        let unplayed =
            |text| Verdict { is_right: false, game: game.clone(), text, show: self.task.show.clone() };
        let saying = match (self.wrong.iter().find(|wrong| is_among(&wrong.tries).is_some()), played) {
            (Some(wrong), _) => &wrong.why,
            (None, Some(Err(reason))) => {
                return unplayed(language.refusal(reason, &answer.word(game.size(), language)));
            }
            (None, _) if answer == Action::Square => return unplayed(say!(language, "in-a-square")),
            (None, None) if self.wants_a_move() => return unplayed(say!(language, "wants-a-move")),
            (None, _) => &self.otherwise,
        };
        for (word, color) in saying.refutation.iter().zip([Color::White, Color::Black].into_iter().cycle()) {
            play(&mut after, color, word);
        }
        // A pass that nothing answers leaves nothing to look at.
        if answer == Action::Pass && saying.refutation.is_empty() {
            after = game.clone();
        }
        Verdict { is_right: false, game: after, text: saying.text(language), show: saying.show.clone() }
    }

    fn is_reached(
        &self,
        game: &Game,
        answer: Action,
        played: Option<Result<(), Illegal>>,
        after: &Game,
    ) -> bool {
        let board = after.board();
        let liberties = |word: &str| board.liberties::<MAX_AREA>(point(game, word)).len();
        let lives =
            |game: &Game, color, word: &str| life::safe_area(game.board(), color).contains(point(game, word));
        let count = || Count::new(board, &self.dead(game), game.komi);
        let placed = played == Some(Ok(())) && answer != Action::Pass;
        let is_listed = || self.solutions.iter().any(|word| read_answer(game, word) == answer);
        let is_safe = matches!(answer, Action::Point(at) if placed && !board.in_atari(at));
        match &self.goal {
            Goal::AnyStone => placed,
            Goal::LeaveLiberties(stone, left) => placed && liberties(stone) == *left,
            Goal::Escape(stone) => placed && liberties(stone) > 1,
            Goal::Connect(a, b) => placed && board.head(point(game, a)) == board.head(point(game, b)),
            Goal::Cut(a, b) => is_safe && !groups::share_a_liberty(board, point(game, a), point(game, b)),
            Goal::Protect(at) => {
                let at = point(game, at);
                placed && (!board.is_empty(at) || board.is_self_atari(Color::White, at))
            }
            Goal::DoubleAtari(a, b) => is_safe && liberties(a) == 1 && liberties(b) == 1,
            Goal::Ladder(stone) => {
                placed && liberties(stone) == 1 && ladder::is_caught(board, point(game, stone))
            }
            Goal::Catch(stone) => placed && problems::is_caught(board, point(game, stone)),
            Goal::Roomy => {
                let is_alone = |at: Point| at.ring().iter().all(|&near| board.stone(near).is_none());
                placed && matches!(answer, Action::Point(at) if board.size().height(at) >= 2 && is_alone(at))
            }
            Goal::Enclose(area) => {
                let touches =
                    |at: Point| at.ring().iter().any(|&near| board.stone(near) == Some(Color::Black));
                placed
                    && matches!(answer, Action::Point(at) if touches(at))
                    && count().area(Color::Black) == *area
            }
            Goal::ChooseListed => is_listed(),
            Goal::PlayListed => placed && is_listed(),
            Goal::Capture => placed && after.prisoners() != game.prisoners(),
            Goal::TrySuicide => played == Some(Err(Illegal::Suicide)),
            Goal::TryKo => played == Some(Err(Illegal::Superko)),
            Goal::Live(stone) => placed && lives(after, Color::Black, stone),
            Goal::Kill(stone) => {
                let saves = |&reply: &Point| {
                    let mut game = after.clone();
                    game.play(Color::White, reply.into()).is_ok() && lives(&game, Color::White, stone)
                };
                placed && !board.empties().iter().any(saves)
            }
            Goal::TakeTheLead => placed && count().score().winner() == Some(Color::Black),
            Goal::Pass => answer == Action::Pass,
            Goal::ChooseDead => matches!(answer, Action::Point(point) if self.dead(game).contains(point)),
            Goal::CountLiberties(stone) => answer == Action::Number(liberties(stone)),
            Goal::CountBlackArea => answer == Action::Number(count().area(Color::Black)),
            Goal::NameWinner => count().score().winner().map(Action::Side) == Some(answer),
        }
    }
}
