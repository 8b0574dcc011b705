//! The count of a finished game, once the dead stones are known.

use super::{Board, ByColor, Color, Counting, Game, Komi, PointMap, PointSet, Region, Score, Tax};

/// What a group pays under a tax on all groups.
const GROUP_TAX: usize = 2;

/// The count of a board from which the dead stones have been lifted.
#[derive(Clone, Debug)]
pub struct Count {
    pub counting: Counting,
    pub stones: ByColor<usize>,
    /// Empty points that reach one colour only, those under dead stones included.
    pub territory: ByColor<usize>,
    /// The opposing stones that each side has captured, or that are dead.
    pub prisoners: ByColor<usize>,
    /// The points that each side pays for its groups.
    pub tax: ByColor<usize>,
    /// Who gets half a point for the button.
    pub button: Option<Color>,
    pub neutral: usize,
    pub komi: Komi,
    /// White's points for the handicap.
    pub compensation: u16,
    /// Whose stone or territory each point is.
    pub owner: PointMap<Option<Color>>,
}

impl Count {
    /// The area count of a board alone, with no prisoners from earlier moves and no handicap.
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
        let (counting, tax) = (Counting::Area, ByColor::default());
        Self {
            counting,
            stones,
            territory,
            prisoners,
            tax,
            button: None,
            neutral,
            komi,
            compensation: 0,
            owner,
        }
    }

    /// The count under a game's rules, in which `unscored` picks the territory that counts for nobody.
    pub fn of_game(game: &Game, dead: &PointSet, unscored: impl FnOnce(&Self) -> PointSet) -> Self {
        let mut count = Self::new(game.board(), dead, game.komi);
        (count.counting, count.compensation) = (game.rules.counting, game.compensation());
        count.prisoners = ByColor::from_fn(|color| count.prisoners[color] + game.prisoners()[color]);
        count.button = game.button().or(game.rules.button.then_some(game.to_move()));
        let unscored = unscored(&count);
        for color in Color::BOTH.into_iter().filter(|_| game.rules.tax == Tax::All) {
            let stones = game.board().points_with(color).without(dead);
            let groups = Region::split(game.size(), |point| count.owner[point] == Some(color));
            let due = |group: &Region| group.points.without(&stones).without(&unscored).len().min(GROUP_TAX);
            count.tax[color] = groups.iter().map(due).sum();
        }
        for point in unscored.iter() {
            let owner = count.owner[point].take().expect("territory has an owner");
            (count.territory[owner], count.neutral) = (count.territory[owner] - 1, count.neutral + 1);
        }
        count
    }

    pub fn area(&self, color: Color) -> usize {
        self.stones[color] + self.territory[color]
    }

    /// One side's sum, without the komi, the compensation and the button.
    pub fn points(&self, color: Color) -> usize {
        let beside_territory = if self.counting == Counting::Area { self.stones } else { self.prisoners };
        beside_territory[color] + self.territory[color] - self.tax[color]
    }

    pub fn score(&self) -> Score {
        let komi = self.komi.plus(self.compensation.into()).with_button(self.button);
        Score::new(ByColor::from_fn(|color| self.points(color)), komi)
    }
}
