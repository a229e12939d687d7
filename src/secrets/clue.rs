//! How far the copies of a secret are sought. Seeking `true` or `production` everywhere would blank the report.

use super::dictionary::Reach;
use super::looks;

/// Why a value is taken for a secret.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Clue {
    /// It is marked, and its name means a secret too.
    MarkAndName,
    Mark,
    /// It lies in a marked map or list, as user names and regions do too.
    MarkAbove,
    /// Its name or its form, without a mark.
    Name,
    /// A name that may mean a secret, or a place opposite one.
    Suspicion,
}

impl Clue {
    /// `None` for a value that is hidden only where it stands.
    pub(super) fn reach(self, text: &str) -> Option<Reach> {
        let is_number = text.bytes().all(|b| b.is_ascii_digit());
        let shortest = if self == Self::MarkAndName && !is_number {
            4
        } else {
            6
        };
        if text.len() < shortest || looks::is_common(text) {
            return None;
        }
        let is_distinct = match self {
            Self::MarkAndName => !looks::is_word(text),
            Self::Mark | Self::MarkAbove => !looks::is_ordinary(text),
            Self::Name => !looks::is_name(text),
            Self::Suspicion => looks::is_random(text),
        };
        let is_like_a_setting = text.len() < 12 || text.contains(|c: char| c.is_ascii_digit());
        match self {
            _ if is_distinct && text.len() >= 8 => Some(Reach::Anywhere),
            Self::MarkAndName => Some(Reach::Keys),
            Self::Mark if !looks::is_word(text) => Some(Reach::Keys),
            Self::MarkAbove if !is_distinct && is_like_a_setting => None,
            _ => Some(Reach::Values),
        }
    }
}
