//! Changes made outside Terraform, drift that is none, and fights.

use serde_json::{Value, json};

use super::{entry, first, root, unchanged, with_state};
use crate::support::update;

/// The root of a plan in which `address` was applied, found by the refresh, and is planned, as given.
fn drifted(address: &str, [applied, found, planned]: [Value; 3], others: &[Value]) -> Value {
    let change = match found == planned {
        true => unchanged(address, found.clone()),
        false => update(address, found.clone(), planned),
    };
    let mut plan = with_state([&[change], others].concat());
    plan["resource_drift"] = json!([update(address, applied, found)]);
    root(&plan)
}

#[test]
fn only_putting_a_value_back_undoes_drift() {
    let undone = |planned: [u32; 2]| {
        let sides = [[2, 1], [9, 1], planned].map(|[size, n]| json!({"size": size, "n": n}));
        let change = &drifted("acme_pool.a", sides, &[])["changes"][0];
        assert_eq!(
            change["undoes_drift"] == true,
            change["undone_paths"].is_array()
        );
        change["undone_paths"].clone()
    };
    assert_eq!(undone([2, 1]), json!(["size"]));
    assert_eq!(undone([2, 5]), json!(["size"]));
    assert_eq!(undone([9, 5]), Value::Null, "the fix was adopted");
    assert_eq!(undone([4, 1]), Value::Null, "a third value is an edit");
}

#[test]
fn removing_what_was_added_by_hand_undoes_drift_beside_an_edit() {
    let ports = |ports: &[u32]| {
        let rules: Vec<_> = ports.iter().map(|port| json!({"port": port})).collect();
        json!({"rule": rules})
    };
    let undoes = |planned| {
        let sides = [ports(&[22]), ports(&[22, 443]), ports(planned)];
        drifted("acme_wall.a", sides, &[])["changes"][0]["undoes_drift"] == true
    };
    assert!(undoes(&[22, 80]));
    assert!(!undoes(&[22, 443, 80]));
}

#[test]
fn creating_what_was_deleted_by_hand_undoes_drift() {
    let values = json!({"name": "pages"});
    let mut plan = with_state([entry(
        "acme_topic.a",
        &["create"],
        Value::Null,
        values.clone(),
    )]);
    assert_eq!(root(&plan)["changes"][0]["undoes_drift"], Value::Null);
    plan["resource_drift"] = json!([entry("acme_topic.a", &["delete"], values, Value::Null)]);
    assert_eq!(root(&plan)["changes"][0]["undoes_drift"], true);
}

#[test]
fn a_timer_that_ran_out_was_deleted_by_nobody() {
    let values = json!({"rotation_days": 30});
    let mut plan = with_state([entry(
        "time_rotating.a",
        &["create"],
        Value::Null,
        values.clone(),
    )]);
    plan["resource_drift"] = json!([entry("time_rotating.a", &["delete"], values, Value::Null)]);
    assert_eq!(root(&plan)["changes"][0]["undoes_drift"], Value::Null);
}

#[test]
fn null_against_empty_is_no_drift() {
    let [null, empty] = [json!({"tags": null}), json!({"tags": {}})];
    let root = drifted("acme_pool.a", [null, empty.clone(), empty], &[]);
    assert_eq!(
        (&root["drift"], &root["mirrored_drift"]),
        (&json!([]), &json!(1))
    );
}

#[test]
fn drift_that_mirrors_another_resource_is_left_out_for_any_provider() {
    let team = |members: &[&str]| json!({"id": "t-1", "members": members});
    let member = unchanged("acme_team_member.a", json!({"team": "t-1", "user": "ann"}));
    let count = |found: &[&str], others: &[Value]| {
        let root = drifted("acme_team.a", [team(&[]), team(found), team(found)], others);
        root["drift"].as_array().unwrap().len()
    };
    let others = [member];
    assert_eq!(count(&["ann"], &others), 0);
    assert_eq!(count(&["ann"], &[]), 1);
    assert_eq!(count(&["ann", "eve"], &others), 1);
}

#[test]
fn a_tag_added_by_hand_is_drift_although_a_related_resource_has_it_too() {
    let team = |tags: Value| json!({"id": "t-1", "tags": tags});
    let tags = json!({"env": "prod"});
    let member = unchanged("acme_team_member.a", json!({"team": "t-1", "tags": tags}));
    let sides = [team(json!({})), team(tags.clone()), team(tags)];
    assert_ne!(drifted("acme_team.a", sides, &[member])["drift"], json!([]));
}

fn group(rules: &[(u32, u32)]) -> Value {
    let rule = |(from, to): &(u32, u32)| json!({"from_port": from, "to_port": to, "protocol": "tcp", "cidr_blocks": ["0.0.0.0/0"]});
    json!({"id": "sg-1", "ingress": rules.iter().map(rule).collect::<Vec<_>>()})
}

fn rule(direction: &str) -> Value {
    let values = json!({"security_group_id": "sg-1", "from_port": 22, "to_port": 22, "ip_protocol": "tcp", "cidr_ipv4": "0.0.0.0/0"});
    unchanged(
        &format!("aws_vpc_security_group_{direction}_rule.a"),
        values,
    )
}

#[test]
fn a_rule_added_by_hand_is_not_taken_for_a_similar_resource() {
    let is_shown = |ports, direction| {
        let sides = [group(&[]), group(&[ports]), group(&[ports])];
        drifted("aws_security_group.a", sides, &[rule(direction)])["drift"] != json!([])
    };
    assert!(!is_shown((22, 22), "ingress"));
    assert!(is_shown((22, 22), "egress"));
    assert!(is_shown((0, 22), "ingress"));
    assert!(is_shown((22, 23), "ingress"));
}

#[test]
fn revoking_a_rule_resource_is_a_fight_and_not_an_outside_change() {
    let sides = [group(&[]), group(&[(22, 22)]), group(&[])];
    let root = drifted("aws_security_group.a", sides, &[rule("ingress")]);
    let change = &root["changes"][0];
    assert_eq!(
        change["fights_with"],
        json!(["aws_vpc_security_group_ingress_rule.a"])
    );
    assert_eq!(
        (&change["undoes_drift"], &root["drift"]),
        (&Value::Null, &json!([]))
    );
}

#[test]
fn two_resources_with_one_id_fight_unless_they_are_different_objects() {
    let opponents = |space: &str| {
        let values = |space, value| json!({"id": "url", "space": space, "value": value});
        first([
            update("acme_key.a", values("x", "blue"), values("x", "green")),
            unchanged("acme_key.b", values(space, "blue")),
        ])["fights_with"]
            .take()
    };
    assert_eq!(opponents("x"), json!(["acme_key.b"]));
    assert_eq!(opponents("y"), Value::Null);
}
