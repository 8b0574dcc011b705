//! Tests the tree under loom. Its arena is dirty, as after any earlier search, so that a word which is read before
//! its writer has published it shows.

use std::sync::Arc;

use self::tree::{Estimate, Opinion, Tree};
use crate::eval::atomics::modelled::{in_every_order, spawn};
use crate::eval::{Method, Value};
use crate::rules::{Color, Game, Komi, Move, Size};

#[expect(clippy::duplicate_mod, reason = "the same code, on other atomics")]
#[path = "arena.rs"]
mod arena;
#[expect(clippy::duplicate_mod, dead_code, unused_imports, reason = "the same code, on other atomics")]
#[path = "tree/mod.rs"]
mod tree;

mod atomics {
    pub use crate::eval::atomics::modelled::{AtomicU64, AtomicUsize};

    /// Only a few words, as each is made anew for every order of events.
    pub fn zeroed(len: usize) -> Option<Box<[AtomicU64]>> {
        Some((0..len.min(48)).map(|_| AtomicU64::new(0x5555_5555_5555_5555)).collect())
    }
}

const WIN: Value = Value { win: 1.0, lead: 3.0 };

fn tree() -> Tree {
    tree_for(Method::Playouts)
}

fn tree_for(method: Method) -> Tree {
    let mut tree = Tree::new(0).unwrap();
    tree.move_root(&Game::new(Size::NINE, Komi::STANDARD).position(Color::Black), method);
    tree
}

fn expand_root(tree: &Tree) -> bool {
    let is_mine = tree.root().claim();
    if is_mine {
        tree.expand(tree.root(), &vec![(Move::Pass, 1.0)], None);
    }
    is_mine
}

fn side_by_side<T: Send + 'static>(tree: Tree, [first, second]: [fn(&Tree) -> T; 2]) -> (Arc<Tree>, [T; 2]) {
    let tree = Arc::new(tree);
    let shared = tree.clone();
    let other = spawn(move || first(&shared));
    let results = [second(&tree), other.join().unwrap()];
    (tree, results)
}

#[test]
fn one_thread_expands_a_node_and_the_other_sees_its_edges_whole_or_not_at_all() {
    fn expand_and_read(tree: &Tree) -> bool {
        let is_mine = expand_root(tree);
        if let Some(edge) = tree.edges(tree.root()).map(|edges| edges.get(0)) {
            assert_eq!((edge.mv(), edge.prior()), (Move::Pass, 1.0));
        }
        is_mine
    }
    in_every_order(|| {
        let (_, [first, second]) = side_by_side(tree(), [expand_and_read; 2]);
        assert_ne!(first, second);
    });
}

#[test]
fn two_threads_that_enter_a_new_edge_share_one_clean_node() {
    fn enter(tree: &Tree) {
        let child = tree.enter(tree.edges(tree.root()).unwrap(), 0).unwrap();
        assert_eq!(child.visits(), 0);
        child.start_visit();
    }
    in_every_order(|| {
        let tree = tree();
        expand_root(&tree);
        let (tree, _) = side_by_side(tree, [enter; 2]);
        let child = tree.child(tree.edges(tree.root()).unwrap().get(0)).unwrap();
        assert_eq!(child.stats().1, 2.0);
    });
}

#[test]
fn a_visit_is_never_counted_before_its_value() {
    fn read(tree: &Tree) {
        let (visits, _, value) = tree.root().stats();
        assert!(visits == 0.0 || value == WIN, "{value:?}");
    }
    in_every_order(|| {
        let (tree, _) = side_by_side(tree(), [read, |tree| tree.root().finish_visit(WIN, 0.0, false)]);
        assert_eq!(tree.root().stats(), (1.0, 0.0, WIN));
    });
}

#[test]
fn a_node_that_joins_a_position_sees_it_whole() {
    const OPINION: Opinion = Opinion {
        key: 7,
        surroundings: 0,
        estimate: Estimate { value: WIN, visits: 1.0 },
        spread: 1.0,
        tally: None,
    };
    fn child(tree: &Tree, index: usize) -> tree::Node<'_> {
        tree.enter(tree.edges(tree.root()).unwrap(), index).unwrap()
    }
    fn join(tree: &Tree) {
        if tree.join(child(tree, 1), OPINION.key) {
            assert_eq!(tree.value(child(tree, 1)), WIN);
            assert_eq!(tree.edges(child(tree, 1)).unwrap().get(0).prior(), 1.0);
        }
    }
    in_every_order(|| {
        let tree = tree_for(Method::Network);
        tree.expand(tree.root(), &vec![(Move::Pass, 0.5); 2], Some(Opinion { key: 1, ..OPINION }));
        assert!(child(&tree, 0).claim() && child(&tree, 1).claim());
        side_by_side(
            tree,
            [|tree| tree.expand(child(tree, 0), &vec![(Move::Pass, 1.0)], Some(OPINION)), join],
        );
    });
}
