//! Finds where the nodes, brackets and variations of the first game stand, so that they can be edited.

use std::ops::Range;

use super::error::Error;
use super::syntax::{self, Item, Name, Value};
use super::text::{Edit, Text};

/// A node of the main line.
pub struct Node {
    pub start: usize,
    /// Where a property can be added before the others.
    pub inside: usize,
    /// Where its last `]` stands.
    last_value_end: Option<usize>,
    /// The number of brackets that are open around it.
    pub depth: usize,
    /// All values but those of its move.
    values: Vec<Value>,
}

/// An alternative to a node of the main line.
pub struct Branch {
    /// The index of that node.
    pub beside: usize,
    /// Where it stands, including its brackets.
    pub range: Range<usize>,
    /// The number of its nodes.
    pub nodes: usize,
    /// Each value, with the index of its node.
    pub values: Vec<(usize, Value)>,
    /// Whether it has variations of its own.
    pub forks: bool,
}

#[derive(Default)]
pub struct Outline {
    /// The main line.
    pub nodes: Vec<Node>,
    /// For each move, the index of its node.
    pub moves: Vec<usize>,
    pub branches: Vec<Branch>,
    /// Where the main line's brackets open, outermost first.
    openings: Vec<usize>,
    /// Where the main line's brackets close, innermost first.
    closings: Vec<usize>,
}

impl Node {
    pub fn values(&self, name: &Name) -> impl DoubleEndedIterator<Item = &Value> {
        self.values.iter().filter(move |value| value.name == *name)
    }

    /// Adds a property after all the others.
    pub fn append(&self, name: &str, value: &str) -> Edit {
        match self.last_value_end {
            Some(end) => Edit::insert(end, format!("]{name}[{value}")),
            None => Edit::insert(self.inside, format!("{name}[{value}]")),
        }
    }

    /// Where a value stands with its brackets, and with the property's name if it is the only value.
    pub fn extent(&self, value: &Value) -> Range<usize> {
        let is_alone = self.values.iter().filter(|other| other.name_at == value.name_at).count() == 1;
        (if is_alone { value.name_at } else { value.range.start - 1 })..value.range.end + 1
    }
}

impl Outline {
    pub fn read(text: &Text) -> Result<Self, Error> {
        let (mut outline, mut depth, mut main_depth) = (Self::default(), 0, 0);
        syntax::walk(text, |item, is_main| {
            depth = depth + usize::from(matches!(item, Item::Open(_)))
                - usize::from(matches!(item, Item::Close(_)));
            if is_main {
                main_depth = depth;
                outline.take_main(item, depth);
            } else {
                outline.take_side(item, main_depth, depth);
            }
            Ok(())
        })?;
        Ok(outline)
    }

    fn take_main(&mut self, item: Item, depth: usize) {
        let node = |start, inside| Node { start, inside, last_value_end: None, depth, values: Vec::new() };
        match item {
            Item::Open(at) => self.openings.push(at),
            Item::Close(at) => self.closings.push(at),
            Item::Node(at) => self.nodes.push(node(at, at + 1)),
            Item::Value(value) => {
                // Some programs leave out the `;` after a `(`.
                if self.nodes.last().is_none_or(|last| last.depth != depth) {
                    self.nodes.push(node(value.name_at, value.name_at));
                }
                let index = self.nodes.len() - 1;
                self.nodes[index].last_value_end = Some(value.range.end);
                match &value.name {
                    b"B  " | b"W  " => self.moves.push(index),
                    _ => self.nodes[index].values.push(value),
                }
            }
        }
    }

    fn take_side(&mut self, item: Item, main_depth: usize, depth: usize) {
        match (item, self.branches.last_mut()) {
            (Item::Open(at), _) if depth == main_depth + 1 => {
                let beside = self.nodes.partition_point(|node| node.depth <= main_depth);
                self.branches.push(Branch {
                    beside,
                    range: at..at,
                    nodes: 0,
                    values: Vec::new(),
                    forks: false,
                });
            }
            (Item::Open(_), Some(branch)) => branch.forks = true,
            (Item::Close(at), Some(branch)) => branch.range.end = at + 1,
            (Item::Node(_), Some(branch)) if depth > main_depth => branch.nodes += 1,
            (Item::Value(value), Some(branch)) if depth > main_depth => {
                branch.values.push((branch.nodes.saturating_sub(1), value));
            }
            _ => {}
        }
    }

    /// The first value of this name on the main line.
    pub fn first(&self, name: &Name) -> Option<&Value> {
        self.nodes.iter().flat_map(|node| &node.values).find(|value| value.name == *name)
    }

    /// Where the bracket opens that is the `depth`th around the main line.
    pub fn opening(&self, depth: usize) -> usize {
        self.openings[depth - 1]
    }

    /// Where the bracket closes that is the `depth`th around the main line.
    pub fn closing(&self, depth: usize) -> usize {
        self.closings[self.closings.len() - depth]
    }
}

/// Replaces a property's value, or adds the property to the root.
pub fn with_property(text: &Text, name: &str, value: &str) -> Result<Text, Error> {
    let outline = Outline::read(text)?;
    let edit = match outline.first(&syntax::short_name(name.as_bytes())) {
        Some(own) => Edit { replaced: own.range.clone(), text: value.into() },
        None => outline.nodes[0].append(name, value),
    };
    Ok(text.with_edits(vec![edit]))
}
