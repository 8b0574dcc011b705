//! Which stones are dead: the one judgement behind the count, the status lists and passing.

use std::time::Instant;

use rayon::prelude::*;

use crate::eval::{Evaluator, NetEvaluator, Ownership, OwnershipSum, PlayoutEvaluator, Random, Request};
use crate::net::Network;
use crate::rules::{Board, Cell, Color, Game, Komi, Move, Point, PointMap, PointSet, Position, life};
use crate::tune;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Alive,
    /// Alive, by sharing liberties that neither side can fill.
    Seki,
    Dead,
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub dead: PointSet,
    pub seki: PointSet,
    /// Stones, dead or not, whose fate is still open.
    pub unsettled: PointSet,
    /// The empty points that the chains of a seki share.
    pub shared_liberties: PointSet,
    pub ownership: Ownership,
}

impl Judgement {
    pub fn status(&self, stone: Point) -> Status {
        if self.dead.contains(stone) {
            Status::Dead
        } else if self.seki.contains(stone) {
            Status::Seki
        } else {
            Status::Alive
        }
    }
}

pub fn judge(board: &Board, network: Option<&Network>, deadline: Option<Instant>) -> Judgement {
    let size = board.size();
    let start = |color| Game::from_board(board.clone(), Komi::STANDARD).position(color);
    let (mut a, mut b, mut c, mut d) = (OwnershipSum::new(), OwnershipSum::new(), OwnershipSum::new(), OwnershipSum::new());
    let mut random = Random::new(board.hash(), 0);
    let mut playouts = PlayoutEvaluator::new(size);
    let t = Instant::now();
    for i in 0..400 { playouts.evaluate(&start(Color::BOTH[i % 2]), Request { priors: None, ownership: Some(&mut a) }, &mut random); }
    let t1 = t.elapsed();
    let mut priors = Vec::new();
    if let Some(network) = network {
        let mut net = NetEvaluator::new(network, None, size);
        let mut komi = Komi::STANDARD;
        for _ in 0..2 { let mut p = start(Color::Black); p.komi = komi; let v = net.evaluate(&p, Request::default(), &mut random); komi = komi.plus(v.lead.round() as i32); }
        for i in 0..16 { let mut p = start(Color::BOTH[i % 2]); p.komi = komi; net.evaluate(&p, Request { priors: None, ownership: Some(&mut b) }, &mut random); }
        for i in 0..tune(41, 32.0) as usize {
            let mut p = start(Color::BOTH[i % 2]); p.komi = komi;
            for _ in 0..(tune(42, 0.4) * size.area() as f32) as usize {
                priors.clear();
                net.evaluate(&p, Request { priors: Some(&mut priors), ownership: None }, &mut random);
                let mv = random.pick_weighted(priors.iter().map(|&(mv, w)| (mv, w * w * if mv == Move::Pass { tune(43, 0.01) } else { 1.0 }))).unwrap();
                p.play_unchecked(mv);
                if p.recent[..2] == [Some(Move::Pass); 2] { break }
            }
            net.evaluate(&p, Request { priors: None, ownership: Some(&mut c) }, &mut random);
            for _ in 0..4 { playouts.evaluate(&p, Request { priors: None, ownership: Some(&mut d) }, &mut random); }
        }
    }
    let maps = [a, b, c, d].map(|m| m.mean(size));
    if std::env::var("DUMP").is_ok() {
        for head in board.heads() {
            let s = board.stone(head).unwrap().sign();
            let v = maps.each_ref().map(|m| board.chain(head).map(|p| s * m[p]).sum::<f32>() / board.chain_len(head) as f32);
            eprintln!("CH {} {} {:.2} {:.2} {:.2} {:.2}", size.name(head), board.chain_len(head), v[0], v[1], v[2], v[3]);
        }
        eprintln!("END {t1:?} {:?}", t.elapsed());
    }
    let ownership = maps[0].clone();
    let dead = size.points().filter(|&p| board.stone(p).is_some_and(|c| c.sign() * ownership[board.head(p)] < -0.3)).collect();
    Judgement { dead, seki: PointSet::default(), unsettled: PointSet::default(), shared_liberties: PointSet::default(), ownership }
}
