//! `plansift schema`, against the files that the schemas describe.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::{Workspace, plan, update};

/// One of the binary's schemas, compiled.
struct Schema(boon::Schemas, boon::SchemaIndex);

impl Schema {
    fn of(name: &str) -> Self {
        let schema = Workspace::new().run(&["schema", name]).json();
        let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
        compiler.add_resource("urn:schema", schema).unwrap();
        let index = compiler.compile("urn:schema", &mut schemas).unwrap();
        Self(schemas, index)
    }

    fn check(&self, value: &Value) -> Result<(), String> {
        let result = self.0.validate(value, self.1);
        result.map_err(|error| format!("{error:#}"))
    }

    fn check_yaml(&self, text: &str) -> Result<(), String> {
        let options = serde_saphyr::options! { strict_booleans: true };
        self.check(&serde_saphyr::from_str_with_options(text, options).unwrap())
    }
}

fn files(directory: &str, extension: &str) -> Vec<PathBuf> {
    let found: Vec<PathBuf> =
        walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(directory))
            .into_iter()
            .map(|entry| entry.unwrap().into_path())
            .filter(|path| path.extension().is_some_and(|own| own == extension))
            .collect();
    assert!(!found.is_empty(), "{directory}");
    found
}

#[test]
fn every_built_in_rule_file_and_a_released_one_are_valid() {
    let schema = Schema::of("rules");
    for file in [files("rules", "yml"), files("risks", "yml")].concat() {
        let result = schema.check_yaml(&std::fs::read_to_string(&file).unwrap());
        assert_eq!(result, Ok(()), "{}", file.display());
    }
    let released = include_str!("released/v1/rules/every-key.yml");
    assert_eq!(schema.check_yaml(released), Ok(()));
}

#[test]
fn the_schema_refuses_the_rules_that_plansift_refuses() {
    let (schema, workspace) = (Schema::of("rules"), Workspace::new());
    let cases = [
        ("why: w, path: x, same: case", true),
        ("why: w, path: x, same: {synonyms: [[a, b]]}", true),
        ("why: w, path: x, same: {arn: {implied: id}}", true),
        ("why: w, path: x, inert: true, when: {y: $configured}", true),
        ("why: w, path: x, smae: case", false),
        ("why: w, path: x, same: caes", false),
        ("why: w, path: x, same: {synonym: [[a, b]]}", false),
        ("why: w, path: x, same: {case: {implied: id}}", false),
        (
            "why: w, path: x, same: {regrouped: [a], synonyms: []}",
            false,
        ),
        ("why: w, path: x, server-owned: [$sett]", false),
        ("why: w, path: x, server-owned: {a: {$regexp: a}}", false),
        ("why: w, path: x, rewrite: [{from: a, too: b}]", false),
        ("why: w, explains: [{path: x, same: caes}]", false),
        ("why: w, explains: [{path: x, same: case, why: w}]", false),
        ("why: w, terraform: lost", false),
        ("why: w, path: x, same: case, examples: {noisy: []}", false),
        ("path: x, same: case", false),
    ];
    for (keys, is_valid) in cases {
        let text = format!("- {{id: a/b, resources: a_b, {keys}}}");
        workspace.write("r.yml", &text);
        let run = workspace.run(&["rules", "test", "r.yml"]);
        assert_eq!(run.code == 0, is_valid, "{keys}: {run:?}");
        assert_eq!(schema.check_yaml(&text).is_ok(), is_valid, "{keys}");
    }
}

#[test]
fn a_configuration_is_valid_unless_it_is_misspelt() {
    let schema = Schema::of("config");
    let valid = "block-on: [delete]\nprotect: [{type: aws_db_instance}]\nrules: team\nallow:";
    assert_eq!(schema.check_yaml(valid), Ok(()));
    for (right, wrong) in [("block-on", "block_on"), ("type", "typ")] {
        assert!(schema.check_yaml(&valid.replace(right, wrong)).is_err());
    }
}

#[test]
fn the_report_of_every_fixture_is_valid() {
    let (schema, workspace) = (Schema::of("report"), Workspace::new());
    let mut checked = 0;
    for file in [files("tests", "json"), files("examples", "json")].concat() {
        let text = std::fs::read_to_string(&file).unwrap();
        // A stored report is an input too.
        if !text.contains("\"resource_changes\"") && !text.contains("\"plans\"") {
            continue;
        }
        let mut report = workspace.report(&[file.to_str().unwrap()]).json();
        assert_eq!(schema.check(&report), Ok(()), "{}", file.display());
        if let Some(verdict) = report.pointer_mut("/plans/0/changes/0/verdict") {
            *verdict = "maybe".into();
            assert!(schema.check(&report).is_err(), "{}", file.display());
            checked += 1;
        }
    }
    assert!(checked >= 8, "{checked}");
}

#[test]
fn a_memory_is_valid() {
    let workspace = Workspace::new();
    for (file, time) in [("applied.json", "09"), ("after.json", "10")] {
        let mut plan = plan([update("a_b.c", json!({"size": 1}), json!({"size": 2}))]);
        plan["timestamp"] = json!(format!("2026-01-01T{time}:00:00Z"));
        workspace.write(file, plan.to_string());
    }
    let run = workspace.run(&["remember", "after.json", "--applied", "applied.json"]);
    let (schema, mut memory) = (Schema::of("memory"), run.json());
    assert_eq!(schema.check(&memory), Ok(()));
    *memory.pointer_mut("/roots/0/differences/0/path").unwrap() = json!(1);
    assert!(schema.check(&memory).is_err());
}
