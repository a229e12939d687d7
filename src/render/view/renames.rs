//! The `moved` blocks that would turn a delete and a create into a rename.

use serde::Serialize;

use super::Inputs;
use crate::render::budget::{Budget, Size};
use crate::render::phrase::Phrase;
use crate::render::snippet::{Language, Snippet};

/// The blocks to add to one root.
#[derive(Serialize)]
pub(in crate::render) struct Rename {
    pub(in crate::render) root: Option<Phrase>,
    pub(in crate::render) hcl: Snippet,
}

/// The two addresses of one `moved` block.
struct Move<'a>(&'a str, &'a str);

impl Size for Move<'_> {
    fn size(&self) -> usize {
        self.0.len() + self.1.len() + 40
    }
}

pub(super) fn renames(inputs: &Inputs<'_>, budget: &mut Budget) -> Vec<Rename> {
    let mut renames = Vec::new();
    for root in &inputs.report.plans {
        let mut hcl = Snippet::new(Language::Hcl);
        for change in &root.changes {
            let Some(new) = &change.renamed_to else {
                continue;
            };
            if let Some(Move(from, to)) =
                budget.take(1, "moved block", || Move(&change.address, new))
            {
                for line in [
                    "moved {",
                    &format!("  from = {from}"),
                    &format!("  to   = {to}"),
                    "}",
                ] {
                    hcl.push(line);
                }
            }
        }
        if !hcl.lines().is_empty() {
            renames.push(Rename {
                root: inputs.root_name(root),
                hcl,
            });
        }
    }
    renames
}
