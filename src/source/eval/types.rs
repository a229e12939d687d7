//! Terraform's types, as far as they can be told, and the type that several values have in common.
//!
//! Types change values: `true ? 1 : "a"` is `"1"`, and an empty list does not equal `[]`. A plan
//! writes a list, a set and a tuple alike, so what is read from one has a type that is unseen.

use std::collections::BTreeMap;
use std::rc::Rc;

use compact_str::CompactString;

use super::term::{Data, Term};

/// The most parts of a type that a term stores. A type that holds itself twice would otherwise
/// double in each round of a loop.
const MAX_STORED_PARTS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Type {
    /// `any` in a constraint, and the type of a bare `null`.
    Any,
    String,
    Number,
    Bool,
    List(Rc<Type>),
    Set(Rc<Type>),
    Map(Rc<Type>),
    Tuple(Rc<[Type]>),
    Object(Rc<BTreeMap<CompactString, Type>>),
    /// Terraform knows the type, and we do not.
    Unseen,
}

/// What a sequence or a mapping is to Terraform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A tuple or an object, in which each element has a type of its own.
    Literal,
    /// A list or a map of this type.
    Uniform(Type),
    /// A set of this type, in Terraform's order.
    Set(Type),
    /// A list or a tuple.
    Indexed,
    /// Any sequence, or any mapping.
    Unseen,
    /// The arguments of a block. One that is left out is null.
    Block,
}

impl Kind {
    pub(super) fn uniform(element: &Type) -> Self {
        Self::Uniform(element.stored())
    }

    pub(super) fn is_seen(&self) -> bool {
        match self {
            Self::Literal => true,
            Self::Uniform(element) | Self::Set(element) => element.is_seen(),
            Self::Indexed | Self::Unseen | Self::Block => false,
        }
    }

    pub(super) fn may_be_set(&self) -> bool {
        matches!(self, Self::Set(_) | Self::Unseen)
    }

    /// The kind of a sequence that holds some of this one's elements, by position.
    pub(super) fn in_order(&self) -> Self {
        match self {
            Self::Literal => Self::Literal,
            Self::Uniform(element) | Self::Set(element) => Self::Uniform(element.clone()),
            _ => Self::Indexed,
        }
    }
}

impl Type {
    pub(super) fn list(element: Self) -> Self {
        Self::List(element.into())
    }

    pub(super) fn is_primitive(&self) -> bool {
        matches!(self, Self::String | Self::Number | Self::Bool)
    }

    /// Whether `test` holds for this type or a part of it.
    fn has(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::List(element) | Self::Set(element) | Self::Map(element) => element.has(test),
                Self::Tuple(parts) => parts.iter().any(|part| part.has(test)),
                Self::Object(parts) => parts.values().any(|part| part.has(test)),
                _ => false,
            }
    }

    pub(super) fn is_seen(&self) -> bool {
        !self.has(&mut |part| *part == Self::Unseen)
    }

    pub(super) fn has_any(&self) -> bool {
        self.has(&mut |part| *part == Self::Any)
    }

    /// This type as a term may store it.
    pub(super) fn stored(&self) -> Self {
        let mut parts = 0;
        let is_huge = self.has(&mut |_| {
            parts += 1;
            parts > MAX_STORED_PARTS
        });
        if is_huge { Self::Unseen } else { self.clone() }
    }

    /// The types of the elements of a collection, a tuple or an object.
    fn elements(&self) -> Vec<Self> {
        match self {
            Self::List(element) | Self::Set(element) | Self::Map(element) => {
                vec![Self::clone(element)]
            }
            Self::Tuple(parts) => parts.to_vec(),
            Self::Object(parts) => parts.values().cloned().collect(),
            _ => Vec::new(),
        }
    }
}

impl Term {
    /// It visits all of the term.
    pub(super) fn type_of(&self) -> Type {
        match &self.data {
            Data::Null(of) => of.clone(),
            Data::Bool(_) => Type::Bool,
            Data::Number(_) => Type::Number,
            Data::Text(_) | Data::Shape(_) | Data::Predicted(..) => Type::String,
            Data::Sequence(sequence) => match &sequence.kind {
                Kind::Literal => Type::Tuple(sequence.items.iter().map(Self::type_of).collect()),
                Kind::Uniform(element) => Type::list(element.clone()),
                Kind::Set(element) => Type::Set(element.clone().into()),
                _ => Type::Unseen,
            },
            Data::Mapping(mapping) => match &mapping.kind {
                Kind::Literal => {
                    let parts = mapping.items.iter();
                    let parts = parts.map(|(key, member)| (key.clone(), member.type_of()));
                    Type::Object(Rc::new(parts.collect()))
                }
                Kind::Uniform(element) => Type::Map(element.clone().into()),
                _ => Type::Unseen,
            },
            Data::References(_) | Data::Error | Data::Opaque => Type::Unseen,
        }
    }
}

/// The type that Terraform converts all of `types` to. `None` where there is none, and where its
/// choice hangs on the order in which it tries conversions.
pub(super) fn unify(types: &[Type]) -> Option<Type> {
    let (first, rest) = types.split_first()?;
    if rest.is_empty() || first.is_seen() && rest.iter().all(|other| other == first) {
        return Some(first.clone());
    }
    let all = |test: fn(&Type) -> bool| types.iter().all(test);
    // Beside a string, an unseen type becomes a string too, or Terraform fails.
    if all(|of| of.is_primitive() || matches!(of, Type::Any | Type::Unseen)) {
        // With a bare null there too, it leaves every value as it is instead of failing.
        if types.contains(&Type::Any) && types.contains(&Type::Unseen) {
            return None;
        }
        if types.contains(&Type::String) {
            return Some(Type::String);
        }
        let mut typed = types.iter().filter(|of| **of != Type::Any);
        let first = typed.next().filter(|first| first.is_seen())?;
        return typed.all(|other| other == first).then(|| first.clone());
    }
    let rows: Vec<Vec<Type>> = types.iter().map(Type::elements).collect();
    let column = |at: usize| unify(&rows.iter().map(|row| row[at].clone()).collect::<Vec<_>>());
    let has_same_keys = |other: &Type| match (first, other) {
        (Type::Tuple(ours), Type::Tuple(theirs)) => ours.len() == theirs.len(),
        (Type::Object(ours), Type::Object(theirs)) => ours.keys().eq(theirs.keys()),
        _ => false,
    };
    if rest.iter().all(has_same_keys) {
        let columns: Vec<Type> = (0..rows[0].len()).map(column).collect::<Option<_>>()?;
        return Some(match first {
            Type::Object(parts) => {
                Type::Object(Rc::new(parts.keys().cloned().zip(columns).collect()))
            }
            _ => Type::Tuple(columns.into()),
        });
    }
    let elements = rows.concat();
    let element = unify(&elements).filter(|element| !element.has_any())?;
    let is_one_kind = rest
        .iter()
        .all(|other| std::mem::discriminant(other) == std::mem::discriminant(first));
    let is_unchanged = elements.iter().all(|of| *of == element);
    if !is_one_kind && !is_unchanged && element != Type::String {
        return None;
    }
    if all(|of| matches!(of, Type::Map(_) | Type::Object(_))) {
        Some(Type::Map(element.into()))
    } else if all(|of| matches!(of, Type::List(_) | Type::Tuple(_))) {
        Some(Type::list(element))
    } else if all(|of| matches!(of, Type::Set(_) | Type::Tuple(_))) && (is_one_kind || is_unchanged)
    {
        Some(Type::Set(element.into()))
    } else {
        None
    }
}
