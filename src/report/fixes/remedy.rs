//! The kinds of fix, and the sentence that the JSON report gives each.

use crate::report::{Fix, FixKind};

/// One way to stop a noisy difference from coming back.
pub(super) enum Remedy {
    /// The rule's own advice.
    FromRule { text: String, hcl: Option<String> },
    /// HCL that sets what the server holds.
    MatchServer(String),
    /// The resource is in a module that the team does not own.
    ModuleInput {
        /// The name of the team's `module` block.
        call: String,
        /// The rule's own advice.
        advice: Option<String>,
    },
    IgnoreChanges {
        hcl: String,
        paths: Vec<String>,
        /// A better fix comes before it.
        is_last_resort: bool,
        /// A path indexes a block that may be a set, which Terraform would refuse.
        may_be_set: bool,
    },
}

impl From<Remedy> for Fix {
    fn from(remedy: Remedy) -> Self {
        match remedy {
            Remedy::FromRule { text, hcl } => Self {
                kind: Some(FixKind::Edit),
                text,
                hcl,
            },
            Remedy::ModuleInput { call, advice } => Self {
                kind: Some(FixKind::ModuleInput),
                text: format!(
                    "The resource is in a module that is not yours, so leave its code alone. If an input of your `module \"{call}\"` block sets the value, change that input; otherwise upgrade the module, or tell its maintainers.{}",
                    advice
                        .map(|advice| format!(" The cure: {advice}"))
                        .unwrap_or_default()
                ),
                hcl: None,
            },
            Remedy::MatchServer(hcl) => Self {
                kind: Some(FixKind::Edit),
                text: "Make the configuration say what the server holds.".to_owned(),
                hcl: Some(hcl),
            },
            Remedy::IgnoreChanges {
                hcl,
                paths,
                is_last_resort,
                may_be_set,
            } => {
                let opening = if is_last_resort {
                    "As a last resort, have"
                } else {
                    "Have"
                };
                let hidden = match &paths[..] {
                    [only] if !only.contains('`') => format!("`{only}`"),
                    _ => "these attributes".to_owned(),
                };
                let mut text = format!(
                    "{opening} Terraform ignore the difference. That also hides every later change to {hidden}, in the code or outside it."
                );
                if may_be_set {
                    text.push_str(
                        " If Terraform says that a block is a set, end the path at that block.",
                    );
                }
                Self {
                    kind: Some(FixKind::IgnoreChanges),
                    text,
                    hcl: Some(hcl),
                }
            }
        }
    }
}
