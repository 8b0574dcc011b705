//! The flags of `tengen stats`.

use super::user::UserFlags;
use crate::app::stats::Statistics;
use crate::system::Outcome;
use crate::ui::{self, tables};

#[derive(Debug, clap::Args)]
pub struct Stats {
    #[command(flatten)]
    pub user: UserFlags,
}

impl Stats {
    pub fn run(&self) -> Outcome {
        let (language, mut store) = (self.user.language(), self.user.store());
        let statistics = Statistics::gather(&mut store, language);
        ui::print_warnings(&mut store);
        ui::print(&tables::statistics(&statistics, language))
    }
}
