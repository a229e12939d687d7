//! Which modules are the team's own code.

use super::{Address, Configuration, ModuleStep, module_steps};

/// Directories that hold copies of other people's modules.
const COPIES: [&str; 4] = ["vendor", "third_party", "third-party", ".terraform"];

/// Whether a module's `source` names code that is kept elsewhere, so that an edit to it would not last.
fn is_foreign(source: &str) -> bool {
    let is_local = source.starts_with("./") || source.starts_with("../");
    !source.is_empty() && (!is_local || source.split('/').any(|part| COPIES.contains(&part)))
}

impl Configuration {
    /// The calls that lead to the outermost module around `address` that the team does not own.
    pub(crate) fn foreign_call(&self, address: &Address) -> Option<Vec<ModuleStep>> {
        let (mut steps, mut module) = (module_steps(&address.module)?, &self.root_module);
        for depth in 0..steps.len() {
            let call = module.module_calls.get(steps[depth].name.as_str())?;
            if is_foreign(&call.source) {
                steps.truncate(depth + 1);
                return Some(steps);
            }
            module = &call.module;
        }
        None
    }
}
