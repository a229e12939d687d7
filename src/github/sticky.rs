//! The text of our comments: a hidden marker, hidden memory, perhaps a banner, then the review.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::names::{Key, Sha};
use super::seal::Sealed;
use crate::gate;
use crate::render::banner::struck_out;
use crate::report::Report;

const PREFIX: &str = "<!-- plansift";
const MEMORY: &str = "<!-- plansift-memory ";
const REVIEW: &str = "<!-- plansift-review -->";
const END: &str = " -->";
/// The most that the memory takes from the review.
const MAX_MEMORY: usize = 20_000;
/// How many fingerprints of earlier plans are remembered.
const MAX_PAST: usize = 20;
/// Kept free, so that a banner can be added to any comment later.
const BANNER_ROOM: usize = 2_500;

/// Whether a comment has the form of ours, whoever wrote it.
pub(super) fn is_marked(body: &str) -> bool {
    body.starts_with(PREFIX)
}

/// What one run leaves for the next. Any writer can edit it, so a set of digests counts only for
/// the fingerprint that it hashes to, `sealed` only under its seal, and the rest opens nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Memory {
    pub(super) commit: Option<Sha>,
    /// The fingerprint that the review shows, if it has blockers.
    pub(super) fingerprint: Option<String>,
    /// The run whose job failed because of the gate.
    pub(super) failed_run: Option<u64>,
    /// The blockers of the review, then those of earlier approved reviews, newest first.
    pub(super) sets: Vec<Vec<String>>,
    /// The real changes of this push and of the one before.
    pub(super) keys: Option<Vec<String>>,
    pub(super) previous_keys: Option<Vec<String>>,
    /// The fingerprints that earlier reviews showed, newest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) past: Vec<String>,
    #[serde(skip_serializing_if = "Sealed::is_empty")]
    pub(super) sealed: Sealed,
}

impl Memory {
    /// With the blockers of `report`. An earlier set is kept only if its fingerprint is `approved`.
    pub(super) fn with_blockers(
        self,
        report: &Report,
        old: Self,
        approved: &HashSet<String>,
    ) -> Self {
        let fingerprint = &report.gate.fingerprint;
        let current = Some(gate::digests(report))
            .filter(|digests| report.gate.approvable && !digests.is_empty());
        let earlier = old
            .verified_sets()
            .filter(|(it, _)| approved.contains(it) && it != fingerprint);
        let past = old
            .fingerprint
            .iter()
            .chain(&old.past)
            .filter(|it| *it != fingerprint);
        Self {
            fingerprint: current.as_ref().map(|_| fingerprint.clone()),
            sets: current
                .into_iter()
                .chain(earlier.map(|(_, set)| set.clone()))
                .collect(),
            past: past.take(MAX_PAST).cloned().collect(),
            ..self
        }
    }

    /// Each set with the fingerprint that it really has.
    pub(super) fn verified_sets(&self) -> impl Iterator<Item = (String, &Vec<String>)> {
        self.sets.iter().map(|set| (gate::fingerprint(set), set))
    }

    /// Forgets what does not fit. A forgotten set costs one more approval, and never opens the gate.
    pub(super) fn fit(mut self) -> Self {
        // A large record leaves less for the rest, so that the review keeps a third of the comment.
        let mut room = MAX_MEMORY.min((2 * MAX_MEMORY).saturating_sub(self.sealed.reviewed.len()));
        let mut fits = |list: &Vec<String>| {
            let size = list
                .iter()
                .map(|item| item.len() + "\"\",".len())
                .sum::<usize>()
                + "[],".len();
            room.checked_sub(size)
                .inspect(|left| room = *left)
                .is_some()
        };
        self.sets.retain(&mut fits);
        self.keys = self.keys.filter(&mut fits);
        self.previous_keys = self.previous_keys.filter(&mut fits);
        self
    }
}

/// The one comment of a key.
#[derive(Clone, Debug)]
pub(super) struct Sticky {
    key_id: String,
    pub(super) memory: Memory,
    pub(super) review: String,
}

impl Sticky {
    pub(super) fn new(key: &Key, memory: Memory) -> Self {
        Self {
            key_id: key.id(),
            memory,
            review: String::new(),
        }
    }

    /// A damaged memory is an empty one.
    pub(super) fn parse(body: &str) -> Option<Self> {
        let (key_id, rest) = body
            .strip_prefix(PREFIX)?
            .strip_prefix(':')?
            .split_once(END)?;
        let memory = rest
            .trim_start()
            .strip_prefix(MEMORY)
            .and_then(|rest| rest.split_once(END));
        let rest = memory.map_or(rest, |(_, rest)| rest);
        Some(Self {
            key_id: key_id.to_owned(),
            memory: memory
                .and_then(|(json, _)| serde_json::from_str(json).ok())
                .unwrap_or_default(),
            review: rest
                .split_once(&format!("\n{REVIEW}"))
                .map_or(rest, |(_, review)| review)
                .trim_start()
                .to_owned(),
        })
    }

    pub(super) fn is_for(&self, key: &Key) -> bool {
        self.key_id == key.id()
    }

    /// How many of `limit` bytes are left for the review.
    pub(super) fn room(&self, limit: usize) -> usize {
        limit.saturating_sub(self.head().len() + REVIEW.len() + BANNER_ROOM)
    }

    pub(super) fn body(&self) -> String {
        format!("{}{REVIEW}\n\n{}", self.head(), self.review)
    }

    /// With news that overrules the review, whose own headline is struck out.
    pub(super) fn body_under(&self, banner: &str) -> String {
        let review = struck_out(&self.review);
        format!("{}\n{banner}\n\n{REVIEW}\n\n{review}", self.head())
    }

    fn head(&self) -> String {
        let memory = serde_json::to_string(&self.memory)
            .unwrap_or_default()
            .replace('>', "\\u003e");
        format!("{PREFIX}:{}{END}\n{MEMORY}{memory}{END}\n", self.key_id)
    }
}

/// Our answer to one command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reply {
    /// The id of the command's comment.
    pub(super) to: u64,
    /// We said that it does not count, so no later plan may count it.
    pub(super) refuses: bool,
}

impl Reply {
    pub(super) fn parse(body: &str) -> Option<Self> {
        let (kind, to) = body
            .strip_prefix(PREFIX)?
            .split_once(END)?
            .0
            .split_once(' ')?;
        let refuses = kind == "-refusal";
        (refuses || kind == "-reply").then_some(Self {
            to: to.parse().ok()?,
            refuses,
        })
    }

    pub(super) fn body(self, text: &str) -> String {
        format!(
            "{PREFIX}-{} {}{END}\n\n{text}\n",
            if self.refuses { "refusal" } else { "reply" },
            self.to
        )
    }
}
