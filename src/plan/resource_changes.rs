//! A plan's `resource_changes`. One core finds each entry in the text, while the others parse the
//! values of those before it.

use std::fmt;
use std::sync::mpsc;

use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};

use super::wire::ResourceChange;
use super::{Action, Change, Object, PlanError};

/// How many entries another core is given at once.
const BATCH: usize = 64;

/// The entries in their order, as our types.
#[derive(Default)]
pub(super) struct Converted {
    pub(super) changes: Vec<Result<Change, PlanError>>,
    pub(super) unchanged: Vec<Result<Object, PlanError>>,
}

impl Converted {
    fn of(entries: Vec<ResourceChange<'_>>) -> Self {
        let mut converted = Self::default();
        for entry in entries {
            match entry.action() {
                Action::NoOp => converted.unchanged.push(entry.into_unchanged()),
                _ => converted.changes.push(entry.into_change()),
            }
        }
        converted
    }
}

impl<'de> Deserialize<'de> for Converted {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Converted {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut access: A) -> Result<Self, A::Error> {
        let (sender, receiver) = mpsc::channel();
        let last = rayon::in_place_scope(|scope| {
            let (mut entries, mut count) = (Vec::new(), 0_usize);
            while let Some(entry) = access.next_element()? {
                entries.push(entry);
                count += 1;
                if entries.len() == BATCH {
                    let (batch, sender) = (std::mem::take(&mut entries), sender.clone());
                    scope.spawn(move |_| _ = sender.send((count, Self::of(batch))));
                }
            }
            Ok(Self::of(entries))
        })?;
        let mut batches: Vec<(usize, Self)> = receiver.try_iter().collect();
        batches.sort_unstable_by_key(|(count, _)| *count);
        for batch in batches.into_iter().map(|(_, batch)| batch).chain([last]) {
            self.changes.extend(batch.changes);
            self.unchanged.extend(batch.unchanged);
        }
        Ok(self)
    }
}
