//! Hashes of marked values. Providers leave them unmarked, and a password can be guessed from its hash.

use std::sync::OnceLock;

use foldhash::HashSet;
use sha2::Digest;

use super::{Span, encodings};

/// The lengths in bytes of MD5, SHA-1, SHA-256 and SHA-512.
const LENGTHS: [usize; 4] = [16, 20, 32, 64];

/// The hashes of a set of texts. Each kind is worked out when something of its length is first seen.
#[derive(Default)]
pub(super) struct Digests {
    texts: Vec<String>,
    by_length: [OnceLock<HashSet<Vec<u8>>>; LENGTHS.len()],
}

impl Digests {
    pub(super) fn new(texts: Vec<String>) -> Self {
        Self {
            texts,
            ..Self::default()
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    /// Adds the hashes, in hex or base64, within the base64 `run` of `text`.
    pub(super) fn find(&self, text: &str, run: &Span, found: &mut Vec<Span>) {
        if self.is_empty() || run.len() < 22 {
            return;
        }
        let digits = &text[run.clone()];
        if digits.len() <= 88
            && encodings::base64_bytes(digits).is_some_and(|bytes| self.contains(&bytes))
        {
            found.push(run.clone());
        }
        let mut start = run.start;
        for part in digits.as_bytes().split(|byte| !byte.is_ascii_hexdigit()) {
            if LENGTHS.iter().any(|length| length * 2 == part.len()) {
                let pairs = (start..start + part.len()).step_by(2);
                let bytes: Vec<u8> = pairs
                    .filter_map(|at| u8::from_str_radix(&text[at..at + 2], 16).ok())
                    .collect();
                found.extend(self.contains(&bytes).then_some(start..start + part.len()));
            }
            start += part.len() + 1;
        }
    }

    fn contains(&self, hash: &[u8]) -> bool {
        let Some(kind) = LENGTHS.iter().position(|length| *length == hash.len()) else {
            return false;
        };
        let digest = |text: &String| match kind {
            0 => md5::Md5::digest(text).to_vec(),
            1 => sha1::Sha1::digest(text).to_vec(),
            2 => sha2::Sha256::digest(text).to_vec(),
            _ => sha2::Sha512::digest(text).to_vec(),
        };
        self.by_length[kind]
            .get_or_init(|| self.texts.iter().map(digest).collect())
            .contains(hash)
    }
}
