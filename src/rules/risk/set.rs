//! The risk entries in force: those of `risks/`, plus a team's own, less those switched off.

use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;

use super::RiskRule;
use crate::rules::Glob;
use crate::rules::set::Packed;

static CATALOGUE: &[Packed] = include!(concat!(env!("OUT_DIR"), "/risks.rs"));

static UNPACKED: LazyLock<Vec<OnceLock<Arc<RiskRule>>>> =
    LazyLock::new(|| CATALOGUE.iter().map(|_| OnceLock::new()).collect());

fn unpack(packed: &Packed) -> RiskRule {
    serde_json::from_str(packed.spec)
        .unwrap_or_else(|error| panic!("the built-in entry {} is broken: {error}", packed.id))
}

/// The risk entries in force.
#[derive(Debug)]
pub(crate) struct RiskRules {
    pub(in crate::rules) own: Vec<Arc<RiskRule>>,
    /// Indexes into the catalogue.
    built_in: Vec<usize>,
    /// The ids of the entries that `disable` named.
    disabled: Vec<String>,
    by_type: Mutex<HashMap<String, Arc<[Arc<RiskRule>]>>>,
}

impl Default for RiskRules {
    fn default() -> Self {
        Self {
            own: Vec::new(),
            built_in: (0..CATALOGUE.len()).collect(),
            disabled: Vec::new(),
            by_type: Mutex::default(),
        }
    }
}

impl RiskRules {
    pub(in crate::rules) fn ids(&self) -> impl Iterator<Item = &str> {
        let own = self.own.iter().map(|rule| rule.id.as_str());
        own.chain(self.built_in.iter().map(|&index| CATALOGUE[index].id))
    }

    /// Drops the entries that `disable` names in full, and the built-in ones that a team replaced.
    /// A pattern such as `aws/*` is meant for noise, and must not silence a warning by accident.
    pub(in crate::rules) fn switch_off(&mut self, disable: &[Glob]) {
        let is_named = |id: &str| disable.iter().any(|glob| glob.literal() == Some(id));
        self.disabled = self
            .ids()
            .filter(|id| is_named(id))
            .map(str::to_owned)
            .collect();
        self.built_in.retain(|&index| {
            let id = CATALOGUE[index].id;
            !is_named(id) && self.own.iter().all(|rule| rule.id != id)
        });
        self.own.retain(|rule| !is_named(&rule.id));
    }

    /// The entries that came from files.
    pub(crate) fn own(&self) -> &[Arc<RiskRule>] {
        &self.own
    }

    /// The ids of the entries that `disable` switched off.
    pub(crate) fn disabled(&self) -> &[String] {
        &self.disabled
    }

    /// The ids of the entries from files that can call a change harmless, or replace a built-in one.
    pub(crate) fn lenient(&self) -> impl Iterator<Item = &str> {
        let lenient = self.own.iter().filter(|rule| {
            rule.risk.holds_no_data
                || !(rule.risk.unless.is_empty() && rule.risk.abandoned_when.is_empty())
                || CATALOGUE.iter().any(|packed| packed.id == rule.id)
        });
        lenient.map(|rule| rule.id.as_str())
    }

    /// Every entry, with its examples.
    pub(crate) fn all(&self) -> Vec<Arc<RiskRule>> {
        let built_in = self.built_in.iter().map(|&index| {
            let packed = &CATALOGUE[index];
            let mut rule = unpack(packed);
            rule.risk.examples = serde_json::from_str(packed.examples)
                .unwrap_or_else(|error| panic!("the examples of {} are broken: {error}", rule.id));
            Arc::new(rule)
        });
        self.own.iter().cloned().chain(built_in).collect()
    }

    /// The entries for one type, a team's own first. Only these are parsed.
    pub(crate) fn for_type(&self, resource_type: &str) -> Arc<[Arc<RiskRule>]> {
        let by_type = || self.by_type.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rules) = by_type().get(resource_type) {
            return Arc::clone(rules);
        }
        let built_in = self
            .built_in
            .iter()
            .filter(|&&index| CATALOGUE[index].may_cover(resource_type))
            .map(|&index| UNPACKED[index].get_or_init(|| Arc::new(unpack(&CATALOGUE[index]))));
        let rules: Arc<[_]> = (self.own.iter().chain(built_in))
            .filter(|rule| rule.covers_type(resource_type))
            .cloned()
            .collect();
        by_type().insert(resource_type.to_owned(), Arc::clone(&rules));
        rules
    }
}
