//! News that stands above a review, or in its place.

use super::{code, log_safe};

/// The most of an error's message that is quoted, in bytes.
const MAX_QUOTE: usize = 600;

/// An error's message as one short code span.
pub(crate) fn quote(message: &str) -> String {
    let line = log_safe(message).replace('`', "'");
    match line.char_indices().find(|(index, _)| *index >= MAX_QUOTE) {
        Some((end, _)) => format!("`{}…`", &line[..end]),
        None => format!("`{line}`"),
    }
}

/// The pull request leaves a configuration that does not load.
pub(crate) fn broken_configuration(error: &str) -> String {
    format!(
        "## ⛔ This change breaks plansift's own configuration\n\n{}",
        quote(error)
    )
}

/// An approval has made the status named `context` pass.
pub(crate) fn approved(login: &str, context: &str, failed_run_url: Option<&str>) -> String {
    let rerun = match failed_run_url {
        Some(url) => format!(
            "The [job that planned this]({url}) still shows as failed: re-run it if it is a required check."
        ),
        None => "No job needs a re-run.".to_owned(),
    };
    let (who, context) = (code(login), code(context));
    format!("## ✅ Approved by {who}\n\nThe {context} status now passes. {rerun}")
}

/// `review` with its headline struck out, to stand under a banner that overrules it.
pub(crate) fn struck_out(review: &str) -> String {
    let (first, rest) = review.split_once('\n').unwrap_or((review, ""));
    let headline = first.trim_end().strip_prefix("## ");
    match headline.filter(|headline| !headline.starts_with("~~")) {
        Some(headline) => format!("## ~~{headline}~~\n{rest}"),
        None => review.to_owned(),
    }
}

/// `review`, which blocked, as it reads once all its blockers are approved. An approval comes
/// without a plan, so the stored text is all there is.
pub(crate) fn accepted(review: &str) -> String {
    let mut lines = Vec::new();
    let mut rest = review.lines().peekable();
    while let Some(line) = rest.next() {
        if line == "> [!CAUTION]" {
            while rest.next_if(|line| line.starts_with('>')).is_some() {}
            rest.next_if(|line| line.is_empty());
        } else if let Some(cost) = line.strip_prefix("## ⛔ Blocked: ") {
            lines.push(format!(
                "**Accepted:** {}",
                cost.replace(" would ", " will ")
            ));
        } else if line == "**Also blocking**" {
            lines.push("**Also approved**".to_owned());
        } else if line.starts_with("**") {
            lines.push(line.replace(" · ⛔ blocks", " · approved"));
        } else if line.starts_with('|') {
            let line = line.replace("| ⛔ blocked |", "| ✅ approved |");
            lines.push(line.replace("<br>does not block", ""));
        } else if line.starts_with("<details") && line.contains(" roots: ") {
            lines.push(line.replacen(" blocked", " approved", 1));
        } else {
            lines.push(line.to_owned());
        }
    }
    lines.join("\n") + "\n"
}
