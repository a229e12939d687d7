//! The report, and the redaction that is the only way to build one.

mod addresses;
mod assessed;
mod build;
mod causes;
mod differences;
mod documents;
mod fixes;
mod foreseen;
mod identity;
mod model;
mod read;
mod refactorings;
mod renames;
mod risk;
mod words;

pub(crate) use build::{Context, build};
pub use model::Report;
pub(crate) use model::*;
pub(crate) use read::{ReportError, read};
pub(crate) use risk::{Refactoring, RefactoringKind};
pub(crate) use words::{Action, Confidence, Reason, Verdict};
