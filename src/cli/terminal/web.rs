//! The flags of `tengen web`.

use super::user::UserFlags;
use crate::cli::engine::EngineOptions;
use crate::engine::Profile;
use crate::system::{Outcome, cores};
use crate::web::{self, Setup};

#[derive(Debug, clap::Args)]
pub struct Web {
    /// The port to listen on, or 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// Only print the address, and do not open the browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    pub user: UserFlags,
    #[command(flatten)]
    engine: EngineOptions,
}

impl Web {
    pub fn run(&self) -> Outcome {
        let language = self.user.language();
        let setup = Setup {
            folder: self.user.store().folder().map(Into::into),
            language: self.user.lang,
            settings: self.engine.settings(Profile::HARD, cores())?,
            networks: self.engine.network.load().map_err(|error| language.network_error(&*error))?.into(),
        };
        web::serve(setup, self.port, !self.no_open)
    }
}
