//! The instances of modules, each with its source and its outline in the plan.

use foldhash::HashMap;

use crate::plan::{ModuleConfig, ModuleStep, Plan, module_steps};
use crate::source::{Called, Source};

/// An index into [`Modules`].
pub(super) type ModuleId = usize;

pub(super) const ROOT: ModuleId = 0;

/// One instance of a module.
pub(super) struct ModuleInstance<'a> {
    pub(super) steps: Vec<ModuleStep>,
    pub(super) parent: Option<ModuleId>,
    pub(super) config: Option<&'a ModuleConfig>,
    pub(super) called: Option<&'a Called>,
}

/// The module instances met so far.
pub(super) struct Modules<'a> {
    source: Option<&'a Source>,
    instances: Vec<ModuleInstance<'a>>,
    children: HashMap<(ModuleId, ModuleStep), ModuleId>,
}

impl<'a> Modules<'a> {
    pub(super) fn new(plan: &'a Plan, source: Option<&'a Source>) -> Self {
        let root = ModuleInstance {
            steps: Vec::new(),
            parent: None,
            config: plan
                .configuration
                .as_ref()
                .map(|configuration| &configuration.root_module),
            called: source.and_then(|source| source.modules.get([].as_slice())),
        };
        Self {
            source,
            instances: vec![root],
            children: HashMap::default(),
        }
    }

    pub(super) fn get(&self, id: ModuleId) -> &ModuleInstance<'a> {
        &self.instances[id]
    }

    pub(super) fn child(&mut self, parent: ModuleId, step: ModuleStep) -> ModuleId {
        *self
            .children
            .entry((parent, step))
            .or_insert_with_key(|(_, step)| {
                let outer = &self.instances[parent];
                let steps = [outer.steps.as_slice(), std::slice::from_ref(step)].concat();
                let calls: Vec<_> = steps.iter().map(|step| step.name.clone()).collect();
                let config = outer
                    .config
                    .and_then(|config| Some(&config.module_calls.get(step.name.as_str())?.module));
                let called = self.source.and_then(|source| source.modules.get(&calls));
                self.instances.push(ModuleInstance {
                    steps,
                    parent: Some(parent),
                    config,
                    called,
                });
                self.instances.len() - 1
            })
    }

    /// The instance at an address such as `module.site["a"]`.
    pub(super) fn at(&mut self, address: &str) -> Option<ModuleId> {
        Some(
            module_steps(address)?
                .into_iter()
                .fold(ROOT, |parent, step| self.child(parent, step)),
        )
    }
}
