//! What happens to the tree while no simulation runs: a new root, pruning and compaction.

use std::cell::RefCell;
use std::sync::atomic::Ordering::Relaxed;

use super::{Edge, NODE_WORDS, Span, Tree, UNEXPANDED, key_of};
use crate::eval::Method;
use crate::rules::Position;

/// Below this many words, dead nodes are not worth clearing away.
const COMPACT_ABOVE: usize = 1 << 21;

impl Tree {
    /// Makes `position` the root, keeping what is known about it if it follows from the last one.
    pub fn move_root(&mut self, position: &Position, method: Method) {
        let kept = self.find(position).filter(|_| method == self.method);
        (self.method, self.position) = (method, Some(position.clone()));
        if method.searches_a_graph() && kept != Some(self.root) {
            self.errors.clear();
            self.roots = self.roots.wrapping_add(1);
        }
        let Some(root) = kept else {
            self.forget_positions();
            self.arena.clear();
            self.root = self.new_node().expect("an arena holds at least a root and its children");
            return;
        };
        let moved = std::mem::replace(&mut self.root, root) != root;
        if self.is_full() || self.arena.free() < self.arena.used() / 8 {
            self.prune();
            self.compact();
        } else if moved && self.arena.used() > COMPACT_ABOVE {
            self.compact();
        }
    }

    /// Looks for the node of `target` at the root, and one or two moves below it.
    fn find(&self, target: &Position) -> Option<u32> {
        let old = self.position.as_ref().filter(|old| old.rules == target.rules)?;
        (0..=2).find_map(|depth| {
            let (mut position, mut index) = (old.clone(), self.root);
            for mv in target.recent[..depth].iter().rev() {
                let edge = self.edges(self.node(index))?.iter().find(|edge| Some(edge.mv()) == *mv)?;
                index = Some(edge.child()).filter(|&child| child != 0)?;
                position.play_unchecked(edge.mv());
            }
            let same = position.key() == target.key() && position.history_key() == target.history_key();
            // In a graph, the edges may come from a line in which superko banned other moves.
            let fits = self.head(self.node(index)).is_none_or(|head| head.key() == key_of(target));
            (same && fits).then_some(index)
        })
    }

    fn forget_positions(&mut self) {
        if self.method.searches_a_graph() {
            self.positions.clear();
        }
    }

    /// Calls `at_node` for the root and every node below it, and then `at_edges` for its edges, once however
    /// many nodes share them. Each may change the links that it is given.
    fn walk(&mut self, mut at_node: impl FnMut(&Self, u32), mut at_edges: impl FnMut(&Self, u32, Span)) {
        self.walks += 1;
        let mut todo = vec![self.root];
        while let Some(index) = todo.pop() {
            at_node(self, index);
            let is_new = |&span: &Span| self.head_at(span).is_none_or(|head| head.mark(self.walks));
            if let Some(span) = Span::read(self.node(index).edges).filter(is_new) {
                at_edges(self, index, span);
                todo.extend(self.links(span).map(Edge::child).filter(|&child| child != 0));
            }
        }
    }

    fn links(&self, span: Span) -> impl Iterator<Item = Edge> {
        self.arena.words(span.start, span.count).iter().map(|link| Edge(link.load(Relaxed)))
    }

    /// How well a node is worth keeping: the number of bits in its visits. The root has the highest rank.
    fn rank(&self, index: u32) -> u32 {
        let node = self.node(index);
        let visits = self.head(node).map_or(node.visits(), |head| head.estimate().visits as u64);
        if index == self.root { u64::BITS } else { u64::BITS - visits.leading_zeros() }
    }

    /// Turns the least visited nodes back into leaves, which keep their values, until the tree needs
    /// three quarters of its room at most.
    fn prune(&mut self) {
        // For each rank, the words that the edges and the children of its nodes take up.
        let mut words = [0; u64::BITS as usize + 1];
        self.walk(
            |_, _| (),
            |tree, index, span| {
                let children = tree.links(span).filter(|edge| edge.child() != 0).count();
                words[tree.rank(index) as usize] += tree.run(span).1 + NODE_WORDS * children;
            },
        );
        let room = (self.arena.used() + self.arena.free()) / 4 * 3 - 2 * NODE_WORDS;
        let fits = |&lowest: &u32| words[lowest as usize..].iter().sum::<usize>() <= room;
        let lowest = (0..u64::BITS).find(fits).unwrap_or(u64::BITS);
        self.walk(
            |tree, index| {
                if tree.rank(index) < lowest {
                    tree.node(index).edges.store(UNEXPANDED, Relaxed);
                }
            },
            |_, _, _| (),
        );
    }

    /// Frees all words that the root cannot reach, and moves the others to the front of the arena.
    fn compact(&mut self) {
        let runs = RefCell::new(Vec::new());
        self.walk(
            |_, index| runs.borrow_mut().push((index, NODE_WORDS as u32)),
            |tree, _, span| runs.borrow_mut().push((tree.run(span).0, tree.run(span).1 as u32)),
        );
        let moved = self.arena.compact(runs.into_inner());
        self.root = moved(self.root);
        self.forget_positions();
        self.walk(
            |tree, index| {
                let word = tree.node(index).edges;
                if let Some(span) = Span::read(word) {
                    Span { start: moved(tree.run(span).0) + tree.head_words() as u32, ..span }.write(word);
                }
            },
            |tree, _, span| {
                tree.head_at(span).inspect(|head| span.write(&tree.positions.slot(head.key())[0]));
                for (link, edge) in tree.arena.words(span.start, span.count).iter().zip(tree.links(span)) {
                    if edge.child() != 0 {
                        link.store(edge.with_child(moved(edge.child())), Relaxed);
                    }
                }
            },
        );
    }
}
