//! Functions that pick or rearrange values without looking into them, so each keeps its own origin.

use crate::source::eval::Origin;
use crate::source::eval::conversion::to_primitive;
use crate::source::eval::expression::map_of;
use crate::source::eval::term::{Data, Members, Term};

/// `setproduct` gives up past this many combinations.
const MAX_PRODUCT: usize = 10_000;

pub(super) fn call(name: &str, arguments: &[Term]) -> Option<Term> {
    let error = || Term::from(Data::Error);
    let all_items = || {
        arguments
            .iter()
            .map(Term::as_items)
            .collect::<Option<Vec<_>>>()
    };
    Some(match (name, arguments) {
        ("sensitive" | "nonsensitive" | "tomap", [value]) => value.clone(),
        ("tostring" | "tonumber" | "tobool", [value]) => to_primitive(value, &name[2..]),
        ("tolist" | "toset", [value]) if value.is_null() => Term::default(),
        ("tolist", [list]) => Term::list(list.as_items()?.to_vec()),
        ("toset", [list]) => Term::set(list.as_items()?.to_vec()),
        ("length", [value]) => Term::integer(
            value
                .as_items()
                .map(<[_]>::len)
                .or(value.as_members().map(Members::len))?,
        ),
        ("keys", [map]) => Term::list(
            map.as_members()?
                .keys()
                .map(|key| Term::text(key))
                .collect(),
        ),
        ("values", [map]) => Term::list(map.as_members()?.values().cloned().collect()),
        ("reverse", [list]) => Term::list(list.as_items()?.iter().rev().cloned().collect()),
        ("slice", [list, start, end]) => Term::list(
            list.as_items()?
                .get(start.as_index()?..end.as_index()?)?
                .to_vec(),
        ),
        ("concat", _) => Term::list(all_items()?.concat()),
        ("setunion", _) => Term::set(all_items()?.concat()),
        ("setproduct", _) => product(&all_items()?)?,
        ("flatten", [list]) => flatten(list)?,
        ("chunklist", [list, size]) => {
            let chunks = list
                .as_items()?
                .chunks(size.as_index().filter(|size| *size > 0)?);
            Term::list(chunks.map(|chunk| Term::list(chunk.to_vec())).collect())
        }
        ("merge", _) => {
            let maps = arguments
                .iter()
                .filter(|map| !map.is_null())
                .map(Term::as_members)
                .collect::<Option<Vec<_>>>()?;
            Term::map(
                maps.into_iter()
                    .flatten()
                    .map(|(key, value)| (key.clone(), value.clone()))
                    .collect(),
            )
        }
        ("zipmap", [keys, values]) => {
            let (keys, values) = (keys.as_items()?, values.as_items()?);
            (keys.len() == values.len()).then(|| {
                map_of(
                    &keys
                        .iter()
                        .cloned()
                        .zip(values.iter().cloned())
                        .collect::<Vec<_>>(),
                )
            })?
        }
        ("lookup", [map, key, default @ ..]) => {
            let found = map
                .as_members()?
                .get(key.as_text()?)
                .or(default.first())
                .cloned()
                .unwrap_or_else(error);
            // Terraform knows no member while any is unknown.
            if found.origin().is_pending() {
                found
            } else {
                found.with(&map.origin())
            }
        }
        ("element", [list, index]) => {
            let items = list.as_items()?;
            index
                .as_index()?
                .checked_rem(items.len())
                .map_or_else(error, |index| items[index].clone())
        }
        ("one", [list]) => match list.as_items()? {
            [] => Term::default(),
            [only] => only.clone(),
            _ => error(),
        },
        ("compact", [list]) => {
            let items = list.as_items().filter(|_| !list.has_opaque())?;
            let (blank, kept): (Vec<_>, Vec<_>) = items.iter().partition(|item| is_blank(item));
            Term::list(
                kept.into_iter()
                    .map(|item| to_primitive(item, "string"))
                    .collect(),
            )
            .with(&Term::origin_of(blank))
        }
        ("coalesce", _) => {
            let first = arguments.iter().find(|value| !is_blank(value));
            first.map_or(Some(error()), |first| {
                (!matches!(first.data, Data::Opaque | Data::References(_))).then(|| first.clone())
            })?
        }
        ("coalescelist", _) => match arguments
            .iter()
            .find(|list| !list.is_null() && list.as_items().is_none_or(|items| !items.is_empty()))
        {
            Some(first) => Term::list(first.as_items()?.to_vec()),
            None => error(),
        },
        _ => return None,
    })
}

fn is_blank(term: &Term) -> bool {
    term.is_null() || term.as_text() == Some("")
}

fn flatten(list: &Term) -> Option<Term> {
    let (mut flat, mut lists) = (Vec::new(), Vec::new());
    let mut waiting: Vec<&Term> = list.as_items()?.iter().rev().collect();
    while let Some(term) = waiting.pop() {
        match &term.data {
            Data::Opaque | Data::References(_) => return None,
            Data::List(inner) | Data::Set(inner) => {
                lists.push(&term.origin);
                waiting.extend(inner.items.iter().rev());
            }
            _ => flat.push(term.clone()),
        }
    }
    Some(Term::list(flat).with(&Origin::all(lists)))
}

fn product(lists: &[&[Term]]) -> Option<Term> {
    let mut rows: Vec<Vec<Term>> = vec![Vec::new()];
    for list in lists {
        (rows.len() * list.len() * lists.len() <= MAX_PRODUCT).then_some(())?;
        rows = rows
            .iter()
            .flat_map(|row| {
                list.iter()
                    .map(move |item| [row, std::slice::from_ref(item)].concat())
            })
            .collect();
    }
    Some(Term::list(rows.into_iter().map(Term::list).collect()))
}
