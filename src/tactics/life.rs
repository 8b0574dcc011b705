//! Benson's test for chains that live even if their owner always passes.

use crate::rules::{Board, ByColor, Cell, Color, PointMap, PointSet, Region};

/// The board as one colour sees it.
pub struct View {
    pub color: Color,
    pub stones: PointSet,
    pub opposing: PointSet,
    pub empties: PointSet,
    /// The regions between its stones whose empty points are all its liberties. Most of a board has none.
    pub shut_in: PointSet,
}

impl View {
    /// That of `color` first.
    pub fn both(board: &Board, color: Color) -> [Self; 2] {
        let [own, opposing, empties] = Self::cells(board, color);
        [Self::new(color, [own, opposing, empties]), Self::new(!color, [opposing, own, empties])]
    }

    fn cells(board: &Board, color: Color) -> [PointSet; 3] {
        [color.into(), (!color).into(), Cell::Empty].map(|wanted| board.select(|cell| cell == wanted))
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

/// The same, for a caller that has the view already.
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

pub fn safe_areas(board: &Board) -> ByColor<PointSet> {
    ByColor::from_fn(|color| safe_area(board, color))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::diagram::board;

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
}
