//! The count of a finished game, once the dead stones are known.

use super::{Board, ByColor, Color, Counting, Game, Komi, PointMap, PointSet, Region, Score};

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
        Self { counting: Counting::Area, stones, territory, prisoners, neutral, komi, compensation: 0, owner }
    }

    /// The count under a game's rules, in which `unscored` picks the territory that counts for nobody.
    pub fn of_game(game: &Game, dead: &PointSet, unscored: impl FnOnce(&Self) -> PointSet) -> Self {
        let mut count = Self::new(game.board(), dead, game.komi);
        (count.counting, count.compensation) = (game.rules.counting, game.compensation());
        count.prisoners = ByColor::from_fn(|color| count.prisoners[color] + game.prisoners()[color]);
        for point in unscored(&count).iter() {
            let owner = count.owner[point].take().expect("territory has an owner");
            (count.territory[owner], count.neutral) = (count.territory[owner] - 1, count.neutral + 1);
        }
        count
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
