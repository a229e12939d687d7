//! What blocks, under each configuration.

mod data_loss;
mod extends;
mod protect;
mod repository;

use serde_json::{Value, json};

use crate::support::{Run, Workspace, change, plan, plansift, replace, update};

const RULE: &str =
    "[{id: t/case, resources: '*', path: zone, same: case, why: Case means nothing.}]";

fn run(config: &str, plan: Value) -> Run {
    let workspace = Workspace::new();
    workspace.write("rules.yml", RULE);
    workspace.write(".github/plansift.yml", config);
    workspace.write("prod/plan.json", plan.to_string());
    workspace.report(&["prod/plan.json", "--rules", "rules.yml"])
}

/// The names of the resources that block.
fn blockers(config: &str) -> String {
    let changes = [
        replace("example_db.real[\"a.b\"]", "zone", "a", "b"),
        replace("example_db.noisy", "zone", "a", "A"),
        replace("null_resource.disposable", "zone", "a", "A"),
        change("example_disk.gone", &["delete"], json!({}), Value::Null),
        update(
            "example_role.edited",
            json!({"zone": "a"}),
            json!({"zone": "b"}),
        ),
    ];
    let run = run(config, plan(changes));
    let report = run.json();
    let blocking = report["plans"][0]["changes"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|change| change["blocks"] == true);
    let mut names: Vec<&str> = blocking
        .map(|change| {
            change["address"]
                .as_str()
                .unwrap()
                .split(['.', '['])
                .nth(1)
                .unwrap()
        })
        .collect();
    assert_eq!(run.code, i32::from(!names.is_empty()));
    names.sort_unstable();
    names.join(" ")
}

#[test]
fn the_configuration_decides_what_blocks() {
    let cases = [
        ("", "gone noisy real"),
        ("# only a comment\n", "gone noisy real"),
        ("\u{feff}\r\n# réglage\r\nblock-on: [replace]\r\n", "real"),
        ("block-on: delete, noisy-replace", "gone noisy"),
        ("block-on: none", ""),
        ("block-on:", "gone noisy real"),
        ("disposable: example_d*", "gone real"),
        ("allow: [{type: example_db, action: replace}]", "gone"),
        ("allow: [{address: example_db.real}]", "gone noisy"),
        (
            "allow: [{address: example_db.rea}, {address: 'example_db.real[\"a'}]",
            "gone noisy real",
        ),
        ("allow: [{root: dev}]", "gone noisy real"),
        (
            "{allow: [{root: prod}], protect: [{type: example_disk}]}",
            "gone",
        ),
        (
            "{block-on: none, protect: [{type: null_resource}, {type: example_role, action: update}]}",
            "disposable edited",
        ),
    ];
    for (config, expected) in cases {
        assert_eq!(blockers(config), expected, "{config}");
    }
}

#[test]
fn a_slip_in_the_configuration_is_an_error_with_its_line() {
    let cases = [
        (
            "\nblock_on: none",
            "plansift.yml:2: unknown key `block_on`; did you mean `block-on`?",
        ),
        ("block-on: [replaces]", "did you mean `replace`?"),
        ("block-on: []", "write `none`"),
        ("block-on: [none, delete]", "cannot stand beside"),
        ("allow: [{}]", "an entry needs"),
        ("allow:\n  - address:\n    action: delete", "needs a value"),
        ("allow: [{action: destroy}]", "unknown action `destroy`"),
        ("presets: [routin]", "did you mean `routine`?"),
        (
            "disable: terraform/check-reads",
            "did you mean `terraform/check-read`?",
        ),
    ];
    for (config, message) in cases {
        run(config, plan([])).assert_error(message);
    }
}

#[test]
fn a_failed_plan_and_an_unknown_action_always_block() {
    let mut errored = plan([]);
    errored["errored"] = json!(true);
    for plan in [
        errored,
        plan([change("example_db.a", &["melt"], json!({}), json!({}))]),
    ] {
        let run = run("{block-on: none, allow: [{root: '*'}]}", plan);
        assert_eq!(
            (run.code, &run.json()["gate"]["approvable"]),
            (1, &json!(false))
        );
    }
}

#[test]
fn the_preset_is_offered_only_when_it_would_open_the_gate() {
    let task = || replace("aws_ecs_task_definition.api", "cpu", "256", "512");
    assert_eq!(
        run("", plan([task()])).json()["gate"]["preset_hint"],
        "routine"
    );
    assert_eq!(
        run(
            "",
            plan([task(), replace("example_db.a", "zone", "a", "b")])
        )
        .json()["gate"]["preset_hint"],
        Value::Null
    );
    let allowed = run("presets: [routine]", plan([task()]));
    assert_eq!(
        (
            allowed.code,
            &allowed.json()["plans"][0]["changes"][0]["standing"]
        ),
        (0, &json!("allowed"))
    );
}

#[test]
fn a_fingerprint_follows_the_real_forcing_values_alone() {
    let fingerprint =
        |changes: Vec<Value>| run("", plan(changes)).json()["gate"]["fingerprint"].clone();
    let real = |zone: &str| replace("example_db.real", "zone", "a", zone);
    let noisy = |zone: &str| replace("example_db.noisy", "zone", "ab", zone);
    let first = fingerprint(vec![real("b"), noisy("AB")]);
    assert_eq!(
        first,
        fingerprint(vec![
            noisy("Ab"),
            update("example_role.r", json!({"v": 1}), json!({"v": 2})),
            real("b")
        ])
    );
    assert_ne!(first, fingerprint(vec![real("c"), noisy("AB")]));
    assert_ne!(first, fingerprint(vec![real("b"), noisy("cd")]));
    // Approvals in open pull requests name fingerprints, so a release must not change them.
    assert_eq!(first, "a53634c9f2be3598");
}

#[test]
fn an_approval_of_a_protected_change_does_not_outlive_an_edit() {
    for (action, before) in [
        ("create", Value::Null),
        ("update", json!({"grant": "none"})),
    ] {
        let fingerprint = |grant: &str| {
            let plan = plan([change(
                "example_role.r",
                &[action],
                before.clone(),
                json!({"grant": grant}),
            )]);
            run("protect: [{action: [create, update]}]", plan).json()["gate"]["fingerprint"].clone()
        };
        assert_ne!(fingerprint("read"), fingerprint("admin"));
    }
}

#[test]
fn paths_in_the_configuration_start_at_the_top_from_any_working_directory() {
    let (workspace, elsewhere) = (Workspace::new(), Workspace::new());
    workspace.write("rules.yml", RULE);
    workspace.write("prod/rules.yml", "[]");
    elsewhere.write("rules.yml", "[]");
    let config = workspace.write(".github/plansift.yml", "rules: rules.yml");
    let noisy = plan([replace("example_db.noisy", "zone", "a", "A")]);
    let plan = workspace.write("prod/plan.json", noisy.to_string());
    for (directory, named) in [
        (workspace.path(), None),
        (&workspace.path().join("prod"), None),
        (elsewhere.path(), Some(&config)),
    ] {
        let mut command = plansift(directory);
        command.args(["report", "--format", "json"]).arg(&plan);
        if let Some(config) = named {
            command.arg("--config").arg(config);
        }
        let report = Run::of(&mut command).json();
        assert_eq!(
            report["plans"][0]["changes"][0]["verdict"], "noise",
            "{directory:?}"
        );
    }
}

#[test]
fn a_rule_of_a_remote_file_can_be_switched_off_without_that_file() {
    let config = "{rules: acme/policy/rules.yml@v1, disable: [acme/zones, t/case]}";
    let run = run(
        config,
        plan([replace("example_db.noisy", "zone", "a", "A")]),
    );
    assert_eq!(run.json()["plans"][0]["changes"][0]["verdict"], "real");
    assert!(run.stderr.contains("acme/policy/rules.yml@v1"), "{run:?}");
}
