//! Differences that came back after an apply. Each may be a setting that never takes effect, so
//! each gets a line that is not folded.

use jiff::civil::Date;

use super::Inputs;
use crate::render::budget::Budget;
use crate::render::phrase::{Phrase, code};
use crate::render::why;

pub(super) fn lines(inputs: &Inputs<'_>, budget: &mut Budget) -> Vec<Phrase> {
    let mut lines = Vec::new();
    for (root, change) in inputs.report.changes() {
        for difference in &change.differences {
            let Some(time) = &difference.observed else {
                continue;
            };
            lines.extend(budget.take(1, "observed difference", || {
                let line = code(&change.address)
                    .text(" ")
                    .then(why::attribute(difference, true))
                    .text(format!(", again after {}", apply(time)));
                inputs.about(root, line)
            }));
        }
    }
    lines
}

/// "the apply of 12 December 2026".
fn apply(time: &str) -> String {
    match time.get(..10).and_then(|day| day.parse::<Date>().ok()) {
        Some(day) => format!("the apply of {}", day.strftime("%-d %B %Y")),
        None => "the last apply".to_owned(),
    }
}
