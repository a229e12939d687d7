//! Where a value comes from.

use std::rc::Rc;

/// How far the clock of the last apply may have been ahead of the plan's, in seconds.
const CLOCK_SKEW: i64 = 3600;

/// What a value depends on that the plan does not know: other changes, the clock, unseen source.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// Sorted indexes into `Plan::changes`.
    changes: Option<Rc<[usize]>>,
    /// `timestamp()` or `uuid()` went into it.
    pub(crate) impure: bool,
    /// `plantimestamp()` went into it.
    pub(crate) plan_time: bool,
    /// The most that `timeadd` moved the present, in seconds.
    pub(crate) shift: Option<i64>,
    /// Where the clock went into it, when the plan was made, in seconds since 1970.
    pub(super) planned_at: Option<i64>,
    /// It passed an expression of which the plan shows only the references.
    pub(crate) outlined: bool,
    /// It passed a local value that the plan does not show, so more changes may feed it.
    pub(crate) hidden: bool,
    /// It passed source that may not be what was planned.
    pub(crate) doubtful: bool,
    /// Evaluation gave up on the way, so more changes may feed it.
    pub(crate) cut_short: bool,
    /// It passed an object, a variable or an output that the plan marks as sensitive, in whole or part.
    pub(super) sensitive: bool,
}

impl Origin {
    /// The origin that `mark` makes of an empty one.
    pub(super) fn marked(mark: impl FnOnce(&mut Self)) -> Self {
        let mut origin = Self::default();
        mark(&mut origin);
        origin
    }

    pub(crate) fn changes_of(mut changes: Vec<usize>) -> Self {
        changes.sort_unstable();
        changes.dedup();
        Self {
            changes: (!changes.is_empty()).then(|| changes.into()),
            ..Self::default()
        }
    }

    /// The changes whose unknown values went into it, as indexes into `Plan::changes`.
    pub(crate) fn changes(&self) -> &[usize] {
        self.changes.as_deref().unwrap_or_default()
    }

    /// Whether Terraform could not know the value while planning.
    pub(crate) fn is_pending(&self) -> bool {
        self.impure || self.changes.is_some()
    }

    /// The latest time that an earlier run of the expression can have given, in seconds since 1970.
    pub(super) fn latest_time(&self) -> Option<i64> {
        Some(
            self.planned_at?
                .saturating_add(self.shift.unwrap_or(0))
                .saturating_add(CLOCK_SKEW),
        )
    }

    pub(crate) fn and(&self, other: &Self) -> Self {
        Self::all([self, other])
    }

    pub(crate) fn all<'a>(origins: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        let mut lists: Vec<&Rc<[usize]>> = Vec::new();
        for origin in origins {
            all.impure |= origin.impure;
            all.plan_time |= origin.plan_time;
            all.shift = all.shift.max(origin.shift);
            all.planned_at = all.planned_at.or(origin.planned_at);
            all.sensitive |= origin.sensitive;
            all.outlined |= origin.outlined;
            all.hidden |= origin.hidden;
            all.doubtful |= origin.doubtful;
            all.cut_short |= origin.cut_short;
            lists.extend(&origin.changes);
        }
        // The elements of a collection often share one list.
        lists.sort_unstable_by_key(|list| list.as_ptr());
        lists.dedup_by_key(|list| list.as_ptr());
        all.changes = match lists[..] {
            [] => None,
            [only] => Some(only.clone()),
            _ => {
                Self::changes_of(lists.iter().flat_map(|list| list.iter().copied()).collect())
                    .changes
            }
        };
        all
    }
}
