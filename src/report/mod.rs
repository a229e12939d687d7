//! The report, and the redaction that is the only way to build one.

mod addresses;
mod build;
mod causes;
mod differences;
mod fixes;
mod model;
mod read;
mod renames;

pub(crate) use build::{Context, build};
pub use model::Report;
pub(crate) use model::*;
pub(crate) use read::{ReportError, read};
