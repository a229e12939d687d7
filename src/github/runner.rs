//! What the Actions runner reads from a step: outputs, the summary and workflow commands.

use std::fs::OpenOptions;
use std::io::{self, Write};

use crate::render;
use crate::report::Report;

/// The runner shows no more errors than this for one step.
const MAX_ANNOTATIONS: usize = 10;

/// The files that the runner reads after the step, if it named them.
pub(crate) struct StepFiles {
    pub(crate) outputs: Option<String>,
    pub(crate) summary: Option<String>,
}

impl StepFiles {
    /// A line break would start another output, so a value is kept to one line.
    pub(crate) fn set_output(&self, name: &str, value: &str) -> io::Result<()> {
        let line = format!("{name}={}\n", value.replace(['\r', '\n'], " "));
        append("GITHUB_OUTPUT", self.outputs.as_deref(), &line)
    }

    pub(crate) fn write_summary(&self, markdown: &str) -> io::Result<()> {
        let text = format!("{}\n", markdown.trim_end());
        append("GITHUB_STEP_SUMMARY", self.summary.as_deref(), &text)
    }
}

fn append(name: &str, path: Option<&str>, text: &str) -> io::Result<()> {
    let Some(path) = path else {
        return Ok(());
    };
    let written = OpenOptions::new()
        .create(true)
        .append(true)
        .open(path)
        .and_then(|mut file| file.write_all(text.as_bytes()));
    written
        .map_err(|error| io::Error::new(error.kind(), format!("cannot write to {name}: {error}")))
}

pub(crate) fn warn(message: &str) {
    command("warning", &[("title", "plansift")], message);
}

pub(crate) fn error(message: &str) {
    command("error", &[("title", "plansift")], message);
}

/// Marks the blocks that block in the pull request's diff, once for each line.
pub(crate) fn annotate(report: &Report) {
    let mut marked = Vec::new();
    // Those of a report were marked by the step that made it.
    let planned_here = report.changes().filter(|(root, _)| !root.is_from_report);
    for (root, change) in planned_here.filter(|(_, change)| change.blocks) {
        let Some(location) = render::location(change).filter(|location| !marked.contains(location))
        else {
            continue;
        };
        let mut title = format!("{}: {}", change.action.word(), change.address);
        if report.plans.len() > 1 {
            title += &format!(" in {}", root.name);
        }
        let properties = [
            ("file", location.file.as_str()),
            ("line", &location.line.to_string()),
            ("title", &title),
        ];
        command("error", &properties, &render::why(change));
        marked.push(location);
        if marked.len() == MAX_ANNOTATIONS {
            break;
        }
    }
}

fn command(name: &str, properties: &[(&str, &str)], message: &str) {
    let data = |text: &str| render::log_safe(text).replace('%', "%25");
    let property = |(name, value): &(&str, &str)| {
        format!(
            "{name}={}",
            data(value).replace(':', "%3A").replace(',', "%2C")
        )
    };
    let properties: Vec<String> = properties.iter().map(property).collect();
    // A closed pipe must not keep the status from being set.
    let _ = writeln!(
        io::stdout(),
        "::{name} {}::{}",
        properties.join(","),
        data(message)
    );
}
