//! The plan's secrets, and the search for their copies.

use std::collections::{BTreeMap, HashMap};

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::Span;
use super::encodings::Decoded;

/// Only this much of a secret enters the automaton, which so stays small beside 10,000 keys.
const ANCHOR: usize = 24;

/// Where a copy of a secret is believed to be one. The more a secret is like ordinary text, the less far it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    /// As a whole word in a value.
    Values,
    /// As a whole word in a key, too.
    Keys,
    /// Within any text, in either letter case.
    Anywhere,
}

/// One secret, and where in it its anchor lies.
struct AnchoredSecret {
    text: String,
    offset: usize,
    reach: Reach,
}

/// Finds any of a set of secrets in one pass over a text.
#[derive(Default)]
pub(super) struct Dictionary {
    anchors: Option<AhoCorasick>,
    /// By anchor.
    entries: Vec<Vec<AnchoredSecret>>,
    /// A secret has characters that [`Decoded::squeezed`] drops.
    has_squeezed: bool,
    /// The automaton could not be built, so any text may be a secret.
    overflowed: bool,
}

impl Dictionary {
    pub(super) fn new(secrets: &BTreeMap<String, Reach>) -> Self {
        let mut dictionary = Self::default();
        let squeezed = secrets
            .iter()
            .filter(|(_, reach)| **reach == Reach::Anywhere);
        let squeezed: Vec<_> = squeezed
            .filter_map(|(text, _)| Decoded::squeezed(text))
            .filter(|v| v.text.len() >= 7)
            .collect();
        dictionary.has_squeezed = !squeezed.is_empty();

        let (mut anchors, mut places) = (Vec::new(), HashMap::new());
        let whole = secrets.iter().map(|(text, reach)| (text, *reach));
        for (text, reach) in whole.chain(squeezed.iter().map(|view| (&view.text, Reach::Anywhere)))
        {
            let length = text.len().min(ANCHOR);
            let anchor_at = |offset: usize| &text.as_bytes()[offset..offset + length];
            // Secrets of one kind share their start and end, so an anchor that no other has is sought.
            let last = text.len() - length;
            let mut offsets = [last / 2, last]
                .into_iter()
                .chain((0..last).step_by(ANCHOR));
            let offset = offsets
                .find(|&offset| !places.contains_key(anchor_at(offset)))
                .unwrap_or(0);
            let place = *places.entry(anchor_at(offset)).or_insert_with(|| {
                anchors.push(anchor_at(offset));
                dictionary.entries.push(Vec::new());
                anchors.len() - 1
            });
            dictionary.entries[place].push(AnchoredSecret {
                text: text.clone(),
                offset,
                reach,
            });
        }
        if !anchors.is_empty() {
            dictionary.anchors = AhoCorasick::builder()
                .ascii_case_insensitive(true)
                .kind(Some(AhoCorasickKind::ContiguousNFA))
                .build(anchors)
                .ok();
            dictionary.overflowed = dictionary.anchors.is_none();
        }
        dictionary
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Adds the copies in `text` of the secrets that reach at least as far as `least`.
    pub(super) fn find(&self, text: &str, least: Reach, found: &mut Vec<Span>) {
        self.find_exact(text, least, found);
        if self.has_squeezed
            && let Some(view) = Decoded::squeezed(text)
        {
            let mut squeezed = Vec::new();
            self.find_exact(&view.text, Reach::Anywhere, &mut squeezed);
            found.extend(squeezed.into_iter().map(|span| view.original(span)));
        }
    }

    fn find_exact(&self, text: &str, least: Reach, found: &mut Vec<Span>) {
        let Some(anchors) = &self.anchors else {
            found.extend((self.overflowed && !text.is_empty()).then_some(0..text.len()));
            return;
        };
        // Text that repeats itself can match an anchor at every byte. It is hidden whole instead.
        let mut budget = text.len().saturating_mul(256).max(1 << 20);
        for anchor in anchors.find_overlapping_iter(text) {
            for entry in self.entries[anchor.pattern()]
                .iter()
                .filter(|entry| entry.reach >= least)
            {
                let Some(start) = anchor.start().checked_sub(entry.offset) else {
                    continue;
                };
                let span = start..start + entry.text.len();
                let Some(candidate) = text.get(span.clone()) else {
                    continue;
                };
                let Some(left) = budget.checked_sub(candidate.len()) else {
                    found.push(0..text.len());
                    return;
                };
                budget = left;
                let is_copy = match entry.reach {
                    Reach::Anywhere => candidate.eq_ignore_ascii_case(&entry.text),
                    _ => candidate == entry.text && is_whole_word(text, &span),
                };
                if is_copy {
                    found.push(span);
                }
            }
        }
    }
}

pub(super) fn is_whole_word(text: &str, span: &Span) -> bool {
    !text[..span.start].ends_with(char::is_alphanumeric)
        && !text[span.end..].starts_with(char::is_alphanumeric)
}
