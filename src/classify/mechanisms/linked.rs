//! Differences that another object in the state accounts for.

use super::site::{Side, Site};
use crate::plan::Object;
use crate::rules::{Alias, Linked, ReadBack, Reference};
use crate::value::Value;

pub(super) fn alias(alias: &Alias, site: &Site<'_>) -> bool {
    let Some((old, new)) = site.before().scalar_text().zip(site.after().scalar_text()) else {
        return false;
    };
    let mut objects = alias.resources.iter().flat_map(|resource| {
        site.index
            .plan
            .state
            .of_type(resource.trim_start_matches("data."))
    });
    let names = [Some((old, new)), only_differing_segment(old, new)];
    objects.any(|object| {
        // An alias that this plan points elsewhere ties nothing.
        let holds = |attributes: &[Reference], name: &str| {
            let holds_in = |attribute: &Reference, values| {
                attribute.find(values, &[]).and_then(Value::scalar_text) == Some(name)
            };
            !name.is_empty()
                && attributes.iter().any(|a| {
                    holds_in(a, object.values()) && holds_in(a, site.index.planned(object))
                })
        };
        let ties = |a, b| holds(&alias.from, a) && holds(&alias.to, b);
        names
            .iter()
            .flatten()
            .any(|&(old, new)| ties(old, new) || ties(new, old))
    })
}

fn only_differing_segment<'a>(a: &'a str, b: &'a str) -> Option<(&'a str, &'a str)> {
    let mut differing = a.split('/').zip(b.split('/')).filter(|(a, b)| a != b);
    differing
        .next()
        .filter(|_| differing.next().is_none() && a.split('/').count() == b.split('/').count())
}

pub(super) fn read_back(ReadBack { from, at }: &ReadBack, site: &Site<'_>) -> bool {
    !site.before().is_empty()
        && linked(from, site).any(|object| {
            let theirs = match at {
                Some(at) => at.find(object.values(), &[]),
                None => object.values().at(site.position.old_path),
            };
            theirs.is_some_and(|theirs| is_same(theirs, site.before()))
                && meets_conditions(from, object, site)
        })
}

pub(super) fn all_meet_conditions(to: &Linked, site: &Site<'_>) -> bool {
    linked(to, site).all(|object| meets_conditions(to, object, site))
}

fn meets_conditions<'a>(to: &Linked, object: &'a Object, site: &Site<'a>) -> bool {
    [object.values(), site.index.planned(object)]
        .into_iter()
        .all(|values| {
            let attribute = |reference: &Reference| reference.find(values, &[]);
            to.when
                .iter()
                .all(|(reference, shape)| shape.matches(attribute(reference), &attribute))
        })
}

fn linked<'a>(to: &Linked, site: &Site<'a>) -> impl Iterator<Item = &'a Object> {
    site.index
        .plan
        .state
        .of_type(&to.resource)
        .filter(move |object| {
            to.link.iter().all(|(theirs, ours)| {
                let theirs = theirs
                    .find(object.values(), &[])
                    .filter(|value| !value.is_empty() && !value.has_unknown());
                let mut ours = ours
                    .iter()
                    .filter_map(|reference| site.attribute(reference, Side::Before));
                theirs.is_some_and(|theirs| ours.any(|ours| is_same(theirs, ours)))
            })
        })
}

fn is_same(a: &Value, b: &Value) -> bool {
    a == b
        || a.scalar_text()
            .is_some_and(|text| Some(text) == b.scalar_text())
}
