//! The values that evaluation works with. Each part knows where it comes from.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use compact_str::{CompactString, ToCompactString};

use super::{Origin, shape};
use crate::rules::Yields;
use crate::value::{Step, Value};

/// How deeply collections may nest. It bounds every recursion over a term.
const MAX_DEPTH: usize = 64;

/// How many values [`Data::References`] may hold. Nested ones would otherwise double at each module.
const MAX_REFERENCES: usize = 10_000;

/// The longest string that evaluation builds, in bytes.
pub(super) const MAX_TEXT: usize = 4 << 20;

/// Copying this much text counts as one step of evaluation.
pub(super) const BYTES_PER_STEP: usize = 32;

pub(super) type Members = BTreeMap<CompactString, Term>;

/// A value, or as much as can be said of one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Term {
    pub(super) data: Data,
    /// Holds for all that the term contains.
    pub(super) origin: Origin,
}

/// The kinds of term.
#[derive(Clone, Debug, Default)]
pub(super) enum Data {
    #[default]
    Null,
    Bool(bool),
    Number(CompactString),
    Text(Rc<str>),
    /// Text with [holes](shape) for the parts that differ in every run.
    Shape(Rc<str>),
    /// Text that a rule predicts only up to a kind of sameness. Nothing can be computed from it.
    Predicted(Rc<str>, Arc<Yields>),
    List(Rc<Collection<Vec<Term>>>),
    /// Sorted, with no element twice.
    Set(Rc<Collection<Vec<Term>>>),
    Map(Rc<Collection<Members>>),
    /// An expression of which the plan shows only the references; these are their values.
    References(Rc<Collection<Vec<Term>>>),
    /// Terraform would fail here, which `try` and `can` catch.
    Error,
    /// Terraform could evaluate it, and we cannot.
    Opaque,
}

/// Terms, and what holds for them taken together.
#[derive(Debug)]
pub(super) struct Collection<T> {
    pub(super) items: T,
    summary: Summary,
}

#[derive(Clone, Debug, Default)]
struct Summary {
    origin: Origin,
    weight: usize,
    depth: usize,
    /// The weight of a map's own keys.
    key_weight: usize,
    has_opaque: bool,
    /// How many referenced values the terms hold, at any depth.
    references: usize,
}

impl Summary {
    /// `Err` holds what a collection of these terms comes to when it cannot be built.
    fn of<'a>(terms: impl Iterator<Item = &'a Term> + Clone) -> Result<Self, Term> {
        let summary = Self {
            origin: Term::origin_of(terms.clone()),
            weight: terms
                .clone()
                .map(Term::weight)
                .fold(1, usize::saturating_add),
            depth: terms
                .clone()
                .filter_map(Term::summary)
                .map(|summary| summary.depth)
                .max()
                .unwrap_or(0)
                + 1,
            key_weight: 0,
            has_opaque: terms.clone().any(Term::has_opaque),
            references: terms
                .clone()
                .map(Term::reference_count)
                .fold(0, usize::saturating_add),
        };
        if terms.clone().any(Term::is_error) {
            Err(Term {
                data: Data::Error,
                origin: summary.origin,
            })
        } else if summary.depth > MAX_DEPTH {
            Err(Term {
                data: Data::Opaque,
                origin: summary.origin,
            })
        } else {
            Ok(summary)
        }
    }
}

impl From<Data> for Term {
    fn from(data: Data) -> Self {
        Self {
            data,
            origin: Origin::default(),
        }
    }
}

impl From<&Value> for Term {
    fn from(value: &Value) -> Self {
        match value {
            Value::Null => Self::default(),
            Value::Bool(flag) => Data::Bool(*flag).into(),
            Value::Number(digits) => Data::Number(digits.clone()).into(),
            Value::String(text) => Self::text(text),
            Value::List(items) => Self::list(items.iter().map(Self::from).collect()),
            Value::Map(map) => Self::map(
                map.iter()
                    .map(|(key, value)| (key.into(), value.into()))
                    .collect(),
            ),
            Value::Unknown => Data::Opaque.into(),
        }
    }
}

impl Term {
    /// Text from outside, which must not pass for a shape.
    pub(super) fn text(text: &str) -> Self {
        if shape::has_holes(text) {
            Data::Opaque.into()
        } else {
            Data::Text(text.into()).into()
        }
    }

    /// Text put together from other terms, whose holes stay holes.
    pub(super) fn shaped(text: &str) -> Self {
        if shape::has_holes(text) {
            Data::Shape(text.into()).into()
        } else {
            Data::Text(text.into()).into()
        }
    }

    pub(super) fn integer(number: impl ToCompactString) -> Self {
        Data::Number(number.to_compact_string()).into()
    }

    fn sequence(items: Vec<Self>, kind: fn(Rc<Collection<Vec<Self>>>) -> Data) -> Self {
        match Summary::of(items.iter()) {
            Ok(summary) => kind(Rc::new(Collection { items, summary })).into(),
            Err(failure) => failure,
        }
    }

    pub(super) fn list(items: Vec<Self>) -> Self {
        Self::sequence(items, Data::List)
    }

    /// Only strings and whole numbers have an order that we can reproduce.
    pub(super) fn set(mut items: Vec<Self>) -> Self {
        let origin = Self::origin_of(&items);
        let key = |term: &Self| match &term.data {
            Data::Text(text) => Some((None, Some(text.clone()))),
            Data::Number(digits) => Some((Some(digits.parse::<i128>().ok()?), None)),
            _ => None,
        };
        if items.len() > 1 && items.iter().any(|item| key(item).is_none()) {
            return Self::from(Data::Opaque).with(&origin);
        }
        items.sort_by_cached_key(key);
        items.dedup_by_key(|item| key(item));
        Self::sequence(items, Data::Set).with(&origin)
    }

    pub(super) fn map(items: Members) -> Self {
        match Summary::of(items.values()) {
            Ok(mut summary) => {
                summary.key_weight = items.keys().map(|key| key.len() / BYTES_PER_STEP).sum();
                summary.weight = summary.weight.saturating_add(summary.key_weight);
                Data::Map(Rc::new(Collection { items, summary })).into()
            }
            Err(failure) => failure,
        }
    }

    pub(super) fn references(mut items: Vec<Self>) -> Self {
        for item in items.iter_mut().filter(|item| item.is_error()) {
            item.data = Data::Opaque;
        }
        let referenced = Self::sequence(items, Data::References)
            .with(&Origin::marked(|origin| origin.outlined = true));
        if referenced.reference_count() > MAX_REFERENCES {
            Self::failed([&referenced])
        } else {
            referenced
        }
    }

    /// The result of an operation on `inputs` that we cannot carry out, or that one of them fails.
    pub(super) fn failed<'a>(inputs: impl IntoIterator<Item = &'a Self> + Clone) -> Self {
        let data = if inputs.clone().into_iter().any(Self::is_error) {
            Data::Error
        } else {
            Data::Opaque
        };
        Self {
            data,
            origin: Self::origin_of(inputs),
        }
    }

    /// A value whose evaluation was given up.
    pub(super) fn cut_short() -> Self {
        Self {
            data: Data::Opaque,
            origin: Origin::marked(|origin| origin.cut_short = true),
        }
    }

    /// The same value, which also comes from `origin`.
    pub(super) fn with(self, origin: &Origin) -> Self {
        Self {
            origin: self.origin.and(origin),
            data: self.data,
        }
    }

    fn summary(&self) -> Option<&Summary> {
        match &self.data {
            Data::List(list) | Data::Set(list) | Data::References(list) => Some(&list.summary),
            Data::Map(map) => Some(&map.summary),
            _ => None,
        }
    }

    /// Where the term and all of its parts come from.
    pub(crate) fn origin(&self) -> Origin {
        Self::origin_of([self])
    }

    pub(super) fn origin_of<'a>(terms: impl IntoIterator<Item = &'a Self>) -> Origin {
        let both = |term: &'a Self| {
            [
                Some(&term.origin),
                term.summary().map(|summary| &summary.origin),
            ]
        };
        Origin::all(terms.into_iter().flat_map(both).flatten())
    }

    /// The work that it takes to visit all of the term.
    pub(super) fn weight(&self) -> usize {
        match &self.data {
            Data::Text(text) | Data::Shape(text) | Data::Predicted(text, _) => {
                1 + text.len() / BYTES_PER_STEP
            }
            _ => self.summary().map_or(1, |summary| summary.weight),
        }
    }

    /// The work that it takes to copy the term's elements and to name its origin.
    pub(super) fn breadth(&self) -> usize {
        let elements = match &self.data {
            Data::List(list) | Data::Set(list) | Data::References(list) => list.items.len(),
            Data::Map(map) => map.items.len() + map.summary.key_weight,
            _ => self.weight(),
        };
        1 + elements
            + self.origin.changes().len()
            + self
                .summary()
                .map_or(0, |summary| summary.origin.changes().len())
    }

    /// The work that it takes to index the term.
    pub(super) fn reference_count(&self) -> usize {
        if let Data::References(referenced) = &self.data {
            referenced.summary.references.saturating_add(1)
        } else {
            1
        }
    }

    pub(super) fn is_error(&self) -> bool {
        matches!(self.data, Data::Error)
    }

    pub(super) fn is_null(&self) -> bool {
        matches!(self.data, Data::Null)
    }

    /// Whether some part could be anything, even a failure.
    pub(super) fn has_opaque(&self) -> bool {
        matches!(self.data, Data::Opaque | Data::References(_))
            || self.summary().is_some_and(|summary| summary.has_opaque)
    }

    /// A string, number or boolean as a string.
    pub(super) fn as_text(&self) -> Option<&str> {
        match &self.data {
            Data::Text(text) => Some(text),
            Data::Number(digits) => Some(digits),
            Data::Bool(flag) => Some(if *flag { "true" } else { "false" }),
            _ => None,
        }
    }

    /// As [`Self::as_text`], and a shape with its holes.
    pub(super) fn as_shape(&self) -> Option<&str> {
        if let Data::Shape(text) = &self.data {
            Some(text)
        } else {
            self.as_text()
        }
    }

    pub(super) fn as_bool(&self) -> Option<bool> {
        self.as_text()?.parse().ok()
    }

    pub(super) fn as_index(&self) -> Option<usize> {
        self.as_text()?.parse().ok()
    }

    /// The elements of a list or set, without the origin of the whole.
    pub(super) fn as_items(&self) -> Option<&[Self]> {
        match &self.data {
            Data::List(list) | Data::Set(list) => Some(&list.items),
            _ => None,
        }
    }

    /// The members of a map, without the origin of the whole.
    pub(super) fn as_members(&self) -> Option<&Members> {
        if let Data::Map(map) = &self.data {
            Some(&map.items)
        } else {
            None
        }
    }

    /// The keys and values that a loop over the term sees.
    pub(super) fn entries(&self) -> Option<Vec<(Self, Self)>> {
        let entries: Vec<(Self, &Self)> = match &self.data {
            Data::List(list) => list
                .items
                .iter()
                .enumerate()
                .map(|(index, item)| (Self::integer(index), item))
                .collect(),
            Data::Set(set) => set.items.iter().map(|item| (item.clone(), item)).collect(),
            Data::Map(map) => map
                .items
                .iter()
                .map(|(key, member)| (Self::text(key), member))
                .collect(),
            _ => return None,
        };
        Some(
            entries
                .into_iter()
                .map(|(key, value)| (key.with(&self.origin), value.clone().with(&self.origin)))
                .collect(),
        )
    }

    /// `self[key]`. Of references it indexes each value that has the key, and keeps the others whole.
    pub(super) fn index(&self, key: &Self) -> Self {
        let found = match (&self.data, key.as_text()) {
            (Data::List(list), Some(_)) => key
                .as_index()
                .and_then(|index| list.items.get(index))
                .cloned(),
            (Data::Map(map), Some(key)) => map.items.get(key).cloned(),
            (Data::References(referenced), Some(_)) => {
                let narrow = |item: &Self| {
                    Some(item.index(key))
                        .filter(|part| !part.is_error())
                        .unwrap_or_else(|| item.clone())
                };
                Some(Self::references(
                    referenced.items.iter().map(narrow).collect(),
                ))
            }
            (Data::Opaque | Data::Error, _) | (_, None) => return Self::failed([self, key]),
            _ => None,
        };
        found
            .unwrap_or_else(|| Data::Error.into())
            .with(&self.origin.and(&key.origin))
    }

    /// The part that a path of the plan leads to; null where there is none.
    pub(crate) fn at(&self, path: &[Step]) -> Self {
        path.iter().fold(self.clone(), |term, step| {
            let part = match (&term.data, step) {
                (Data::Map(map), Step::Key(key)) => map.items.get(key),
                (Data::List(list), Step::Index(index)) => list.items.get(*index),
                _ => return term,
            };
            part.cloned().unwrap_or_default().with(&term.origin)
        })
    }

    /// The plain value, with each shape replaced by what `fill` makes of it.
    pub(super) fn to_value_with(&self, fill: &impl Fn(&str) -> Option<String>) -> Option<Value> {
        Some(match &self.data {
            Data::Null => Value::Null,
            Data::Bool(flag) => Value::Bool(*flag),
            Data::Number(digits) => Value::Number(digits.clone()),
            Data::Text(text) => Value::from(&**text),
            Data::Shape(text) => fill(text)?.into(),
            Data::List(list) | Data::Set(list) => Value::List(
                list.items
                    .iter()
                    .map(|item| item.to_value_with(fill))
                    .collect::<Option<_>>()?,
            ),
            Data::Map(map) => {
                let members = map
                    .items
                    .iter()
                    .map(|(key, member)| Some((key.clone(), member.to_value_with(fill)?)));
                Value::Map(members.collect::<Option<_>>()?)
            }
            Data::Predicted(..) | Data::References(_) | Data::Error | Data::Opaque => return None,
        })
    }

    /// The plain value, if all of it is certain.
    pub(super) fn to_value(&self) -> Option<Value> {
        self.to_value_with(&|_| None)
    }
}
