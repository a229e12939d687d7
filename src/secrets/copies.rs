//! Whether a piece of text is a copy of a secret, whatever happened to its punctuation.
//!
//! Quoting and escaping leave ASCII letters and digits alone, and rewrite the rest: `a'b` becomes
//! `a''b`, `a'"'"'b`, `a%27b` or `a&#39;b`. So a copy is the secret's letters and digits in order,
//! with punctuation, or something that could be an escape, wherever the secret has anything else.

use super::Span;

/// The most bytes that one character takes when it is escaped, several times over.
const LONGEST_ESCAPE: usize = 24;

/// The most bytes that a line break takes with its indentation.
const LONGEST_FOLD: usize = 128;

/// These part words, and never open an escape: `10.0.1.25` is no copy of `10.0.1.5`.
const SEPARATORS: &[u8] = b" \t\r\n.,-_/:@";

/// The search has used up the steps that it was given.
pub(super) struct OutOfSteps;

/// How closely a copy must follow its secret.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tolerance {
    pub(super) any_case: bool,
    /// Punctuation may also be dropped, or added between two letters as when a line is folded.
    pub(super) any_gaps: bool,
    /// Any short text may stand for punctuation, as in `a' || chr(39) || 'b`.
    pub(super) any_escapes: bool,
}

/// A secret and a text, read from one place towards their ends or towards their starts.
pub(super) struct Comparison<'a> {
    pub(super) secret: &'a [u8],
    pub(super) text: &'a [u8],
    pub(super) tolerance: Tolerance,
    pub(super) steps_left: &'a mut usize,
}

/// The bytes on one side of a place, the nearest first.
#[derive(Clone, Copy)]
struct Outward<'a> {
    bytes: &'a [u8],
    backwards: bool,
}

impl<'a> Outward<'a> {
    fn both(bytes: &'a [u8], at: usize) -> [Self; 2] {
        [(&bytes[..at], true), (&bytes[at..], false)]
            .map(|(bytes, backwards)| Self { bytes, backwards })
    }

    fn get(self, distance: usize) -> Option<u8> {
        let index = if self.backwards {
            self.bytes.len().checked_sub(distance + 1)?
        } else {
            distance
        };
        self.bytes.get(index).copied()
    }

    /// The bytes between two distances, in reading order.
    fn between(self, near: usize, far: usize) -> &'a [u8] {
        let length = self.bytes.len();
        let (near, far) = (near.min(length), far.min(length));
        if self.backwards {
            &self.bytes[length - far..length - near]
        } else {
            &self.bytes[near..far]
        }
    }
}

impl Comparison<'_> {
    /// The copy that has the secret's byte `in_secret` at `in_text`, if it is written as the secret is.
    pub(super) fn verbatim(
        &mut self,
        in_secret: usize,
        in_text: usize,
    ) -> Result<Option<Span>, OutOfSteps> {
        let Some(start) = in_text.checked_sub(in_secret) else {
            return Ok(None);
        };
        let pairs = self.secret.iter().zip(&self.text[start..]);
        let alike = pairs
            .take_while(|(ours, theirs)| self.is_alike(**ours, **theirs))
            .count();
        self.spend(alike + 1)?;
        Ok((alike == self.secret.len()).then_some(start..start + alike))
    }

    /// As [`Self::verbatim`], with any punctuation. The span may end inside a character.
    pub(super) fn escaped(
        &mut self,
        in_secret: usize,
        in_text: usize,
    ) -> Result<Option<Span>, OutOfSteps> {
        let [secret_before, secret_after] = Outward::both(self.secret, in_secret);
        let [text_before, text_after] = Outward::both(self.text, in_text);
        let Some(after) = self.follow(secret_after, text_after)? else {
            return Ok(None);
        };
        let before = self.follow(secret_before, text_before)?;
        Ok(before.map(|before| in_text - before..in_text + after))
    }

    /// How many bytes of `text` stand for all of `secret`. In doubt, the most within a word.
    fn follow(&mut self, secret: Outward, text: Outward) -> Result<Option<usize>, OutOfSteps> {
        // An escape has letters and digits of its own, so the next one may be in several places.
        let (mut ends, mut next_ends) = (vec![0], Vec::new());
        let mut gap_start = 0;
        for (distance, wanted) in
            (0..).map_while(|distance| Some((distance, secret.get(distance)?)))
        {
            if !wanted.is_ascii_alphanumeric() {
                continue;
            }
            let gap = secret.between(gap_start, distance);
            for &end in &ends {
                self.cross(gap, wanted, text, end, &mut next_ends)?;
            }
            if next_ends.is_empty() {
                return Ok(None);
            }
            next_ends.sort_unstable();
            next_ends.dedup();
            std::mem::swap(&mut ends, &mut next_ends);
            next_ends.clear();
            gap_start = distance + 1;
        }
        let edge = secret.between(gap_start, usize::MAX);
        let is_in_same_word = |end: &&usize| {
            !text
                .between(ends[0], **end)
                .iter()
                .any(u8::is_ascii_whitespace)
        };
        let ends = ends.iter().take_while(is_in_same_word);
        Ok(ends.filter_map(|&end| self.edge(edge, text, end)).max())
    }

    /// Adds the ends of each `wanted` that follows `from` with something like `gap` before it.
    fn cross(
        &mut self,
        gap: &[u8],
        wanted: u8,
        text: Outward,
        from: usize,
        ends: &mut Vec<usize>,
    ) -> Result<(), OutOfSteps> {
        let is_wanted = |at: usize| text.get(at).is_some_and(|byte| self.is_alike(wanted, byte));
        let looked_at = if gap.is_empty() {
            let is_added = |at: &usize| {
                text.get(*at)
                    .is_some_and(|byte| !byte.is_ascii_alphanumeric())
            };
            let most = if self.tolerance.any_gaps {
                LONGEST_FOLD
            } else {
                0
            };
            let added = (from..from + most).take_while(is_added).count();
            ends.extend(is_wanted(from + added).then_some(from + added + 1));
            added
        } else {
            let has_space = gap.iter().any(u8::is_ascii_whitespace);
            let longest = gap.len() * LONGEST_ESCAPE + if has_space { LONGEST_FOLD } else { 0 };
            let longest = longest.min(text.bytes.len() - from);
            let shortest = usize::from(!self.tolerance.any_gaps);
            let mut looked_at = longest;
            for at in (from + shortest..=from + longest).filter(|&at| is_wanted(at)) {
                looked_at += at - from;
                let is_gap =
                    self.tolerance.any_escapes || is_punctuation_or_escapes(text.between(from, at));
                ends.extend(is_gap.then_some(at + 1));
            }
            looked_at
        };
        self.spend(looked_at + 1)
    }

    /// Where the punctuation at one end of the secret ends in `text`. No letter follows to show
    /// where an escape stops, so all is taken that could be one.
    fn edge(&self, edge: &[u8], text: Outward, from: usize) -> Option<usize> {
        if text.between(from, from + edge.len()) == edge {
            return Some(from + edge.len());
        }
        let is_joined = |at: &usize| {
            text.get(*at)
                .is_some_and(|byte| !SEPARATORS.contains(&byte))
        };
        let longest = (from..from + edge.len() * LONGEST_ESCAPE)
            .take_while(is_joined)
            .count();
        let opens_escape = |end: &usize| !text.between(from, *end)[0].is_ascii_alphanumeric();
        let end = (from + 1..=from + longest).rev().find(opens_escape);
        end.or(self.tolerance.any_gaps.then_some(from))
    }

    fn is_alike(&self, ours: u8, theirs: u8) -> bool {
        ours == theirs || (self.tolerance.any_case && ours.eq_ignore_ascii_case(&theirs))
    }

    fn spend(&mut self, steps: usize) -> Result<(), OutOfSteps> {
        *self.steps_left = self.steps_left.checked_sub(steps).ok_or(OutOfSteps)?;
        Ok(())
    }
}

/// Whether each letter or digit in `gap` follows a sign that can open an escape, as in `%27`.
fn is_punctuation_or_escapes(gap: &[u8]) -> bool {
    let mut parts = gap.split(|byte| SEPARATORS.contains(byte));
    parts.all(|part| !part.first().is_some_and(u8::is_ascii_alphanumeric))
}
