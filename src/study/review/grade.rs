//! Grades a move by the points that it lost. The steps are KaTrain's, so that players can compare the two.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Excellent,
    Good,
    Inaccuracy,
    Mistake,
    BigMistake,
    Blunder,
}

impl Grade {
    /// The best first.
    pub const ALL: [Self; 6] =
        [Self::Excellent, Self::Good, Self::Inaccuracy, Self::Mistake, Self::BigMistake, Self::Blunder];

    /// The smallest loss that gets this grade.
    pub const fn least_loss(self) -> f32 {
        [0.0, 0.5, 1.5, 3.0, 6.0, 12.0][self as usize]
    }

    pub fn of(loss: f32) -> Self {
        Self::ALL.into_iter().rfind(|grade| loss >= grade.least_loss()).unwrap_or(Self::Excellent)
    }
}

#[cfg(test)]
mod tests {
    use super::Grade::{self, *};

    #[test]
    fn a_loss_on_a_step_gets_the_worse_grade() {
        let grades = [0.0, 0.4, 0.5, 1.5, 2.9, 3.0, 6.0, 11.9, 12.0, 300.0].map(Grade::of);
        assert_eq!(
            grades,
            [
                Excellent, Excellent, Good, Inaccuracy, Inaccuracy, Mistake, BigMistake, BigMistake, Blunder,
                Blunder
            ]
        );
    }
}
