//! Compares terms with the values of a plan.

use super::term::{Data, Members};
use super::{Origin, Term, shape};
use crate::rules::Yields;
use crate::value::Value;

/// Whether a term gives a value. The worse outcome is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Same,
    Unsure,
    Different,
}

impl From<bool> for Fit {
    fn from(same: bool) -> Self {
        if same { Self::Same } else { Self::Different }
    }
}

/// Decides whether what a rule yields and a value of the plan are two spellings of one thing.
pub(super) type Alike<'a> = dyn Fn(&Yields, &Value, &Value) -> bool + 'a;

/// The most elements that are matched up regardless of order, which takes quadratic time.
const MAX_UNORDERED: usize = 200;

impl Term {
    /// Whether this is `value`, allowing for Terraform's conversions between strings and other scalars.
    pub(crate) fn fit(&self, value: &Value, alike: &Alike<'_>) -> Fit {
        let all = |fits: &mut dyn Iterator<Item = Fit>| fits.max().unwrap_or(Fit::Same);
        match (&self.data, value) {
            (Data::Opaque | Data::Error, _) | (_, Value::Unknown) => Fit::Unsure,
            (Data::References(_), _)
                if !value.is_zero() && self.has_part_that_was(value, alike) =>
            {
                Fit::Same
            }
            (Data::References(_), _) => Fit::Unsure,
            (Data::Null, _) => (*value == Value::Null).into(),
            (Data::Predicted(text, rule), _) => alike(rule, value, &Value::from(&**text)).into(),
            (Data::Shape(text), _) => value
                .scalar_text()
                .is_some_and(|old| shape::fits(text, old))
                .into(),
            (Data::List(list) | Data::Set(list), Value::List(items))
                if list.items.len() == items.len() =>
            {
                all(&mut list
                    .items
                    .iter()
                    .zip(items)
                    .map(|(term, item)| term.fit(item, alike)))
            }
            (Data::Map(map), Value::Map(members)) => {
                let ours = map
                    .items
                    .iter()
                    .map(|(key, term)| term.fit(members.get(key).unwrap_or(&Value::Null), alike));
                let theirs = members.iter().map(|(key, member)| {
                    Fit::from(*member == Value::Null || map.items.contains_key(key))
                });
                all(&mut ours.chain(theirs))
            }
            _ => self
                .as_text()
                .is_some_and(|text| value.scalar_text() == Some(text))
                .into(),
        }
    }

    /// Whether `value` is what an unknown part of this term used to be.
    fn has_part_that_was(&self, value: &Value, alike: &Alike<'_>) -> bool {
        if !self.origin().is_pending() {
            return false;
        }
        match &self.data {
            Data::References(referenced) => referenced.items.iter().any(|item| {
                item.clone()
                    .with(&self.origin)
                    .has_part_that_was(value, alike)
            }),
            _ if self.fit(value, alike) == Fit::Same => true,
            _ if self.origin.is_pending() => false,
            Data::List(list) | Data::Set(list) => list
                .items
                .iter()
                .any(|item| item.has_part_that_was(value, alike)),
            Data::Map(map) => map
                .items
                .values()
                .any(|member| member.has_part_that_was(value, alike)),
            _ => false,
        }
    }

    /// Where only the references are known, how many the plan lists.
    pub(crate) fn blended_values(&self) -> Option<usize> {
        let Data::References(referenced) = &self.data else {
            return None;
        };
        Some(
            referenced
                .items
                .iter()
                .map(|item| item.blended_values().unwrap_or(1))
                .sum(),
        )
    }

    /// Whether the argument is left to the provider: null, no blocks, or references to nulls alone.
    pub(crate) fn is_unset(&self) -> bool {
        let origin = self.origin();
        let is_null = match &self.data {
            Data::References(referenced) => {
                !referenced.items.is_empty() && referenced.items.iter().all(Self::is_unset)
            }
            _ => self.is_null(),
        };
        is_null && !origin.is_pending() && !origin.hidden
    }

    /// A term in the layout of `planned`, with this one's parts in the unknown places. Where a known
    /// value is not what the source gives, the result is doubtful.
    pub(super) fn aligned_with(&self, planned: &Value) -> Self {
        let doubt = |term: Self| term.with(&Origin::marked(|origin| origin.doubtful = true));
        let term = match (&self.data, planned) {
            (_, Value::Unknown) | (Data::Opaque | Data::Error | Data::References(_), _)
                if planned.has_unknown() =>
            {
                return self.clone();
            }
            (Data::Null, Value::List(items)) => {
                Self::list(items.iter().map(|item| self.aligned_with(item)).collect())
            }
            (Data::Null, Value::Map(_)) => Self::map(Members::new()).aligned_with(planned),
            // The source does not tell a block of which there is at most one from a list of blocks.
            (Data::List(list), Value::Map(_)) if list.items.len() == 1 => {
                list.items[0].aligned_with(planned)
            }
            (Data::Map(map), Value::Map(members)) => {
                let unset = Self::default();
                let part = |(key, member): (&str, _)| {
                    (
                        key.into(),
                        map.items.get(key).unwrap_or(&unset).aligned_with(member),
                    )
                };
                let parts = Self::map(members.iter().map(part).collect());
                let is_lost = |(key, term): (&_, &Self)| {
                    term.as_text().is_some() && members.get(key).is_none()
                };
                if map
                    .items
                    .iter()
                    .map(|(key, term)| (key.as_str(), term))
                    .any(is_lost)
                {
                    doubt(parts)
                } else {
                    parts
                }
            }
            (Data::List(list) | Data::Set(list), Value::List(items)) => {
                match pair_up(&list.items, items) {
                    Some(terms) => Self::list(
                        terms
                            .iter()
                            .zip(items)
                            .map(|(term, item)| term.aligned_with(item))
                            .collect(),
                    ),
                    None => doubt(Self::failed([self])),
                }
            }
            (Data::Shape(_), _) if self.could_plan_as(planned) => return self.clone(),
            _ if self.could_plan_as(planned) => return planned.into(),
            _ => return doubt(self.clone()),
        };
        term.with(&self.origin)
    }

    /// Whether the known parts of `planned` could have come from this term.
    fn could_plan_as(&self, planned: &Value) -> bool {
        match (&self.data, planned) {
            (Data::Null | Data::Predicted(..), _) | (_, Value::Unknown) => true,
            (Data::Map(map), Value::Map(members)) => members.iter().all(|(key, member)| {
                map.items
                    .get(key)
                    .is_none_or(|term| term.could_plan_as(member))
            }),
            (Data::List(list), Value::Map(_)) => {
                list.items.iter().all(|term| term.could_plan_as(planned))
            }
            // One element is enough to tell blocks apart, and keeps the work linear.
            (Data::List(list) | Data::Set(list), Value::List(items)) => {
                list.items.len() == items.len()
                    && items
                        .first()
                        .is_none_or(|item| list.items.iter().any(|term| term.could_plan_as(item)))
            }
            // Terraform would not know a value that waits for something.
            _ => !self.origin.impure && self.fit(planned, &|_, _, _| false) != Fit::Different,
        }
    }
}

/// The term for each planned element. A set is planned in another order than it is written.
fn pair_up<'a>(terms: &'a [Term], planned: &[Value]) -> Option<Vec<&'a Term>> {
    if terms.len() != planned.len() {
        return None;
    }
    // An unknown element admits any term, so it must not take that of a known one.
    let suits = |term: &Term, item: &Value| {
        term.could_plan_as(item) && (item.has_unknown() || !term.origin().is_pending())
    };
    if terms
        .iter()
        .zip(planned)
        .all(|(term, item)| suits(term, item))
    {
        return Some(terms.iter().collect());
    }
    if !(2..=MAX_UNORDERED).contains(&terms.len()) {
        return None;
    }
    let mut order: Vec<usize> = (0..planned.len()).collect();
    order.sort_by_key(|&index| planned[index].has_unknown());
    let mut free: Vec<&Term> = terms.iter().collect();
    let mut paired = vec![None; planned.len()];
    for index in order {
        let position = free
            .iter()
            .position(|term| term.could_plan_as(&planned[index]))?;
        paired[index] = Some(free.remove(position));
    }
    paired.into_iter().collect()
}
