//! Benson's test, which finds the pass-alive chains: those that live even if their owner always passes.

use crate::rules::{Board, ByColor, Cell, Color, PointMap, PointSet, Region};

/// The board as one colour sees it.
pub struct View {
    pub color: Color,
    pub stones: PointSet,
    pub opposing: PointSet,
    pub empties: PointSet,
    /// The regions between its stones in which every empty point touches one of them. Only these can
    /// be eyes in Benson's sense, and most of a board has none.
    pub shut_in: PointSet,
}

impl View {
    /// Both sides' views, that of `color` first.
    pub fn both(board: &Board, color: Color) -> [Self; 2] {
        let [own, opposing, empties] = Self::cells(board, color);
        [Self::new(color, [own, opposing, empties]), Self::new(!color, [opposing, own, empties])]
    }

    fn cells(board: &Board, color: Color) -> [PointSet; 3] {
        [color.into(), (!color).into(), Cell::Empty].map(|cell: Cell| board.points_with(cell))
    }

    fn new(color: Color, [stones, opposing, empties]: [PointSet; 3]) -> Self {
        let others = opposing.with(&empties);
        let shut_in = others.without(&others.flooded_from(&empties.without(&stones.grown())));
        Self { color, stones, opposing, empties, shut_in }
    }
}

/// The points that `color` keeps whatever the opponent does: its unconditionally living stones, and
/// the regions between them in which the opponent cannot make an eye.
pub fn safe_area(board: &Board, color: Color) -> PointSet {
    safe_area_in(board, &View::new(color, View::cells(board, color)))
}

/// Like [`safe_area`], for a caller that has the view already.
pub fn safe_area_in(board: &Board, view: &View) -> PointSet {
    benson(board, view, &view.empties)
}

/// The stones that live even if their owner always passes.
pub fn pass_alive_stones(board: &Board, view: &View, with_suicide: bool) -> PointSet {
    // An opponent that may commit suicide can empty the points on which its stones stand.
    let fillable = if with_suicide { view.empties.with(&view.opposing) } else { view.empties };
    benson(board, view, &fillable).within(&view.stones)
}

/// Keeps the chains that have two vital regions, and the regions whose borders are all kept. A region is
/// vital to a chain if the chain touches each of its `fillable` points.
fn benson(board: &Board, view: &View, fillable: &PointSet) -> PointSet {
    let &View { color, stones, opposing, empties, shut_in } = view;
    let mut regions = Region::parts(&stones.with(&opposing).with(&empties), shut_in);
    while regions.len() >= 2 {
        let mut vital = PointMap::new(0_u8);
        for region in &regions {
            let inside = region.points.within(fillable);
            let Some(first) = inside.iter().next() else { continue };
            for &head in board.chains_beside(first, color).iter() {
                if inside.iter().skip(1).all(|point| board.chains_beside(point, color).contains(&head)) {
                    vital[head] += 1;
                }
            }
        }
        let (lives, before) = (|stone| vital[board.head(stone)] >= 2, regions.len());
        regions.retain(|region| region.border.iter().all(lives));
        if regions.len() == before {
            let enclosed = regions.iter().flat_map(|region| region.points.iter());
            return stones.iter().filter(|&stone| lives(stone)).chain(enclosed).collect();
        }
    }
    PointSet::default()
}

/// Each side's [`safe_area`].
pub fn safe_areas(board: &Board) -> ByColor<PointSet> {
    ByColor::from_fn(|color| safe_area(board, color))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::rules::Move;
    use crate::rules::diagram::{board, seeded, sizes};
    use crate::rules::plain::{PlainGame, stones};

    fn safe(diagram: &str) -> String {
        let board = board(diagram);
        board.size().names(safe_area(&board, Color::Black).iter())
    }

    #[test]
    fn two_eyes_live_with_what_is_inside_them() {
        let area = safe(
            ". X O . X
             X X X X X
             . . . . .
             . . . . .
             . . . . .",
        );
        assert_eq!(area, "A5 B5 C5 D5 E5 A4 B4 C4 D4 E4");
    }

    #[test]
    fn a_false_eye_does_not_count() {
        let area = safe(
            ". X . X .
             X X X O .
             . . . . .
             . . . . .
             . . . . .",
        );
        assert_eq!(area, "");
    }

    /// Benson's test, by its definition.
    fn by_definition(game: &PlainGame, color: Color) -> BTreeSet<usize> {
        let stones = game.stones();
        let sides: Vec<_> =
            stones.iter().map(|&stone| Some(if stone == Some(color) { color } else { !color })).collect();
        let parts = |side: Color| -> BTreeSet<_> {
            let points = (0..stones.len()).filter(|&at| sides[at] == Some(side));
            points.map(|at| game.chain_and_liberties(&sides, at).0).collect()
        };
        let touches =
            |at: usize, part: &BTreeSet<usize>| game.neighbors(at).iter().any(|next| part.contains(next));
        let are_liberties = |region: &BTreeSet<usize>, of: &BTreeSet<usize>| {
            region.iter().all(|&at| stones[at].is_some() || touches(at, of))
        };
        let (mut chains, mut regions) = (parts(color), parts(!color));
        while let Some(weak) = (chains.iter())
            .find(|chain| regions.iter().filter(|region| are_liberties(region, chain)).count() < 2)
            .cloned()
        {
            chains.remove(&weak);
            regions.retain(|region| !region.iter().any(|&at| touches(at, &weak)));
        }
        let alive: BTreeSet<usize> = chains.into_iter().flatten().collect();
        regions.retain(|region| are_liberties(region, &alive));
        regions.into_iter().flatten().chain(alive).collect()
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn random_games_agree_with_the_definition(
            size in prop_oneof![7 => sizes(2..=9), 1 => sizes(17..=19)],
            choices in prop::collection::vec(any::<u16>(), 0..900),
        ) {
            let mut board = Board::new(size);
            for (number, choice) in choices.into_iter().take(4 * size.area()).enumerate() {
                let color = Color::BOTH[number % 2];
                let mv = Move::Play(board.empties()[usize::from(choice) % board.empties().len()]);
                board = board.after(color, mv).unwrap_or(board);
                if size.area() <= 81 || number % 75 == 0 {
                    let safe = safe_area(&board, color).iter().map(|point| size.ordinal(point.into()));
                    let plain = PlainGame { columns: size.columns(), positions: vec![stones(&board)] };
                    prop_assert_eq!(safe.collect::<BTreeSet<_>>(), by_definition(&plain, color));
                }
            }
        }
    }
}
