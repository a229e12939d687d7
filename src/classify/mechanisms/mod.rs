//! The mechanisms that rules choose from, one file for each family.

mod duplicate;
pub(super) mod exact;
mod linked;
mod regrouped;
mod rotating;
pub(super) mod sensitivity;
mod server;
mod site;
mod spelling;

pub(super) use site::Site;

use super::Confidence;
use crate::rules::{Builtin, Clause, Mechanism};
use crate::sameness::is_timestamp;

/// Whether the clause's mechanism accounts for the whole of the difference at `site`.
pub(super) fn explains(clause: &Clause, site: &Site<'_>) -> bool {
    match &clause.mechanism {
        Mechanism::Recomputed => site.is_computed(),
        Mechanism::Differences(listed) => exact::explains(listed, site),
        Mechanism::Terraform(Builtin::PlanTimestamp) => is_plan_time(site),
        Mechanism::Yields(_) | Mechanism::Terraform(_) => false,
        _ if site.after().has_unknown() => false,
        Mechanism::Same {
            kind,
            rewrites,
            implied,
        } => spelling::same(*kind, rewrites, implied, site),
        Mechanism::Synonyms(groups) => spelling::synonyms(groups, site),
        Mechanism::Regrouped(fields) => regrouped::explains(fields, site),
        Mechanism::AlreadyIn(other) => duplicate::explains(other, site),
        Mechanism::Alias(alias) => linked::alias(alias, site),
        Mechanism::ReadBackFrom(from) => {
            (clause.only.after.is_some() || site.is_left_unset()) && linked::read_back(from, site)
        }
        Mechanism::ServerDefault(shape) => server::default(shape, site),
        Mechanism::ServerOwned(shape) => server::owned(shape, site),
        Mechanism::ServerExtends(shape) => server::extends(shape, site),
        Mechanism::RotatesWith(issuers) => rotating::explains(issuers, site),
        Mechanism::Inert => true,
    }
}

/// The plan's `timestamp` is exactly what `plantimestamp()` returned.
fn is_plan_time(site: &Site<'_>) -> bool {
    site.after()
        .as_str()
        .is_some_and(|time| Some(time) == site.index.plan.timestamp.as_deref())
        && site.before().as_str().is_some_and(is_timestamp)
}

/// Whether an edit could give the same diff, so that it is noise only if it is in every plan.
pub(super) fn is_perpetual(mechanism: &Mechanism) -> bool {
    matches!(
        mechanism,
        Mechanism::ServerOwned(_)
            | Mechanism::ServerExtends(_)
            | Mechanism::RotatesWith(_)
            | Mechanism::Terraform(Builtin::PlanTimestamp)
    )
}

pub(super) fn confidence(mechanism: &Mechanism) -> Confidence {
    match mechanism {
        Mechanism::Same { .. }
        | Mechanism::Synonyms(_)
        | Mechanism::Regrouped(_)
        | Mechanism::AlreadyIn(_)
        | Mechanism::Alias(_)
        | Mechanism::Terraform(
            Builtin::SensitivityMark
            | Builtin::CheckRead
            | Builtin::EphemeralOpen
            | Builtin::LostOnRunner,
        ) => Confidence::Proven,
        _ => Confidence::Inferred,
    }
}
