//! What the report holds, and what it must not.

mod differences;
mod fixes;
mod identity;
mod planted;
mod read;
mod secrets;

use serde_json::Value;

use crate::support::Workspace;

/// The report's entry for the one root of `plan`.
fn root(plan: &Value, rules: &str, arguments: &[&str]) -> Value {
    let workspace = Workspace::new();
    workspace.write("plan.json", plan.to_string());
    workspace.write("rules.yml", if rules.is_empty() { "[]" } else { rules });
    workspace
        .report(&[&["plan.json", "--rules", "rules.yml"], arguments].concat())
        .json()["plans"][0]
        .take()
}

/// The differences of one entry, each as `path: before -> after`.
fn lines(entry: &Value) -> Vec<String> {
    let line = |d: &Value| {
        format!(
            "{}: {} -> {}",
            d["path"].as_str().unwrap(),
            d["before"],
            d["after"]
        )
    };
    entry["differences"]
        .as_array()
        .unwrap()
        .iter()
        .map(line)
        .collect()
}
