//! `plansift report`

use super::arguments::{Format, ReportArguments};
use super::{Outcome, output, setup};
use crate::render::{self, Run};

pub(super) fn run(arguments: ReportArguments) -> anyhow::Result<Outcome> {
    let config = arguments.review.load()?;
    config
        .warnings
        .iter()
        .for_each(|warning| tracing::warn!("{warning}"));
    let report = setup::report(
        &config,
        setup::local_rules(&config)?,
        setup::find(&config.plan)?,
        setup::checkout(&config),
    )?;
    match arguments.format {
        Format::Text => {
            let mut text = Vec::new();
            render::text(&report, &mut text)?;
            output::print_styled(&text)?;
        }
        Format::Markdown => {
            let templates = setup::local_templates(&config)?;
            output::print(render::markdown(
                &report,
                &templates,
                &Run {
                    notes: config.warnings,
                    ..Run::default()
                },
                render::COMMENT_LIMIT,
            )?)?;
        }
        Format::Json => output::print(serde_json::to_string_pretty(&report)? + "\n")?,
    }
    let outcome = Outcome::blocked_if(report.is_blocked());
    // The process ends here, and need not wait until a large report is freed.
    rayon::spawn(move || drop(report));
    Ok(outcome)
}
