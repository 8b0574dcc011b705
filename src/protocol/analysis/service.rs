//! The state that all threads of the analysis share, and how the cores and the memory are divided.

use super::outbox::Outbox;
use super::queue::{Capacity, Queue};
use crate::engine::{Analyser, Networks, Resources};
use crate::protocol::katago::{Config, Params, boolean};
use crate::system::{Outcome, cores};

/// The visits of a search when neither the query nor the configuration sets any limit.
const USUAL_VISITS: u64 = 500;
/// By default there is one search for each thread, and room for this many endless or urgent ones besides.
const SPARE_SEARCHES: usize = 6;
const MOST_SEARCHES: usize = 512;

/// What the command line says. Each value that it gives overrules `config`.
#[derive(Default)]
pub struct Settings {
    pub config: Config,
    /// The threads of all searches together.
    pub threads: Option<usize>,
    /// The most searches that may run at a time.
    pub searches: Option<usize>,
    pub memory_mb: usize,
    pub seed: Option<u64>,
    pub quits_without_waiting: bool,
}

/// Parses the number of searches that may run at a time.
pub fn searches(text: &str) -> Result<usize, &'static str> {
    let searches = text.parse().ok().filter(|&searches: &usize| searches > 0);
    searches.map(|searches| searches.min(MOST_SEARCHES)).ok_or("give a whole number, 1 or more")
}

pub struct Service {
    pub queue: Queue,
    pub outbox: Outbox,
    pub resources: Resources,
    pub seed: u64,
    /// The settings of a query that overrides none.
    pub params: Params,
    pub warns_of_unknown_fields: bool,
    /// Whether the end of the input drops the queries that are still open.
    pub quits_without_waiting: bool,
}

impl Service {
    pub fn new(settings: Settings, networks: Networks) -> Outcome<Self> {
        let (mut config, mut defaults) = (settings.config, Params::new((&networks).into()));
        // This is KataGo's default for queries, unlike for games.
        defaults.model.ignores_history = true;
        let mut params = config.take_params(defaults)?;
        if params.most_visits().is_none() && params.max_time.is_none() {
            params.max_visits = Some(USUAL_VISITS);
        }
        let searches = settings.searches.or(config.take("numAnalysisThreads", searches)?);
        let configured = searches.zip(params.threads).map_or(usize::MAX, |(searches, each)| searches * each);
        let threads = settings.threads.unwrap_or(configured.min(cores()));
        // A host that asks for several searches at a time gets two of them even on one core.
        let short_searches = threads.max(searches.unwrap_or(1).min(2));
        let searches = searches.unwrap_or(threads + SPARE_SEARCHES);
        let warns_of_unknown_fields = config.take("warnUnusedFields", boolean)?.unwrap_or(true);
        config.tell_what_is_ignored();

        // The cache gets two sixteenths of the memory and the trees get thirteen. The last one is for the list of
        // live nodes that is built when a full tree is compacted.
        let sixteenths = |parts: usize| settings.memory_mb.saturating_mul(parts << 16);
        let capacity =
            Capacity { searches, short_searches, threads, shares_evaluations: networks.model.is_some() };
        let resources = Resources::new(networks.into(), capacity.pool_threads(), sixteenths(2))?;
        // One tree is far larger than the others, for pondering.
        let small = sixteenths(6) / (searches - 1).max(1);
        let sizes = std::iter::repeat_n(small, searches - 1).chain([sixteenths(13) - small * (searches - 1)]);
        let trees = sizes.map(|bytes| Analyser::sharing(resources.clone(), bytes).map(|tree| (bytes, tree)));
        Ok(Self {
            queue: Queue::new(capacity, trees.collect::<Result<_, _>>()?),
            outbox: Outbox::default(),
            resources,
            seed: settings.seed.unwrap_or_else(rand::random),
            params,
            warns_of_unknown_fields,
            quits_without_waiting: settings.quits_without_waiting,
        })
    }
}
