//! Runs one game between two engines: sets it up, checks the moves, keeps the clocks and counts the result.

use std::time::{Duration, Instant};

use super::journal::Ending;
use super::player::{Fault, Player, size_command};
use super::settings::Settings;
use super::text::{excerpt, warn_once};
use super::time_settings::Dialect;
use crate::rules::{
    ByColor, Clock, Color, Count, Counting, Game, Move, PointSet, Rules, Score, Size, TimeControl,
};
use crate::tactics::groups::whole_chains;

/// A game is void after this many moves for each point of the board.
const MOVES_PER_POINT: usize = 6;

/// How a game has ended. A colour names the loser.
#[derive(Clone, Debug)]
pub enum End {
    Counted(Score),
    /// The engines still disagreed after the clean-up, so only stones that both call dead came off.
    Disputed(Score),
    Resigned(Color),
    Forfeited(Color, Fault),
    /// A cycle such as a triple ko has ended it.
    NoResult,
    MoveLimit,
}

impl End {
    /// The result, in the form of SGF's `RE` property.
    pub fn result(&self) -> String {
        match self {
            Self::Counted(score) | Self::Disputed(score) => score.to_string(),
            Self::Resigned(loser) => format!("{}+R", (!*loser).letter()),
            Self::Forfeited(loser, Fault::OutOfTime) => format!("{}+T", (!*loser).letter()),
            Self::Forfeited(loser, _) => format!("{}+F", (!*loser).letter()),
            Self::NoResult | Self::MoveLimit => "Void".into(),
        }
    }

    pub fn kind(&self) -> Ending {
        match self {
            Self::Counted(_) => Ending::Count,
            Self::Disputed(_) => Ending::Dispute,
            Self::Resigned(_) => Ending::Resignation,
            Self::Forfeited(..) => Ending::Forfeit,
            Self::NoResult | Self::MoveLimit => Ending::Void,
        }
    }

    pub fn remark(&self) -> String {
        match self {
            Self::Counted(_) | Self::Resigned(_) => String::new(),
            Self::Disputed(_) => "The engines disagreed about dead stones after the clean-up.".into(),
            Self::Forfeited(loser, fault) => format!("Forfeit: {} {fault}.", loser.name()),
            Self::NoResult => "No result: the same position arose for the third time.".into(),
            Self::MoveLimit => "The game reached the move limit.".into(),
        }
    }

    pub fn forfeited_by(&self) -> Option<Color> {
        if let Self::Forfeited(color, _) = self { Some(*color) } else { None }
    }
}

/// A finished game.
pub struct Record {
    pub game: Game,
    pub end: End,
    /// The time spent on generating moves, and their number.
    pub thinking: ByColor<(Duration, u32)>,
}

pub struct Referee<'a, 'b> {
    players: ByColor<&'a mut Player<'b>>,
    game: Game,
    settings: &'a Settings<'a>,
    clocks: ByColor<Option<Clock>>,
    thinking: ByColor<(Duration, u32)>,
}

impl<'a, 'b> Referee<'a, 'b> {
    pub fn new(players: ByColor<&'a mut Player<'b>>, opening: Game, settings: &'a Settings) -> Self {
        let clocks = ByColor([settings.time_control.map(Clock::new); 2]);
        Self { players, game: opening, settings, clocks, thinking: ByColor::default() }
    }

    pub fn play(mut self) -> Record {
        let (Ok(mut end) | Err(mut end)) = self.run();
        if let End::Forfeited(loser, Fault::Crashed(how)) = &mut end {
            how.extend(self.players[*loser].cause_of_crash().map(|line| format!(", after {line:?}")));
        }
        Record { game: self.game, end, thinking: self.thinking }
    }

    /// Returns `Err` for a game that ends before the count, so that `?` can leave it at any point.
    fn run(&mut self) -> Result<End, End> {
        for color in Color::BOTH {
            set_up(self.players[color], &self.game, self.settings.time_control).map_err(blame(color))?;
        }
        self.play_to_two_passes(false)?;
        // Under Tromp-Taylor rules, every stone on the board is alive.
        let (dead, is_agreed) =
            if self.game.rules.counts_every_stone() { (PointSet::default(), true) } else { self.settle()? };
        let score = self.game.count(&dead).score();
        Ok(if is_agreed { End::Counted(score) } else { End::Disputed(score) })
    }

    /// Returns the dead stones, and whether the engines agree on them. If they disagree, play resumes once.
    fn settle(&mut self) -> Result<(PointSet, bool), End> {
        if let (dead, true) = self.marked_dead()? {
            return Ok((dead, true));
        }
        let finished = self.game.clone();
        self.play_to_two_passes(true)?;
        let (dead, is_agreed) = self.marked_dead()?;
        if self.game.rules.counting == Counting::Area {
            return Ok((dead, is_agreed));
        }
        // Under territory rules, capturing dead stones costs points. So the extra moves only show which
        // stones were dead, and are then taken back.
        let owner = Count::new(self.game.board(), &dead, self.game.komi).owner;
        self.game = finished;
        let board = self.game.board();
        let is_lost = |&point: &_| board.stone(point).is_some_and(|color| owner[point] == Some(!color));
        Ok((whole_chains(board, &board.size().points().filter(is_lost).collect()), is_agreed))
    }

    /// Returns the stones that both engines call dead, and whether their lists are the same.
    fn marked_dead(&mut self) -> Result<(PointSet, bool), End> {
        let mut marking = |color| dead_stones(self.players[color], &self.game).map_err(blame(color));
        let (black, white) = (marking(Color::Black)?, marking(Color::White)?);
        Ok((black.within(&white), black == white))
    }

    fn play_to_two_passes(&mut self, clean_up: bool) -> Result<(), End> {
        let (size, start) = (self.game.size(), self.game.moves().len());
        while self.game.passes().min(self.game.moves().len() - start) < 2 {
            if self.game.moves().len() >= MOVES_PER_POINT * size.area() {
                return Err(End::MoveLimit);
            }
            let color = self.game.to_move();
            let mv = self.take_turn(color, clean_up).map_err(blame(color))?.ok_or(End::Resigned(color))?;
            self.players[!color].ask(&play_command(size, color, mv)).map_err(blame(!color))?;
            if self.game.has_no_result() {
                // Under territory rules the moves of a clean-up are taken back, so they cannot void the game.
                let is_taken_back = clean_up && self.game.rules.counting == Counting::Territory;
                return if is_taken_back { Ok(()) } else { Err(End::NoResult) };
            }
        }
        Ok(())
    }

    /// Asks for a move and plays it. Returns `None` if the engine resigns.
    fn take_turn(&mut self, color: Color, clean_up: bool) -> Result<Option<Move>, Fault> {
        let (player, clock, size) = (&mut *self.players[color], &mut self.clocks[color], self.game.size());
        if let Some(clock) = clock {
            player.offer(&format!("time_left {} {}", color.name(), dialect(player).time_left(clock)))?;
        }
        let command =
            if clean_up && player.knows("kgs-genmove_cleanup") { "kgs-genmove_cleanup" } else { "genmove" };
        let allowed = clock.map_or(Duration::MAX, |clock| clock.allowance()).min(self.settings.move_timeout);
        let started = Instant::now();
        let reply = player.ask_within(&format!("{command} {}", color.name()), allowed);
        let time = started.elapsed();
        self.thinking[color] = (self.thinking[color].0 + time, self.thinking[color].1 + 1);
        if matches!(reply, Ok(_) | Err(Fault::Hung)) && clock.as_mut().is_some_and(|clock| !clock.spend(time))
        {
            return Err(Fault::OutOfTime);
        }
        let reply = reply?;
        if reply.eq_ignore_ascii_case("resign") {
            return Ok(None);
        }
        let mv = size.parse_move(&reply).map_err(|_| Fault::Garbled(excerpt(&reply)))?;
        self.game.play(color, mv).map_err(|reason| Fault::Illegal(format!("{}: {reason}", size.name(mv))))?;
        Ok(Some(mv))
    }
}

fn blame(color: Color) -> impl Fn(Fault) -> End {
    move |fault| End::Forfeited(color, fault)
}

fn dialect(player: &Player) -> Dialect {
    if player.knows("kata-time_settings") {
        Dialect::Kata
    } else if player.knows("kgs-time_settings") {
        Dialect::Kgs
    } else {
        Dialect::Gtp
    }
}

/// Returns whether the engine has accepted the rules.
fn tell_rules(player: &mut Player, rules: Rules) -> Result<bool, Fault> {
    let command = match rules.to_string().as_str() {
        // KataGo's plain `chinese` has no superko.
        "chinese" if player.knows("kata-set-rules") => "kata-set-rules chinese-kgs".into(),
        name if player.knows("kata-set-rules") => format!("kata-set-rules {name}"),
        // `kgs-rules` takes only names.
        text if text != rules.name || !player.knows("kgs-rules") => return Ok(false),
        "korean" => "kgs-rules japanese".into(),
        name => format!("kgs-rules {}", name.replace('-', "_")),
    };
    Ok(player.offer(&command)?.is_some())
}

fn set_up(player: &mut Player, game: &Game, control: Option<TimeControl>) -> Result<(), Fault> {
    if !tell_rules(player, game.rules)? && game.rules != Rules::CHINESE {
        warn_once!("{:?} cannot be told the rules, so its own flags must say {}", player.name, game.rules);
    }
    let size = game.size();
    for command in [size_command(size), "clear_board".into(), format!("komi {}", game.komi)] {
        player.ask(&command)?;
    }
    // Set-up stones are sent as moves, which every engine accepts, unless the engine takes them as a handicap.
    let is_handicap = game.handicap > 0 && usize::from(game.handicap) == game.setup().len();
    let handicap = format!("set_free_handicap {}", size.names(game.setup().iter().map(|&(_, point)| point)));
    let stones = if is_handicap && player.offer(&handicap)?.is_some() { &[] } else { game.setup() };
    for (color, mv) in stones.iter().map(|&(color, point)| (color, point.into())).chain(game.moves()) {
        player.ask(&play_command(size, color, mv))?;
    }
    if let Some(command) = control.map(|control| dialect(player).time_settings(control))
        && player.offer(&command)?.is_none()
    {
        warn_once!("{:?} refused {command:?}, and is on the clock all the same", player.name);
    }
    Ok(())
}

/// Asks which stones are dead. A stone stands for its whole chain, and a refusal means that none is dead.
fn dead_stones(player: &mut Player, game: &Game) -> Result<PointSet, Fault> {
    let (reply, board) = (player.offer("final_status_list dead")?.unwrap_or_default(), game.board());
    let points = reply.split_whitespace().filter_map(|word| board.size().parse_point(word).ok());
    Ok(whole_chains(board, &points.collect()))
}

fn play_command(size: Size, color: Color, mv: Move) -> String {
    format!("play {} {}", color.name(), size.name(mv))
}
