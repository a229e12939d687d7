//! Addresses without their secrets.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::plan::Plan;
use crate::secrets::{HIDDEN, HIDDEN_START, Secrets};

/// What to show for each address that holds a secret. Two addresses never share one.
pub(super) struct Addresses<'a>(HashMap<&'a str, String>);

impl<'a> Addresses<'a> {
    pub(super) fn of(plan: &'a Plan, secrets: &Secrets) -> Self {
        let changes = plan
            .changes
            .iter()
            .chain(&plan.drift)
            .chain(plan.deferred.iter().map(|(_, change)| change));
        let all: Vec<&str> = changes
            .flat_map(|change| [Some(&change.address.text), change.previous_address.as_ref()])
            .flatten()
            .chain(
                plan.invocations
                    .iter()
                    .map(|invocation| &invocation.address),
            )
            .chain(plan.failed_checks.iter().map(|check| &check.address))
            .chain(plan.outputs.iter().map(|output| &output.name))
            .map(String::as_str)
            .collect();
        let scrubbed = all
            .par_iter()
            .map(|&address| (address, secrets.scrub_address(address)));
        let scrubbed: Vec<_> = scrubbed
            .filter(|(address, clean)| address != clean)
            .collect();

        let mut taken: HashSet<String> = all
            .iter()
            .filter(|address| address.contains(HIDDEN_START))
            .map(|&a| a.to_owned())
            .collect();
        let (mut shown, mut counts) = (HashMap::default(), HashMap::default());
        for (address, clean) in scrubbed {
            shown.entry(address).or_insert_with(|| {
                let count = counts.entry(clean.to_string()).or_insert(1_usize);
                let mut name = clean.to_string();
                while !taken.insert(name.clone()) {
                    *count += 1;
                    name = clean.replacen(HIDDEN, &format!("(sensitive {count})"), 1);
                }
                name
            });
        }
        Self(shown)
    }

    pub(super) fn shown(&self, address: &str) -> String {
        self.0
            .get(address)
            .map_or(address, String::as_str)
            .to_owned()
    }
}
