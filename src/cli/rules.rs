//! `plansift rules`

use anyhow::anyhow;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::arguments::{RulesArguments, RulesCommand};
use super::{Outcome, output, setup};
use crate::catalogue;
use crate::config::Config;
use crate::render::log_safe;
use crate::rules::RuleSet;
use crate::yaml::unknown_name;

pub(super) fn run(arguments: RulesArguments) -> anyhow::Result<Outcome> {
    let config = arguments.sources.load()?;
    match arguments.command {
        RulesCommand::List { markdown } => {
            let rules = load(&config)?.all();
            output::print(if markdown {
                catalogue::reference(&rules)
            } else {
                catalogue::list(&rules)
            })?;
        }
        RulesCommand::Explain { id } => {
            let rules = setup::local_rules(&config)?;
            let rule = rules.all().into_iter().find(|rule| rule.id == id);
            output::print(catalogue::explain(
                &*rule.ok_or_else(|| anyhow!(unknown_name("rule", &id, rules.ids())))?,
            ))?;
        }
        RulesCommand::Test { paths } => return test(config, paths),
    }
    Ok(Outcome::Pass)
}

fn load(config: &Config) -> anyhow::Result<RuleSet> {
    let rules = setup::local_rules(config)?;
    rules.warnings().for_each(|text| tracing::warn!("{text}"));
    Ok(rules)
}

fn test(config: Config, paths: Vec<String>) -> anyhow::Result<Outcome> {
    let named = Config {
        rules: paths,
        ..Config::default()
    };
    let named_rules = setup::local_rules(&named)?;
    let tests_all = named.rules.is_empty();
    let rules = load(&named.or(config))?;
    let tested = if tests_all {
        rules.all()
    } else {
        named_rules.own().to_vec()
    };

    let failures: Vec<Vec<String>> = tested
        .par_iter()
        .map(|rule| catalogue::failures(rule, &rules))
        .collect();
    let failed = failures
        .iter()
        .filter(|failures| !failures.is_empty())
        .count();
    let bare = tested
        .iter()
        .filter(|rule| {
            rule.examples()
                .is_ok_and(|e| e.noise.is_empty() && e.real.is_empty())
        })
        .count();
    let lines: String = failures
        .iter()
        .flatten()
        .map(|failure| log_safe(failure) + "\n")
        .collect();
    let skipped = if bare > 0 {
        format!(", {bare} without examples")
    } else {
        String::new()
    };
    output::print(format!(
        "{lines}{} rules passed, {failed} failed{skipped}\n",
        tested.len() - failed - bare
    ))?;
    Ok(Outcome::blocked_if(failed > 0))
}
