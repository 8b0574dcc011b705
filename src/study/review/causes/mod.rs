//! Finds out why a move was a mistake.
//!
//! A cause must pass two checks. It must be true on the board, and the searches must show that it accounts
//! for much of the loss. Without the second check, any dead stone in atari would be given as a reason.

mod area;
mod case;
mod cause;
mod life;
mod purpose;
mod tactics;
#[cfg(test)]
mod tests;

pub use case::Case;
pub use cause::{Cause, Kind};

use crate::rules::PointSet;

const MOST_CAUSES: usize = 3;

type Finder = fn(&Case) -> Option<Cause>;

/// The cause that a player sees at a glance once it is pointed out, if there is one. It is quick to find.
pub fn plain(case: &Case) -> Option<Cause> {
    let finders: [Finder; 5] = [
        tactics::left_in_atari,
        tactics::self_atari,
        tactics::ran_in_ladder,
        tactics::missed_capture,
        area::filled_eye,
    ];
    finders.iter().find_map(|finder| finder(case))
}

/// Returns the simplest cause from each family that applies, but never two about the same stones.
pub fn find(case: &Case) -> Vec<Cause> {
    let harm_done: &[Finder] =
        &[tactics::self_atari, tactics::ran_in_ladder, tactics::broken_ladder, area::filled_eye];
    let own_stones: &[Finder] = &[
        tactics::left_in_atari,
        tactics::allowed_chase,
        tactics::allowed_double_atari,
        life::group_died,
        tactics::allowed_cut,
        life::group_in_danger,
    ];
    let opposing_stones: &[Finder] = &[
        tactics::missed_capture,
        tactics::missed_chase,
        life::missed_kill,
        tactics::missed_cut,
        life::missed_attack,
    ];
    let waste: &[Finder] = &[area::passed_early, area::added_to_dead, area::settled_territory, area::too_low];

    let mut causes: Vec<Cause> = Vec::new();
    let add = |causes: &mut Vec<Cause>, finders: &[Finder]| {
        let named: PointSet = causes.iter().flat_map(|cause| cause.stones().iter()).collect();
        let is_same_fight = |cause: &Cause| {
            cause.kind == Kind::MissedAttack && causes.iter().any(|other| other.point == cause.point)
        };
        let is_new = |cause: &Cause| !is_same_fight(cause) && !cause.stones().meets(&named);
        let found = finders.iter().filter_map(|finder| finder(case)).find(is_new);
        causes.extend(found);
        causes.len()
    };
    let harms = add(&mut causes, harm_done);
    add(&mut causes, own_stones);
    let about_stones = add(&mut causes, opposing_stones);
    if harms == 0 {
        add(&mut causes, waste);
    }
    if about_stones == 0 {
        add(
            &mut causes,
            &[purpose::missed_connection, purpose::missed_defence_or_pressure, purpose::missed_area],
        );
        add(&mut causes, &[purpose::lost_sente]);
    }
    if about_stones == harms {
        let known = causes.len();
        let names_an_area = |cause: &Cause| {
            matches!(cause.kind, Kind::MissedCorner | Kind::MissedTerritory | Kind::MissedReduction)
        };
        // Where the points went is said last, and only if nothing else has said it.
        let is_placed = add(&mut causes, &[area::small_move, area::open_border]) > known;
        if harms == 0 && !is_placed && !causes.iter().any(names_an_area) {
            add(&mut causes, &[purpose::lost_area]);
        }
    }
    causes.truncate(MOST_CAUSES);
    causes
}
