//! The one value that says which evaluator runs. The search takes its formula from the same value.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Playouts, searched with RAVE: the priors are rough, so a move goes by all-moves-as-first
    /// statistics until it has its own.
    Playouts,
    /// The small network that the ratings are fitted to, searched as a graph.
    RatedNetwork,
    /// tengen's strongest network, searched as a graph.
    Network,
    /// One of KataGo's networks, searched as a graph with the weights and constants that it was trained for.
    Model,
}

impl Method {
    /// Whether lines that reach the same position share its value and its moves.
    pub fn searches_a_graph(self) -> bool {
        self != Self::Playouts
    }
}
