//! One value, written in two ways.

use super::site::{Side, Site};
use crate::rules::{Reference, Rewrite};
use crate::sameness::Sameness;
use crate::value::Value;

pub(super) fn same(
    kind: Option<Sameness>,
    rewrites: &[Rewrite],
    implied: &[Reference],
    site: &Site<'_>,
) -> bool {
    let old_text = |reference: &Reference| site.attribute(reference, Side::Before)?.scalar_text();
    let implied: Vec<&str> = implied.iter().filter_map(old_text).collect();
    if !rewrites.is_empty() {
        let sides = rewritten(site.before(), rewrites, &old_text).zip(rewritten(
            site.after(),
            rewrites,
            &old_text,
        ));
        return sides.is_some_and(|(a, b)| {
            a == b || kind.is_some_and(|kind| kind.holds_for_text(&a, &b, &implied))
        });
    }
    let has_both_keys = site.is_attribute()
        || (site.position.node.before.is_some() && site.position.node.after.is_some());
    match kind {
        Some(Sameness::Empty | Sameness::Zero) if !has_both_keys => false,
        // The diff goes into documents and lists itself, so that other rules apply inside them.
        Some(kind) if kind.format().is_none() && kind != Sameness::Unordered => {
            kind.holds(site.before(), site.after(), &implied)
        }
        _ => false,
    }
}

fn rewritten<'a>(
    value: &Value,
    rewrites: &[Rewrite],
    old_text: &impl Fn(&Reference) -> Option<&'a str>,
) -> Option<String> {
    rewrites
        .iter()
        .try_fold(value.scalar_text()?.to_owned(), |text, rewrite| {
            let from = rewrite.from.get()?;
            if !from.is_match(&text) {
                return Some(text);
            }
            let to = rewrite
                .to
                .fill(|reference| Some(old_text(reference)?.replace('$', "$$")))?;
            Some(from.replace_all(&text, to).into_owned())
        })
}

pub(super) fn synonyms(groups: &[Vec<Value>], site: &Site<'_>) -> bool {
    let has = |group: &[Value], value: &Value| {
        let is_same_text = |member: &Value| {
            member
                .scalar_text()
                .is_some_and(|text| Some(text) == value.scalar_text())
        };
        group
            .iter()
            .any(|member| member == value || is_same_text(member))
    };
    groups
        .iter()
        .any(|group| has(group, site.before()) && has(group, site.after()))
}
