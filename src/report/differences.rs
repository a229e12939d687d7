//! The differences that the report shows of one object.

use std::collections::HashSet;

use super::model::{Difference, Kind};
use crate::classify::{Finding, Status};
use crate::diff::{self, document};
use crate::plan::{Block, Expression};
use crate::secrets::Redactor;
use crate::value::{Path, Step, Value};

/// How many attributes are shown to tell which object goes.
const MOST_IDENTIFYING: usize = 3;

/// Redacted differences, without the repeats that come of hiding a value with several in it.
struct Listing<'s, 'a> {
    redactor: &'s mut Redactor<'a>,
    shown: Vec<Difference>,
    folded: HashSet<(Path, bool, Option<String>)>,
}

impl<'s, 'a> Listing<'s, 'a> {
    fn new(redactor: &'s mut Redactor<'a>) -> Self {
        Self {
            redactor,
            shown: Vec::new(),
            folded: HashSet::new(),
        }
    }

    fn push(&mut self, difference: diff::Difference, forces: bool, rule: Option<String>) {
        let depth = difference.path.len();
        let difference = self.redactor.redact(difference);
        if difference.path.len() < depth
            && !self
                .folded
                .insert((difference.path.clone(), forces, rule.clone()))
        {
            return;
        }
        let is_set = |side: &Option<Value>| !matches!(side, None | Some(Value::Null));
        let kind = match (&difference.before, &difference.after) {
            _ if difference.reordered => Kind::Reordered,
            (None, _) => Kind::Added,
            (_, None) => Kind::Removed,
            (before, _) if !is_set(before) => Kind::Added,
            (_, after) if !is_set(after) => Kind::Removed,
            _ => Kind::Changed,
        };
        self.shown.push(Difference {
            path: difference.path.to_string(),
            label: difference.label,
            kind,
            before: difference.before.unwrap_or_default(),
            after: difference.after.unwrap_or_default(),
            forces,
            rule,
            observed: None,
            foreseen: None,
        });
    }

    /// Adds a difference that no rule explains or, where it lies between two documents, those inside.
    fn push_real(&mut self, difference: diff::Difference, forces: bool, depth: u8) {
        match document::differences(&difference)
            .filter(|_| depth > 0 && self.redactor.may_open(&difference))
        {
            Some(inner) => inner
                .into_iter()
                .for_each(|inner| self.push_real(inner, forces, depth - 1)),
            None => self.push(difference, forces, None),
        }
    }
}

/// What `findings` show, forcing differences first, and how many of them are only effects.
pub(super) fn of_findings(
    redactor: &mut Redactor,
    findings: &[Finding],
) -> (Vec<Difference>, usize) {
    let mut listing = Listing::new(redactor);
    let is_real = |finding: &Finding| matches!(finding.status, Status::Real | Status::Untraced);
    let mut causes = findings
        .iter()
        .filter(|finding| !matches!(finding.status, Status::Effect))
        .peekable();
    while let Some(finding) = causes.next() {
        let mut difference = finding.difference.clone();
        if let Some(explanation) = finding.explanation() {
            listing.push(
                difference,
                finding.forces,
                Some(explanation.rule.id.clone()),
            );
            continue;
        }
        causes.next_if(|next| {
            let is_alike = is_real(next)
                && next.forces == finding.forces
                && next.difference.path == difference.path;
            is_alike && document::absorb(&mut difference, &mut next.difference.clone())
        });
        listing.push_real(difference, finding.forces, document::DEEPEST);
    }
    listing
        .shown
        .sort_by_key(|difference| (!difference.forces, difference.rule.is_some()));
    (
        listing.shown,
        findings
            .iter()
            .filter(|finding| matches!(finding.status, Status::Effect))
            .count(),
    )
}

/// The differences of an output, or of an object that drifted.
pub(super) fn between(redactor: &mut Redactor, before: &Value, after: &Value) -> Vec<Difference> {
    let mut listing = Listing::new(redactor);
    for difference in document::paired(diff::plain(before, after)) {
        listing.push_real(difference, false, document::DEEPEST);
    }
    listing.shown
}

fn of_attribute(name: &str, before: Option<Value>, after: Option<Value>) -> diff::Difference {
    let path = Path(vec![Step::Key(name.into())]);
    diff::Difference {
        old_path: path.clone(),
        path,
        label: None,
        before,
        after,
        reordered: false,
    }
}

/// The arguments that a new object is given, and how many attributes the provider will compute.
pub(super) fn of_new(
    redactor: &mut Redactor,
    values: &Value,
    block: Option<&Block>,
) -> (Vec<Difference>, usize) {
    let (mut listing, mut computed) = (Listing::new(redactor), 0);
    for (name, value) in values.as_map().into_iter().flat_map(|map| map.iter()) {
        let expression = block.and_then(|block| block.get(name));
        let is_default = value.is_zero() && block.is_some() && expression.is_none();
        if *value == Value::Unknown && expression.is_none() {
            computed += 1;
        } else if !value.is_empty() && !is_default {
            let mut value = value.clone();
            prune(&mut value, expression);
            listing.push(of_attribute(name, None, Some(value)), false, None);
        }
    }
    (listing.shown, computed)
}

/// Takes out of nested blocks what they do not set.
fn prune(value: &mut Value, expression: Option<&Expression>) {
    let blocks = match expression {
        Some(Expression::Blocks(blocks)) => blocks.as_slice(),
        None => &[],
        Some(_) => return,
    };
    let Value::List(elements) = value else { return };
    // The plan's order need not be the source's, and dynamic blocks are not in the configuration.
    let only = if let ([block], 1) = (blocks, elements.len()) {
        Some(block)
    } else {
        None
    };
    for element in elements {
        let Value::Map(members) = element else {
            continue;
        };
        let is_computed = |name: &str, value: &Value| {
            *value == Value::Unknown && only.is_some_and(|block| !block.contains_key(name))
        };
        members.retain(|name, value| !value.is_empty() && !is_computed(name, value));
        for (name, member) in members.iter_mut() {
            prune(member, only.and_then(|block| block.get(name)));
        }
    }
}

/// The attributes that tell which object goes: its id, and what it is called.
pub(super) fn of_old(redactor: &mut Redactor, values: &Value) -> Vec<Difference> {
    let id = values.get("id").and_then(Value::as_str);
    let rank = |name: &str, text: &str| match name {
        "name" => Some(0),
        "id" => Some(3),
        _ if Some(text) == id => Some(1),
        _ if name.ends_with("name") || name.ends_with("identifier") => Some(2),
        _ => None,
    };
    let texts = values
        .as_map()
        .into_iter()
        .flat_map(|map| map.iter())
        .filter_map(|(name, value)| Some((name, value.as_str()?)));
    let mut ranked: Vec<_> = texts
        .filter(|(_, text)| !text.is_empty())
        .filter_map(|(name, text)| Some((rank(name, text)?, name, text)))
        .collect();
    ranked.sort_unstable();
    let (mut listing, mut seen) = (Listing::new(redactor), HashSet::new());
    for (_, name, text) in ranked
        .into_iter()
        .filter(|(.., text)| seen.insert(*text))
        .take(MOST_IDENTIFYING)
    {
        listing.push(of_attribute(name, Some(text.into()), None), false, None);
    }
    listing.shown
}
