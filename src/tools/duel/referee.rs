//! Runs one game between two engines.

use std::time::{Duration, Instant};

use super::player::{Fault, Player, excerpt};
use crate::rules::{ByColor, Color, Count, Game, Komi, Move, PointSet, Score, Size};

/// A game is void after this many moves for each point of the board.
const MOVES_PER_POINT: usize = 6;

#[derive(Clone, Debug)]
pub enum End {
    Counted(Score),
    /// The engines still disagreed after the clean-up, so only stones that both call dead came off.
    Disputed(Score),
    Resigned(Color),
    Forfeited(Color, Fault),
    MoveLimit,
}

impl End {
    /// As SGF's `RE` has it.
    pub fn result(&self) -> String {
        match self {
            Self::Counted(score) | Self::Disputed(score) => score.to_string(),
            Self::Resigned(loser) => format!("{}+R", (!*loser).letter()),
            Self::Forfeited(loser, _) => format!("{}+F", (!*loser).letter()),
            Self::MoveLimit => "Void".into(),
        }
    }

    pub fn remark(&self) -> String {
        match self {
            Self::Counted(_) | Self::Resigned(_) => String::new(),
            Self::Disputed(_) => "The engines disagreed about dead stones after the clean-up.".into(),
            Self::Forfeited(loser, fault) => format!("Forfeit: {} {fault}.", loser.name()),
            Self::MoveLimit => "The game reached the move limit.".into(),
        }
    }

    pub fn forfeited_by(&self) -> Option<Color> {
        if let Self::Forfeited(color, _) = self { Some(*color) } else { None }
    }
}

pub struct Record {
    pub game: Game,
    pub end: End,
    /// The time spent on generating moves, and their number.
    pub thinking: ByColor<(Duration, u32)>,
}

pub struct Referee<'a> {
    players: ByColor<&'a mut Player>,
    game: Game,
    thinking: ByColor<(Duration, u32)>,
}

impl<'a> Referee<'a> {
    pub fn new(players: ByColor<&'a mut Player>, size: Size, komi: Komi) -> Self {
        Self { players, game: Game::new(size, komi), thinking: ByColor::default() }
    }

    pub fn play(mut self, opening: &Game) -> Record {
        let (Ok(end) | Err(end)) = self.run(opening);
        Record { game: self.game, end, thinking: self.thinking }
    }

    /// The error is an end that comes before the count.
    fn run(&mut self, opening: &Game) -> Result<End, End> {
        let (size, komi) = (self.game.size(), self.game.komi);
        self.game = opening.clone();
        let setup = [format!("boardsize {size}"), "clear_board".into(), format!("komi {komi}")];
        for command in
            setup.into_iter().chain(opening.moves().map(|(color, mv)| play_command(size, color, mv)))
        {
            for color in Color::BOTH {
                self.ask(color, &command)?;
            }
        }
        let mut markings = self.play_to_two_passes(false)?;
        if markings[0] != markings[1] {
            markings = self.play_to_two_passes(true)?;
        }
        let dead = markings[0].iter().filter(|&stone| markings[1].contains(stone)).collect();
        let score = Count::new(self.game.board(), &dead, komi).score();
        Ok(if markings[0] == markings[1] { End::Counted(score) } else { End::Disputed(score) })
    }

    fn ask(&mut self, color: Color, command: &str) -> Result<String, End> {
        self.players[color].ask(command).map_err(|fault| End::Forfeited(color, fault))
    }

    /// Returns the stones that each side then calls dead.
    fn play_to_two_passes(&mut self, clean_up: bool) -> Result<[PointSet; 2], End> {
        let (size, start) = (self.game.size(), self.game.moves().len());
        while self.game.passes().min(self.game.moves().len() - start) < 2 {
            if self.game.moves().len() >= MOVES_PER_POINT * size.area() {
                return Err(End::MoveLimit);
            }
            let color = self.game.to_move();
            let command =
                if clean_up && self.players[color].knows_cleanup { "kgs-genmove_cleanup" } else { "genmove" };
            let started = Instant::now();
            let reply = self.ask(color, &format!("{command} {}", color.name()))?;
            self.thinking[color] = (self.thinking[color].0 + started.elapsed(), self.thinking[color].1 + 1);
            if reply.eq_ignore_ascii_case("resign") {
                return Err(End::Resigned(color));
            }
            let mv = size
                .parse_move(&reply)
                .map_err(|_| End::Forfeited(color, Fault::Garbled(excerpt(&reply))))?;
            let illegal =
                |reason| End::Forfeited(color, Fault::Illegal(format!("{}: {reason}", size.name(mv))));
            self.game.play(color, mv).map_err(illegal)?;
            self.ask(!color, &play_command(size, color, mv))?;
        }
        Ok([self.dead_stones(Color::Black)?, self.dead_stones(Color::White)?])
    }

    /// One stone marks its chain. An engine without the command calls nothing dead.
    fn dead_stones(&mut self, color: Color) -> Result<PointSet, End> {
        let reply = match self.ask(color, "final_status_list dead") {
            Err(End::Forfeited(_, Fault::Refused { .. })) => String::new(),
            other => other?,
        };
        let board = self.game.board();
        let points = reply.split_whitespace().filter_map(|word| board.size().parse_point(word).ok());
        Ok(points
            .filter(|&point| board.stone(point).is_some())
            .flat_map(|stone| board.chain(stone))
            .collect())
    }
}

fn play_command(size: Size, color: Color, mv: Move) -> String {
    format!("play {} {}", color.name(), size.name(mv))
}
