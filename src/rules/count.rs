//! The count of a finished game, once the dead stones are known.

use super::{Board, ByColor, Color, Counting, Game, Komi, PointMap, PointSet, Region, Score, Size, Tax};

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

    /// Takes the `unscored` points out of the territory, and charges the `tax` to each group of the `living`
    /// stones. A group is a connected area, and pays no more than it has territory.
    pub fn deduct(&mut self, living: &PointSet, unscored: &PointSet, size: Size, tax: Tax) {
        for color in Color::BOTH.into_iter().filter(|_| tax == Tax::All) {
            let groups = Region::split(size, |point| self.owner[point] == Some(color));
            let due =
                |group: &Region| group.points.without(living).without(unscored).len().min(Tax::PER_GROUP);
            self.tax[color] = groups.iter().map(due).sum();
        }
        for point in unscored.iter() {
            let owner = self.owner[point].take().expect("territory has an owner");
            (self.territory[owner], self.neutral) = (self.territory[owner] - 1, self.neutral + 1);
        }
    }

    /// Turns the count of a game's board into that of the game: with its way of counting, its earlier
    /// prisoners, its handicap and its button. A button that is still there goes to the side to move.
    pub fn on_the_terms_of(self, game: &Game) -> Self {
        Self {
            counting: game.rules.counting,
            compensation: game.compensation(),
            prisoners: ByColor::from_fn(|color| self.prisoners[color] + game.prisoners()[color]),
            button: game.button().or(game.rules.button.then_some(game.to_move())),
            ..self
        }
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
