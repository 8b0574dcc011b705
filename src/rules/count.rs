//! The count of a finished game, once the dead stones are known.

use super::{
    Board, ByColor, Cell, Color, Counting, Game, Komi, Point, PointMap, PointSet, Region, Score, life,
};

/// An enclosed space of this many points always holds two eyes.
const LARGE_EYE: usize = 7;

/// The count of a board from which the dead stones have been lifted.
#[derive(Clone, Debug)]
pub struct Count {
    pub counting: Counting,
    pub stones: ByColor<usize>,
    /// Empty points that reach one colour only, those under dead stones included.
    pub territory: ByColor<usize>,
    /// The opposing stones that each side has captured, or that are dead.
    pub prisoners: ByColor<usize>,
    pub neutral: usize,
    pub komi: Komi,
    /// White's points for the handicap.
    pub compensation: u16,
    /// Whose stone or territory each point is.
    pub owner: PointMap<Option<Color>>,
}

impl Game {
    /// The count under the game's rules.
    pub fn count(&self, dead: &PointSet) -> Count {
        let mut count = Count::new(self.board(), dead, self.komi);
        (count.counting, count.compensation) = (self.rules.counting, self.compensation());
        count.prisoners = ByColor::from_fn(|color| count.prisoners[color] + self.prisoners()[color]);
        if !self.rules.points_in_seki {
            for point in eyes_in_seki(self.board(), dead, &count.owner).iter() {
                let owner = count.owner[point].take().expect("an eye has an owner");
                (count.territory[owner], count.neutral) = (count.territory[owner] - 1, count.neutral + 1);
            }
        }
        count
    }
}

impl Count {
    /// The area count of a board alone. [`Game::count`] follows a game's rules.
    pub fn new(board: &Board, dead: &PointSet, komi: Komi) -> Self {
        let living = |point| board.stone(point).filter(|_| !dead.contains(point));
        let (mut stones, mut territory, mut neutral) = (ByColor::default(), ByColor::default(), 0);
        let mut owner = PointMap::new(None);
        for point in board.size().points() {
            owner[point] = living(point);
            if let Some(color) = owner[point] {
                stones[color] += 1;
            }
        }
        for region in Region::split(board.size(), |point| living(point).is_none()) {
            let reaches = |color| region.border.iter().any(|point| living(point) == Some(color));
            match Color::BOTH.into_iter().find(|&color| reaches(color) && !reaches(!color)) {
                Some(color) => {
                    territory[color] += region.points.len();
                    region.points.iter().for_each(|point| owner[point] = Some(color));
                }
                None => neutral += region.points.len(),
            }
        }
        let prisoners = ByColor::from_fn(|color| board.stones(!color).count() - stones[!color]);
        Self { counting: Counting::Area, stones, territory, prisoners, neutral, komi, compensation: 0, owner }
    }

    pub fn area(&self, color: Color) -> usize {
        self.stones[color] + self.territory[color]
    }

    /// One side's sum, without komi and compensation.
    pub fn points(&self, color: Color) -> usize {
        match self.counting {
            Counting::Area => self.area(color),
            Counting::Territory => self.territory[color] + self.prisoners[color],
        }
    }

    pub fn score(&self) -> Score {
        Score::new(ByColor::from_fn(|color| self.points(color)), self.komi.plus(self.compensation.into()))
    }
}

/// The territory of groups that live without two eyes, next to an opposing group that has none
/// either. A group reaches across neutral points, so it does not matter whether they were filled.
fn eyes_in_seki(board: &Board, dead: &PointSet, owner: &PointMap<Option<Color>>) -> PointSet {
    let size = board.size();
    let is_territory = |point| owner[point].is_some() && (board.is_empty(point) || dead.contains(point));
    let spaces = Region::split(size, is_territory);
    let short_of_eyes = ByColor::from_fn(|color| {
        let safe = life::safe_area(board, color);
        let mut groups = Region::split(size, |point| owner[point] != Some(!color));
        groups.retain(|group| {
            let own =
                spaces.iter().filter(|space| space.points.iter().all(|point| group.points.contains(point)));
            own.map(|space| eyes(board, space, |point| owner[point] == Some(!color))).sum::<usize>() < 2
                && !group.points.iter().any(|point| safe.contains(point))
        });
        groups
    });
    let mut found = PointSet::default();
    for color in Color::BOTH {
        let opposing: PointSet = short_of_eyes[!color].iter().flat_map(|group| group.points.iter()).collect();
        for group in &short_of_eyes[color] {
            if group.border.iter().any(|stone| opposing.contains(stone)) {
                found.extend(group.points.iter().filter(|&point| is_territory(point)));
            }
        }
    }
    found
}

/// How many eyes an enclosed space is sure to give if its owner moves first: 0, 1 or 2.
fn eyes(board: &Board, space: &Region, is_opposing: impl Fn(Point) -> bool) -> usize {
    let is_false = |point: Point| {
        let taken = point.diagonals().into_iter().filter(|&other| is_opposing(other)).count();
        taken + usize::from(board.around(point).touches(Cell::Edge)) >= 2
    };
    let splits = |at: Point| {
        board.is_empty(at)
            && Region::split(board.size(), |point| point != at && space.points.contains(point)).len() > 1
    };
    if space.points.iter().all(is_false) {
        0
    } else if space.points.len() >= LARGE_EYE || space.points.iter().any(splits) {
        2
    } else {
        1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Rules, diagram};

    fn score(game: &Game, rules: Rules, dead: &[&str]) -> String {
        let mut game = game.clone();
        (game.rules, game.komi) = (rules, Komi::from_halves(0));
        game.count(&dead.iter().map(|name| diagram::point(game.board(), name)).collect()).score().to_string()
    }

    #[test]
    fn prisoners_count_by_territory_and_living_stones_by_area() {
        let mut game = diagram::game(
            ". . X O . . .
             . . X O . X .
             . . X O . . .
             X . X O . . .
             O X X O . . .
             . . X O . . .
             . . X O . . .",
        );
        game.play(Color::Black, diagram::point(game.board(), "A2").into()).unwrap();
        assert_eq!(score(&game, Rules::CHINESE, &["F6"]), "W+7.0");
        // Black has 11 points and a prisoner, White 21 and a dead stone.
        assert_eq!(score(&game, Rules::JAPANESE, &["F6"]), "W+10.0");
    }

    #[test]
    fn the_eyes_of_a_seki_count_only_where_the_rules_say_so() {
        // Black's eye has two points and White's one. The outer groups have 5 and 6.
        let game = diagram::game(
            ". . X . O . O X .
             X X X O O O O X .
             O O O X X X X X .
             . . O X X X X X .
             O O O O O O X X .
             . O . O . O X X X
             O O O O O O X X X
             O O O O . O X X X
             O O O O O O X X X",
        );
        assert_eq!(score(&game, Rules::JAPANESE, &[]), "W+1.0");
        assert_eq!(score(&game, Rules { points_in_seki: true, ..Rules::JAPANESE }, &[]), "0");
    }

    #[test]
    fn an_unfilled_neutral_point_makes_no_seki() {
        // Each side has two halves with an eye each, which meet only across neutral points.
        let game = diagram::game(
            ". X X O O . O
             X X X O O O O
             X X X O O O O
             . . . . . . .
             X X X O O O O
             X X X O O O O
             . X X O . . O",
        );
        assert_eq!(score(&game, Rules::JAPANESE, &[]), "W+1.0");
    }
}
