//! The kinds of fix, and the sentence that the JSON report gives each.

use crate::report::Fix;

/// One way to stop a noisy difference from coming back.
pub(super) enum Remedy {
    /// The rule's own advice.
    FromRule { text: String, hcl: Option<String> },
    /// HCL that sets what the server holds.
    MatchServer(String),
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
            Remedy::FromRule { text, hcl } => Self { text, hcl },
            Remedy::MatchServer(hcl) => Self {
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
                    text,
                    hcl: Some(hcl),
                }
            }
        }
    }
}
