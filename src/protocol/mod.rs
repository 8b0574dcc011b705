//! How host programs talk to tengen: GTP, KataGo's JSON analysis, and KataGo's settings for both.

pub mod analysis;
pub mod gtp;
mod host;
pub mod katago;
