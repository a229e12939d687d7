//! Turns a plan taken straight after an apply into narrow rules.

use std::collections::{BTreeSet, HashSet};

use crate::classify::{Finding, Inputs, Judgement, Status, Verdict, classify};
use crate::diff::Difference;
use crate::plan::{Action, Change, Plan};
use crate::render::log_safe;
use crate::rules::{COMPUTED, Glob, RuleSet};
use crate::secrets::Secrets;
use crate::value::{Path, Value};

const HEADER: &str = "\
# Rules learnt from a plan taken straight after an apply. Read each one before you commit it: two
# resources that fight over one setting differ in every plan too, and each apply really changes it.
";

const HIDES_EDIT: &str = "a configured value is unknown, and could hide any edit";

/// A rule file in the making.
#[derive(Default)]
pub(crate) struct Lessons {
    rules: Vec<String>,
    /// Each change that gave no rule, and why.
    skipped: Vec<String>,
    ids: HashSet<String>,
    bodies: HashSet<String>,
}

impl Lessons {
    /// Learns each change of `plan` that `known` leaves real.
    pub(crate) fn learn(&mut self, plan: &Plan, known: &RuleSet) {
        let secrets = Secrets::of(plan);
        let judgements = classify(plan, known, Inputs::default());
        // Learnt rules are matched against the diff as no other rule has shaped it.
        let unaided = classify(plan, &RuleSet::empty(), Inputs::default());
        for ((change, judgement), unaided) in plan.changes.iter().zip(&judgements).zip(&unaided) {
            let lesson = match judgement.explanations().next() {
                Some(cause) if judgement.verdict() == Verdict::Noise => {
                    Err(format!("{} already explains it", cause.rule.id))
                }
                _ if plan.errored => {
                    Err("the plan failed, so it does not show what applying leaves".to_owned())
                }
                _ => body(change, unaided, judgement, &secrets).map_err(str::to_owned),
            };
            match lesson {
                Ok(body) => self.add(change, body),
                Err(reason) => self.skipped.push(log_safe(&format!(
                    "skipped {}: {reason}",
                    secrets.scrub_address(&change.address.text)
                ))),
            }
        }
    }

    fn add(&mut self, change: &Change, body: String) {
        if !self.bodies.insert(body.clone()) {
            return;
        }
        let words = change
            .address
            .text
            .split(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c));
        let name = format!(
            "learnt/{}",
            words
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
                .join(".")
        );
        let mut candidates =
            std::iter::once(name.clone()).chain((2..).map(|number| format!("{name}-{number}")));
        if let Some(id) = candidates.find(|id| self.ids.insert(id.clone())) {
            self.rules.push(format!("- id: {id}\n{body}"));
        }
    }

    pub(crate) fn skipped(&self) -> &[String] {
        &self.skipped
    }

    /// The rule file.
    pub(crate) fn to_yaml(&self) -> String {
        let skipped: String = self
            .skipped
            .iter()
            .map(|line| format!("# {line}\n"))
            .collect();
        let rules = if self.rules.is_empty() {
            "[]\n".to_owned()
        } else {
            self.rules.join("\n")
        };
        format!(
            "{HEADER}{}{skipped}\n{rules}",
            if skipped.is_empty() { "" } else { "#\n" }
        )
    }
}

/// All of a rule but its id, or why the change gives none.
fn body(
    change: &Change,
    unaided: &Judgement,
    aided: &Judgement,
    secrets: &Secrets,
) -> Result<String, &'static str> {
    if !matches!(change.action, Action::Update | Action::Replace) {
        return Err("only updates and replacements can be learnt");
    }
    if unaided.always_real {
        return Err(
            "it has a cause other than its differences, such as a taint, an import or a move",
        );
    }
    let explained = aided
        .findings
        .iter()
        .filter(|finding| finding.explanation().is_some());
    let explained: HashSet<&Path> = explained.map(|finding| &finding.difference.path).collect();
    let is_open = |finding: &&Finding| !explained.contains(&finding.difference.path);
    let is_effect = |finding: &&Finding| matches!(finding.status, Status::Effect);
    let (effects, causes): (Vec<&Finding>, Vec<&Finding>) =
        unaided.findings.iter().filter(is_open).partition(is_effect);
    if causes
        .iter()
        .any(|finding| matches!(finding.status, Status::Untraced))
    {
        return Err(HIDES_EDIT);
    }
    // Where only computed attributes turn unknown, they are what recurs.
    let listed = with_moves_whole(change, if causes.is_empty() { effects } else { causes });
    if listed.is_empty() {
        return Err("the plan shows no difference in it");
    }

    let mut body = format!(
        "  resources: [{}]\n  addresses: [{}]\n  why: This diff came back straight after an apply, so applying does not cure it.\n  differences:\n",
        yaml(&Glob::escape(&change.address.resource_type).into()),
        yaml(&Glob::escape(&change.address.text).into()),
    );
    for difference in &listed {
        body += &format!(
            "    - path: {}\n",
            yaml(&difference.path.to_string().into())
        );
        let side = |value: &Option<Value>| yaml(value.as_ref().unwrap_or(&Value::Null));
        body += &match difference.after {
            Some(Value::Unknown) => format!("      after: {COMPUTED}\n"),
            Some(ref after) if after.has_unknown() => return Err(HIDES_EDIT),
            _ if secrets.holds_secret(change, difference) => {
                return Err("a secret differs, and a rule would have to hold it");
            }
            _ => format!(
                "      before: {}\n      after: {}\n",
                side(&difference.before),
                side(&difference.after)
            ),
        };
    }
    if secrets.scrub_address(&change.address.text) != change.address.text {
        return Err("its address holds a secret");
    }
    Ok(body)
}

/// The differences of `findings`. A list in which a changed element also moved is taken whole,
/// since its order is part of what recurs.
fn with_moves_whole(change: &Change, findings: Vec<&Finding>) -> Vec<Difference> {
    let list_around = |difference: &Difference| {
        let moved_at = difference
            .path
            .iter()
            .zip(difference.old_path.iter())
            .position(|(new, old)| new != old)?;
        Some(Path::from(&difference.path[..moved_at]))
    };
    let lists: BTreeSet<Path> = findings
        .iter()
        .filter_map(|finding| list_around(&finding.difference))
        .collect();
    let is_in_list = |path: &Path, longest: usize| {
        (1..=longest).any(|length| lists.contains(&Path::from(&path[..length])))
    };
    let whole = |path: &Path| Difference {
        path: path.clone(),
        old_path: path.clone(),
        label: None,
        before: change.before.at(path).cloned(),
        after: change.after.at(path).cloned(),
        reordered: false,
    };
    let outermost = lists
        .iter()
        .filter(|path| !is_in_list(path, path.len().saturating_sub(1)))
        .map(whole);
    let others = findings
        .iter()
        .map(|finding| &finding.difference)
        .filter(|other| !is_in_list(&other.path, other.path.len()));
    outermost.chain(others.cloned()).collect()
}

/// JSON is YAML. What a log or a YAML reader would act on can only stand in a string, where an
/// escape means the same.
fn yaml(value: &Value) -> String {
    let is_plain = |c: char| c.is_ascii_graphic() || c == ' ' || c.is_alphanumeric();
    let escaped = |c: char| {
        if is_plain(c) {
            c.to_string()
        } else {
            format!("\\U{:08X}", u32::from(c))
        }
    };
    value
        .to_string()
        .chars()
        .map(escaped)
        .collect::<String>()
        .replace("##[", "#\\x23[")
}
