use super::made_up::Canvas;
use crate::eval::Random;
use crate::rules::{Board, Color, Game, Komi, MAX_AREA, Size};
use crate::tactics::ladder;

fn canvases() -> impl Iterator<Item = (Canvas, Random)> {
    (0..300).map(|seed| {
        let (size, mut random) = (Size::new([9, 13, 19][seed % 3]).unwrap(), Random::new(seed as u64, 0));
        (Canvas::new(&Board::new(size), &mut random), random)
    })
}

#[test]
fn some_ladders_work_and_some_are_broken() {
    let mut caught = 0;
    for (mut canvas, mut random) in canvases() {
        let prey = canvas.ladder(Color::White, &mut random).unwrap();
        let mut position = Game::from_board(canvas.board().unwrap(), Komi::STANDARD).position(Color::Black);
        while let Some(point) = ladder::next_move(&position, prey) {
            position.play_unchecked(point.into());
        }
        caught += usize::from(position.board.is_empty(prey) || position.board.in_atari(prey));
    }
    assert!((150..280).contains(&caught), "{caught} of 300");
}

/// The drills label a race by counting liberties, so that count must be right.
#[test]
fn a_race_is_won_by_counting_liberties() {
    let mut races = 0;
    for (mut canvas, mut random) in canvases() {
        let Some(race) = canvas.race(Color::Black, &mut random).filter(|race| !race.is_shared) else {
            continue;
        };
        let mut position = Game::from_board(canvas.board().unwrap(), Komi::STANDARD).position(Color::Black);
        let [black, white] = race.stones.map(|stone| position.board.liberties::<MAX_AREA>(stone).len());
        for target in race.stones.into_iter().cycle().skip(1) {
            let point = position.board.liberties::<1>(target)[0];
            assert!(position.is_legal(point));
            position.play_unchecked(point.into());
            if position.board.is_empty(target) {
                assert_eq!(target == race.stones[1], black >= white);
                break;
            }
        }
        races += 1;
    }
    assert!(races > 150);
}

#[test]
fn no_size_is_too_small_to_draw_on() {
    for (lines, seed) in (2..=8).flat_map(|lines| (0..50).map(move |seed| (lines, seed))) {
        let mut random = Random::new(seed, 0);
        let mut canvas = Canvas::new(&Board::new(Size::new(lines).unwrap()), &mut random);
        assert_eq!(canvas.race(Color::Black, &mut random).is_some(), lines == 8);
        assert_eq!(canvas.ladder(Color::Black, &mut random).is_some(), lines > 4);
        canvas.eye_space(Color::Black, &mut random);
    }
}
