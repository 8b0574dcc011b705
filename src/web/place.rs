//! The addresses of scenes. None holds a path on the disk: games go by number, and networks by name.

use crate::app::problems::Selection;

#[derive(Clone, PartialEq)]
pub enum Place {
    Game(usize),
    Review(Reviewed),
    Lesson(usize),
    Problems(Selection),
    /// A scene that cannot be opened a second time, such as a game before its first move, by its room's id.
    Room(u64),
}

#[derive(Clone, PartialEq)]
pub struct Reviewed {
    pub number: usize,
    /// The name of a stored network. Without one, the network that tengen has started with.
    pub network: Option<String>,
    /// Changes when the game is played on, so that the review of its earlier state is not shown for it.
    pub edition: String,
}

impl Reviewed {
    pub fn query(&self) -> String {
        format!("number={}&network={}", self.number, self.network.as_deref().unwrap_or_default())
    }
}

impl Place {
    /// Like every address in the pages, it is relative, and so keeps the token.
    pub fn address(&self) -> String {
        match self {
            Self::Game(number) => format!("game?number={number}"),
            Self::Review(reviewed) => format!("review?{}", reviewed.query()),
            Self::Lesson(number) => format!("lesson?number={number}"),
            Self::Problems(Selection::Own) => "problem?own=yes".into(),
            Self::Problems(Selection::Matching { grade, topic }) => format!(
                "problem?grade={}&topic={}",
                grade.map(|grade| grade.to_string()).unwrap_or_default(),
                topic.map(|topic| topic.name()).unwrap_or_default()
            ),
            Self::Room(id) => format!("room?number={id}"),
        }
    }
}
