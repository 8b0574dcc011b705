//! Each side's area as KataGo would count it if the game ended now, with no agreement on dead stones.

use crate::rules::{Board, ByColor, Color, PointSet, Tax};
use crate::tactics::life::{self, View};

/// The areas, and Black's lead after the `tax`. Stones count as alive unless they lie in the opponent's
/// pass-alive territory. Under a tax, a group that might be in seki keeps only its stones.
pub fn count(board: &Board, with_suicide: bool, tax: Tax) -> (ByColor<PointSet>, i32) {
    let views = ByColor(View::both(board, Color::Black));
    let claims = ByColor::from_fn(|color| Claim::new(board, &views[color], with_suicide));
    let mut areas =
        ByColor::from_fn(|color| claims[color].held.without(&claims[!color].sure).with(&claims[color].sure));
    let mut lead = 0;
    if tax != Tax::None {
        // Any group that touches a neutral point or has a chain in atari is taken for a seki.
        let beside_neutral = views[Color::Black].empties.without(&areas.0[0]).without(&areas.0[1]).grown();
        for color in Color::BOTH {
            let stones = views[color].stones;
            let in_atari = stones.iter().filter(|&stone| board.in_atari(stone)).collect();
            let in_seki = areas[color].flooded_from(&beside_neutral.with(&in_atari));
            let living = areas[color].without(&in_seki);
            if tax == Tax::All {
                lead -= 2 * living.parts_with(living).count() as i32 * color.sign() as i32;
            }
            areas[color] = areas[color].without(&in_seki.without(&stones));
        }
    }
    (areas, lead + areas[Color::Black].len() as i32 - areas[Color::White].len() as i32)
}

#[derive(Default)]
struct Claim {
    /// A side's pass-alive stones and the territory that they enclose, with any opposing stones in it.
    sure: PointSet,
    /// All its stones, and the empty regions that touch no others.
    held: PointSet,
}

impl Claim {
    fn new(board: &Board, view: &View, with_suicide: bool) -> Self {
        let View { stones, opposing, empties, .. } = *view;
        if stones.is_empty() {
            return Self::default();
        }
        let others = opposing.with(&empties);
        let invaded = others.flooded_from(&opposing);
        let alive = life::pass_alive_stones(board, view, with_suicide);
        let enclosed = others.without(&others.flooded_from(&stones.without(&alive).grown()));
        let (mut sure, beside_stones) = (alive.with(&enclosed.without(&invaded)), stones.grown());
        // Invaders need two points away from the wall to make two eyes.
        for region in enclosed.parts_with(enclosed.within(&opposing)) {
            if region.without(&beside_stones).len() < 2 {
                sure = sure.with(&region);
            }
        }
        Self { sure, held: stones.with(&others.without(&invaded)) }
    }
}
