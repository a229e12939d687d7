//! A repository that extends its organisation's policy.

use super::fake::{Answer, Fake, POLICY_TOKEN, TOKEN};
use super::story::*;

const EXTENDS: &str = "extends: acme/policy/terraform/plansift.yml@v1\n";
const PROTECT: &str = "protect: [{type: acme_database, path: zone}]\n";

fn extending(outer: &str, inner: &str) -> Fake {
    let hub = Fake::start();
    hub.world().add_file(
        "acme/policy",
        "v1",
        "terraform/plansift.yml",
        outer.as_bytes(),
    );
    hub.on_base(CONFIG, &format!("{EXTENDS}{inner}"));
    hub
}

#[test]
fn neither_the_file_nor_an_input_lifts_what_the_organisation_protects() {
    let inner = "allow: [{root: '*', action: update}]\npost: false\nfail: false\nrules: rules.yml";
    let hub = extending(PROTECT, inner);
    hub.on_base("rules.yml", CASE_RULE);
    let job = hub.job().input("block-on", "none");
    job.plan(&updating(&["orders"]).replace("west", "EAST"))
        .run()
        .exits(1);
    assert_eq!(hub.state(), "failure");
    has(&hub.review(), "own rules and memory do not explain it");
    has(&hub.review(), "`post` is ignored");
}

#[test]
fn the_organisations_rules_and_templates_come_from_its_repository() {
    let hub = extending(&format!("{PROTECT}rules: rules\ntemplates: comment.md"), "");
    hub.world()
        .add_file("acme/policy", "v1", "rules/zones.yml", CASE_RULE.as_bytes());
    hub.world()
        .add_file("acme/policy", "v1", "comment.md", b"Acme's words");
    let ran = hub
        .plan(&updating(&["orders"]).replace("west", "EAST"))
        .exits(0);
    assert_eq!(ran.outputs["noise"], "1");
    has(&hub.review(), "Acme's words");
}

#[test]
fn the_repository_cannot_call_harmless_what_the_organisation_blocks_as_data_loss() {
    let entry = |risk: &str| format!("- {{id: own/x, resources: acme_database, risk: {risk}}}");
    let cases = [
        ("rules: rules.yml", entry("{holds-no-data: true}"), 2),
        (
            "rules: rules.yml",
            entry("{abandoned-when: [{zone: $any}]}"),
            2,
        ),
        ("disable: [aws/data/log-group]", String::new(), 2),
        ("rules: rules.yml", entry("{holds: The rows.}"), 0),
    ];
    for (inner, rules, code) in cases {
        let hub = extending("block-on: data-loss", inner);
        hub.on_base("rules.yml", &rules);
        hub.plan(&updating(&["orders"])).exits(code);
    }
}

#[test]
fn the_repository_cannot_widen_who_approves() {
    let inner = "approval: {by: [writer, maintainer, author], author: write}\nprotect: [{type: '*', approvers: [writer, maintainer]}]";
    let hub = extending("approval: {by: [maintainer, author]}", inner);
    let plan = replacing(&["orders"]);
    let fingerprint = hub.plan(&plan).fingerprint();
    for login in ["writer", "author"] {
        hub.approve(login, &fingerprint).exits(0);
        assert_eq!(hub.state(), "failure", "{login}");
    }
    hub.plan(&plan).exits(1);
    hub.approve("maintainer", &fingerprint).exits(0);
    assert_eq!(hub.state(), "success");
    hub.plan(&plan).exits(0);
}

#[test]
fn a_private_policy_takes_a_token_of_its_own_and_is_an_error_without() {
    let hub = extending(PROTECT, "");
    hub.world().policy_is_private = true;
    let job = hub.job().plan(&updating(&["orders"]));
    job.run().exits(2).logs("`policy-token`");
    assert_eq!(hub.state(), "error");

    lacks(
        &job.input("policy-token", POLICY_TOKEN).run().exits(1).log,
        POLICY_TOKEN,
    );
    let own = hub
        .calls("GET /repos/acme/infra")
        .into_iter()
        .chain(hub.calls("POST /"));
    assert!(
        own.into_iter()
            .all(|call| call.header("authorization").unwrap().ends_with(TOKEN))
    );
}

#[test]
fn no_pull_request_gets_past_a_policy_that_cannot_be_used() {
    let breakages: [fn(&Fake); 3] = [
        |hub| hub.refuse("GET /repos/acme/policy", Answer::outage()),
        |hub| hub.world().files.retain(|key, _| key.0 != "acme/policy"),
        |hub| {
            hub.world()
                .add_file("acme/policy", "v1", "terraform/plansift.yml", b"protect: [")
        },
    ];
    for breakage in breakages {
        let hub = extending(PROTECT, "");
        breakage(&hub);
        hub.in_pull(CONFIG, "block-on: none");
        hub.plan(&updating(&["orders"])).exits(2).logs("`extends`");
        assert_eq!(hub.state(), "error");
    }
}

#[test]
fn the_repair_of_a_broken_file_is_still_held_to_the_floor() {
    for broken in ["block-on: [replce]", "allow: ["] {
        let hub = extending(PROTECT, broken);
        hub.in_pull(CONFIG, "block-on: none");
        hub.plan(&updating(&["orders"])).exits(1);
    }
}

#[test]
fn a_pull_request_that_extends_a_missing_file_cannot_merge() {
    let hub = extending(PROTECT, "");
    hub.in_pull(CONFIG, &EXTENDS.replace("v1", "v2"));
    hub.plan(&clean())
        .exits(2)
        .logs("plansift.yml@v2: not found");
}

#[test]
fn the_command_line_fetches_the_policy_too() {
    let hub = extending(PROTECT, "");
    let job = hub
        .job()
        .env("GITHUB_TOKEN", TOKEN)
        .file(CONFIG, EXTENDS)
        .plan(&updating(&["orders"]));
    job.run_with(&["report", "prod/plan.json"]).exits(1);
    job.run_with(&["policy"])
        .exits(0)
        .logs("# acme/policy/terraform/plansift.yml@v1:1");
}

#[test]
fn a_file_that_the_config_input_replaces_is_mentioned() {
    let hub = extending(PROTECT, "");
    let job = hub
        .job()
        .input("config", "acme/policy/terraform/plansift.yml@v1");
    job.file(CONFIG, PROTECT).plan(&clean()).run().exits(0);
    has(&hub.review(), "`.github/plansift.yml` is not read");
}

#[test]
fn a_yaml_file_is_heeded_and_its_slips_are_in_the_comment() {
    let hub = Fake::start();
    hub.on_base(
        ".github/plansift.yaml",
        &format!("{PROTECT}allow:\n  - type: acme_disk\n  - action: replace"),
    );
    hub.plan(&updating(&["orders"])).exits(1);
    has(&hub.review(), "`.github/plansift.yaml:4` names no resource");
}
