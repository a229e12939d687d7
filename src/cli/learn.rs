//! `plansift learn`

use anyhow::bail;

use super::arguments::LearnArguments;
use super::{Outcome, output, setup};
use crate::learn::Lessons;
use crate::plan::Document;

pub(super) fn run(arguments: LearnArguments) -> anyhow::Result<Outcome> {
    let config = arguments.rules.load()?;
    let rules = setup::local_rules(&config)?;
    let mut lessons = Lessons::default();
    for input in setup::find(&arguments.plans)? {
        for document in input.documents(config.size_limit())? {
            let Document::Plan(plan) = document else {
                bail!(
                    "{}: this is a report, which lacks the plan's values; give `learn` the plan",
                    input.origin()
                );
            };
            lessons.learn(&plan, &rules);
        }
    }
    lessons
        .skipped()
        .iter()
        .for_each(|line| tracing::info!("{line}"));
    output::print(lessons.to_yaml())?;
    Ok(Outcome::Pass)
}
