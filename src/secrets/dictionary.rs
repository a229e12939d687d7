//! The plan's secrets, and the search for their copies.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::BitOr;

use super::anchors::{self, Anchors};
use super::copies::{Comparison, OutOfSteps, Tolerance};
use super::{Span, looks};

/// With fewer ASCII letters and digits than this, they alone would match ordinary text.
const FEWEST_LETTERS: usize = 4;

/// With this many, they are a copy even when the punctuation is gone.
const TELLING_LETTERS: usize = 8;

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
    tolerance: Tolerance,
    /// See [`alphabet`].
    alphabet: u64,
    /// Its longest words in lower case. Every copy has them, since escapes leave letters alone.
    words: Vec<Vec<u8>>,
}

/// How many words of a secret are looked for before it is compared, and in how long a text.
const WORDS_CHECKED: usize = 4;
const LONGEST_CHECKED: usize = 4096;

/// The ASCII letters and digits of a text, in lower case.
fn letters_of(text: &[u8]) -> Vec<u8> {
    let mut letters = text.to_ascii_lowercase();
    letters.retain(u8::is_ascii_alphanumeric);
    letters
}

/// One bit for each letter and digit in `text`, whatever its case. Other bytes set some of them too.
fn alphabet(text: &[u8]) -> u64 {
    let bit = |byte: &u8| 1 << (byte.to_ascii_lowercase() % 64);
    text.iter().map(bit).fold(0, BitOr::bitor)
}

impl AnchoredSecret {
    /// A quick test that any text with a copy passes. Most anchors turn up in ordinary text too.
    fn may_be_in(
        &self,
        letters: &LazyCell<Vec<u8>, impl FnOnce() -> Vec<u8>>,
        their_alphabet: u64,
    ) -> bool {
        let has = |word: &Vec<u8>| memchr::memmem::find(letters, word).is_some();
        self.alphabet & !their_alphabet == 0
            && (letters.len() > LONGEST_CHECKED || self.words.iter().all(has))
    }
}

/// Finds any of a set of secrets in a text.
#[derive(Default)]
pub(super) struct Dictionary {
    /// Those that are known by their ASCII letters and digits, which most are.
    by_letters: Anchors<AnchoredSecret>,
    /// Those that are mostly punctuation, or in another alphabet. They must stand as they are.
    by_bytes: Anchors<AnchoredSecret>,
}

impl Dictionary {
    pub(super) fn new(secrets: &BTreeMap<String, Reach>) -> Self {
        let mut dictionary = Self {
            by_letters: Anchors::with_capacity(secrets.len()),
            by_bytes: Anchors::with_capacity(secrets.len()),
        };
        for (text, &reach) in secrets {
            let letters = text.bytes().filter(u8::is_ascii_alphanumeric).count();
            let foreign = text.chars().filter(|c| !c.is_ascii()).count();
            let words = words(text.as_bytes());
            let secret = |offset| AnchoredSecret {
                alphabet: alphabet(&letters_of(text.as_bytes())),
                words: words
                    .iter()
                    .take(WORDS_CHECKED)
                    .map(|it| letters_of(it.1))
                    .collect(),
                text: text.clone(),
                offset,
                reach,
                tolerance: Tolerance {
                    any_case: reach == Reach::Anywhere,
                    any_gaps: reach == Reach::Anywhere && letters >= TELLING_LETTERS,
                    any_escapes: reach == Reach::Anywhere
                        && looks::is_generated(text)
                        && !looks::is_location(text),
                },
            };
            if letters >= FEWEST_LETTERS.max(foreign) {
                let anchors = words.iter().copied().flat_map(pieces);
                dictionary.by_letters.insert(anchors, secret);
            } else {
                dictionary
                    .by_bytes
                    .insert(pieces((0, text.as_bytes())), secret);
            }
        }
        dictionary
    }

    pub(super) fn is_empty(&self) -> bool {
        self.by_letters.is_empty() && self.by_bytes.is_empty()
    }

    /// Adds the copies in `text` of the secrets that reach at least as far as `least`.
    pub(super) fn find(&self, text: &str, least: Reach, found: &mut Vec<Span>) {
        let mut steps_left = text.len().saturating_mul(256).max(1 << 20);
        let its_alphabet = LazyCell::new(|| alphabet(text.as_bytes()));
        let its_letters = LazyCell::new(|| letters_of(text.as_bytes()));
        let mut compare = |secret: &AnchoredSecret,
                           at: usize,
                           may_be_escaped: bool|
         -> Result<(), OutOfSteps> {
            if secret.reach < least || !secret.may_be_in(&its_letters, *its_alphabet) {
                return Ok(());
            }
            let mut comparison = Comparison {
                secret: secret.text.as_bytes(),
                text: text.as_bytes(),
                tolerance: secret.tolerance,
                steps_left: &mut steps_left,
            };
            let copy = match comparison.verbatim(secret.offset, at)? {
                None if may_be_escaped => comparison.escaped(secret.offset, at)?,
                copy => copy,
            };
            let copy = copy.map(|span| {
                text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end)
            });
            found.extend(
                copy.filter(|span| secret.reach == Reach::Anywhere || is_whole_word(text, span)),
            );
            Ok(())
        };
        let bytes = || text.bytes().enumerate();
        let letters = bytes().filter(|(_, byte)| byte.is_ascii_alphanumeric());
        let searched = self
            .by_letters
            .find(letters, |secret, at| compare(secret, at, true))
            .and_then(|()| {
                self.by_bytes
                    .find(bytes(), |secret, at| compare(secret, at, false))
            });
        // Text that repeats itself can match an anchor at every byte. It is hidden whole instead.
        if searched.is_err() {
            found.push(0..text.len());
        }
    }
}

/// The runs of ASCII letters and digits in `text` with their offsets, the longest first.
fn words(text: &[u8]) -> Vec<(usize, &[u8])> {
    let (mut words, mut offset) = (Vec::new(), 0);
    for word in text.split(|byte| !byte.is_ascii_alphanumeric()) {
        words.extend((!word.is_empty()).then_some((offset, word)));
        offset += word.len() + 1;
    }
    words.sort_by_key(|(_, word)| Reverse(word.len()));
    words
}

/// The pieces of a word that could be its anchor, from its end to its start.
fn pieces((offset, word): (usize, &[u8])) -> impl Iterator<Item = (usize, &[u8])> {
    let windows = word
        .windows(word.len().clamp(1, anchors::LONGEST))
        .enumerate();
    windows
        .rev()
        .map(move |(start, piece)| (offset + start, piece))
}

pub(super) fn is_whole_word(text: &str, span: &Span) -> bool {
    !text[..span.start].ends_with(char::is_alphanumeric)
        && !text[span.end..].starts_with(char::is_alphanumeric)
}
