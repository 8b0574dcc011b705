//! Benson's test for chains that live even if their owner always passes.

use super::{Board, ByColor, Color, PointMap, PointSet, Region};

/// The points that `color` keeps whatever the opponent does: its unconditionally living stones, and
/// the regions between them in which the opponent cannot make an eye.
pub fn safe_area(board: &Board, color: Color) -> PointSet {
    let mut regions = Region::split(board.size(), |point| board.stone(point) != Some(color));
    let mut chains: PointSet = board.heads().filter(|&head| board.stone(head) == Some(color)).collect();
    let empties = |region: &Region| region.points.iter().filter(|&point| board.is_empty(point));
    loop {
        // A region is vital to a chain if each of its empty points is a liberty of that chain.
        let mut vital = PointMap::new(0_u8);
        for region in &regions {
            let heads: PointSet = region.border.iter().map(|stone| board.head(stone)).collect();
            for head in heads.iter() {
                if empties(region).all(|point| board.chains_beside(point, color).contains(&head)) {
                    vital[head] += 1;
                }
            }
        }
        let survivors: PointSet = chains.iter().filter(|&head| vital[head] >= 2).collect();
        let regions_before = regions.len();
        regions.retain(|region| region.border.iter().all(|stone| survivors.contains(board.head(stone))));
        if survivors == chains && regions.len() == regions_before {
            break;
        }
        chains = survivors;
    }
    let mut area: PointSet = chains.iter().flat_map(|head| board.chain(head)).collect();
    for region in &regions {
        if !region.border.is_empty() && empties(region).all(|point| board.around(point).touches(color.into()))
        {
            area.extend(region.points.iter());
        }
    }
    area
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
