//! Parses and checks a query. The fields are checked in KataGo's order, so that both programs blame the same
//! field when several are bad.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::Value;

use super::fields::{Complaint, Fields, colored_move, integer, list, number, player, text, vertex};
use crate::protocol::katago::figures::Extras;
use crate::protocol::katago::{Params, Unfit, excerpt, parse_rules, rules_from_object, set_rule, unquoted};
use crate::rules::{Board, Color, Game, Komi, Move, NoLiberty, Point, PointMap, Rules, Size};
use crate::search::{Bans, Focus};

/// The moves are limited because each analysed turn replays all the moves before it.
const MOST_MOVES: usize = 10_000;
const PRIORITIES: std::ops::RangeInclusive<i64> = 1 - (1 << 62)..=(1 << 62) - 1;

/// A game as the host sent it. A queued query keeps this, which takes far less memory than a [`Game`].
struct Record {
    size: Size,
    stones: Box<[(Color, Point)]>,
    first_player: Option<Color>,
    moves: Box<[(Color, Move)]>,
}

pub struct Query {
    pub id: String,
    record: Record,
    rules: Rules,
    komi: Komi,
    pub params: Params,
    pub focus: Focus,
    pub extras: Extras,
    pub policy: bool,
    pub first_report: Option<Duration>,
    pub report_every: Option<Duration>,
}

/// One position of a query's game that is to be analysed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// How many moves have been played.
    pub number: usize,
    pub priority: i64,
}

/// The parts of a query that tengen ignores. The query still runs.
#[derive(Default)]
pub struct Remarks {
    pub warnings: Vec<Complaint>,
    /// The names of settings that only tune KataGo's search. The host gets no warning, as KataGo would send none.
    pub tuning: Vec<String>,
}

impl Query {
    /// Reads a query and the turns that it asks for. Unknown fields are left in `fields`.
    pub fn read(
        id: &str,
        fields: &mut Fields,
        mut params: Params,
        remarks: &mut Remarks,
    ) -> Result<(Self, Vec<Turn>), Complaint> {
        let record = Record::read(fields)?;
        let turns = read_turns(fields, record.moves.len())?;
        let (rules, komi) = read_rules(fields)?;
        read_settings(fields, &mut params, remarks)?;
        let line_visits = fields.switch("includePVVisits")?;
        let extras = Extras {
            moves_ownership: [
                fields.switch("includeMovesOwnership")?,
                fields.switch("includeMovesOwnershipStdev")?,
            ],
            ownership: [fields.switch("includeOwnership")?, fields.switch("includeOwnershipStdev")?],
            line_visits,
            line_edge_visits: line_visits,
            no_result: fields.switch("includeNoResultValue")?,
        };
        let policy = fields.switch("includePolicy")?;
        let mut seconds = |name| Ok(fields.optional(name, number(0.001..=1e6))?.map(Duration::from_secs_f64));
        let report_every = seconds("reportDuringSearchEvery")?;
        let first_report = seconds("firstReportDuringSearchAfter")?.or(report_every);
        let focus = params.focus(read_bans(fields, record.size)?);
        let query = Self {
            id: id.into(),
            record,
            rules,
            komi,
            params,
            focus,
            extras,
            policy,
            first_report,
            report_every,
        };
        query.game_at(query.record.moves.len())?;
        Ok((query, turns))
    }

    pub fn size(&self) -> Size {
        self.record.size
    }

    /// An upper bound on the memory that the query takes.
    pub fn bytes(&self) -> usize {
        let bans = if self.focus.bans.is_empty() { 0 } else { 2 * size_of::<PointMap<u8>>() };
        let lists = self.id.len() + size_of_val(&*self.record.stones) + size_of_val(&*self.record.moves);
        size_of::<Self>() + lists + bans + 160
    }

    /// The game after `turn` moves. As in KataGo, a move is accepted if any rule set allows it.
    pub fn game_at(&self, turn: usize) -> Result<Game, Complaint> {
        let Record { size, stones, first_player, moves } = &self.record;
        let mut colors = PointMap::new(None);
        stones.iter().for_each(|&(color, point)| colors[point] = Some(color));
        let board = Board::with_stones(*size, |point| colors[point]).map_err(|NoLiberty(point)| {
            Complaint::new("initialStones", format!("The chain at {} has no liberty", size.name(point)))
        })?;
        let mut game = Game::from_board(board, self.komi);
        game.rules = self.rules;
        if game.setup().len() >= 2 && game.setup().iter().all(|&(color, _)| color == Color::Black) {
            game.handicap = game.setup().len() as u16;
            game.set_to_move(Color::White);
        }
        game.set_to_move(first_player.or(moves.first().map(|&(color, _)| color)).unwrap_or(game.to_move()));
        for (index, &(color, mv)) in moves[..turn].iter().enumerate() {
            let illegal = |_| Complaint::new("moves", format!("Illegal move {index}: {}", size.name(mv)));
            game.play_under(Rules::LENIENT, color, mv).map_err(illegal)?;
        }
        Ok(game)
    }
}

impl Record {
    fn read(fields: &mut Fields) -> Result<Self, Complaint> {
        let width = fields.required("boardXSize", integer(2..=19))?;
        let height = fields.required("boardYSize", integer(2..=19))?;
        let size = Size::of(width as usize, height as usize).expect("the range is that of the sizes");
        let stone = |value: &Value| {
            let (color, mv) = colored_move(size)(value)?;
            Ok((color, mv.point().ok_or("A pass is no stone")?))
        };
        let stones = fields.optional("initialStones", list(stone))?.unwrap_or_default().into();
        let moves: Box<[_]> = fields.required("moves", list(colored_move(size)))?.into();
        if moves.len() > MOST_MOVES {
            return Err(Complaint::new("moves", format!("Must be {MOST_MOVES} moves at most")));
        }
        Ok(Self { size, stones, first_player: fields.optional("initialPlayer", player)?, moves })
    }
}

/// Reads the turns to analyse. Each is listed once, in the order of the game.
fn read_turns(fields: &mut Fields, moves: usize) -> Result<Vec<Turn>, Complaint> {
    let numbers = fields.optional("analyzeTurns", list(integer(0..=moves as i64)))?;
    let priorities = fields.optional("priorities", list(integer(PRIORITIES)))?;
    if priorities.as_ref().is_some_and(|priorities| Some(priorities.len()) != numbers.as_ref().map(Vec::len))
    {
        return Err(Complaint::new("priorities", "Must have one for each of analyzeTurns"));
    }
    let priority = fields.optional("priority", integer(PRIORITIES))?;
    if priority.is_some() && priorities.is_some() {
        return Err(Complaint::new("priority", "Cannot be given together with priorities"));
    }
    let priorities = priorities.into_iter().flatten().chain(std::iter::repeat(priority.unwrap_or(0)));
    let turns = BTreeMap::from_iter(numbers.unwrap_or(vec![moves as i64]).into_iter().zip(priorities));
    Ok(turns.into_iter().map(|(number, priority)| Turn { number: number as usize, priority }).collect())
}

fn read_rules(fields: &mut Fields) -> Result<(Rules, Komi), Complaint> {
    let mut rules = fields.required("rules", |value: &Value| match value {
        Value::String(text) => parse_rules(text),
        Value::Object(fields) => rules_from_object(fields),
        _ => Err("Must be a name such as \"chinese\", or an object".into()),
    })?;
    let komi = fields.optional("komi", |value: &Value| {
        let halves =
            number(-400.0..=400.0)(value).ok().map(|komi| 2.0 * komi).filter(|halves| halves.fract() == 0.0);
        Ok(Komi::from_halves(halves.ok_or("Must be an integer or half-integer from -400 to 400")? as i32))
    })?;
    let komi = komi.unwrap_or(rules.usual_komi);
    const BONUS: &str = "whiteHandicapBonus";
    if let Some(bonus) = fields.optional(BONUS, text)? {
        set_rule(&mut rules, BONUS, &bonus).map_err(|cause| Complaint::new(BONUS, cause))?;
    }
    Ok((rules, komi))
}

fn read_settings(fields: &mut Fields, params: &mut Params, remarks: &mut Remarks) -> Result<(), Complaint> {
    const FIELD: &str = "overrideSettings";
    let settings = fields
        .optional(FIELD, |value: &Value| value.as_object().cloned().ok_or("Must be an object".into()))?;
    let mut unused = Vec::new();
    for (name, value) in settings.unwrap_or_default() {
        match params.set(&name, &unquoted(&value)) {
            Ok(()) if name == "antiMirror" && params.anti_mirror => {
                unused.push(format!("{} (it changes only the moves of genmove)", excerpt(&name)))
            }
            Ok(()) => {}
            Err(Unfit::Tuning) => remarks.tuning.push(name),
            // Of the settings that need a model, only the advantage changes what the figures mean.
            Err(Unfit::NoModel) if name != "playoutDoublingAdvantage" => remarks.tuning.push(name),
            Err(cause @ (Unfit::Unknown | Unfit::NoModel)) => {
                unused.push(format!("{} ({cause})", excerpt(&name)))
            }
            Err(cause) => {
                return Err(Complaint::new(FIELD, format!("Could not set {}: {cause}", excerpt(&name))));
            }
        }
    }
    remarks.warnings.extend(
        (!unused.is_empty()).then(|| Complaint::new(FIELD, format!("Ignored {}", unused.join(", ")))),
    );
    if let Some(visits) = fields.optional("maxVisits", integer(1..=1 << 50))? {
        params.max_visits = Some(visits as u64);
    }
    if let Some(moves) = fields.optional("analysisPVLen", integer(1..=1000))? {
        params.line_len = moves as usize;
    }
    const REDUCTION: &str = "rootFpuReductionMax";
    if let Some(reduction) = fields.optional(REDUCTION, number(0.0..=2.0))? {
        remarks.tuning.extend(params.set(REDUCTION, &reduction.to_string()).err().map(|_| REDUCTION.into()));
    }
    if let Some(temperature) = fields.optional("rootPolicyTemperature", number(0.01..=100.0))? {
        params.root_temperature = temperature;
    }
    Ok(())
}

fn read_bans(fields: &mut Fields, size: Size) -> Result<Bans, Complaint> {
    let allows = fields.0.contains_key("allowMoves");
    if allows && fields.0.contains_key("avoidMoves") {
        return Err(Complaint::new("allowMoves", "Cannot be given together with avoidMoves"));
    }
    let name = if allows { "allowMoves" } else { "avoidMoves" };
    let has_all =
        |entry: &Value| ["player", "moves", "untilDepth"].iter().all(|key| entry.get(key).is_some());
    let entry = |entry: &Value| {
        let fields = entry.as_object().filter(|_| has_all(entry)).cloned();
        fields.map(Fields).ok_or("Must be an object with player, moves and untilDepth".into())
    };
    let (mut bans, mut colors) = (Bans::default(), Vec::new());
    for mut entry in fields.optional(name, list(entry))?.unwrap_or_default() {
        let (color, moves) =
            (entry.required("player", player)?, entry.required("moves", list(vertex(size)))?);
        let depth = entry.required("untilDepth", integer(1..=1_000_000_000))? as u32;
        if !allows {
            bans.avoid(color, moves, depth);
        } else if colors.contains(&color) {
            return Err(Complaint::new(name, "Must have one entry for each player at most"));
        } else {
            colors.push(color);
            bans.allow_only(size, color, &moves, depth);
        }
    }
    Ok(bans)
}
