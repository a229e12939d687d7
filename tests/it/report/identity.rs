//! Diffs that say which block or object they are about, and advice that fits who owns the code.

use serde_json::{Value, json};

use super::{lines, root};
use crate::support::{Workspace, change, plan, update};

fn comment(plan: &Value, arguments: &[&str]) -> String {
    let workspace = Workspace::new();
    workspace.write("plan.json", plan.to_string());
    workspace
        .run(&[&["report", "plan.json", "--format", "markdown"], arguments].concat())
        .stdout
}

fn widened_policy() -> Value {
    let policy = |action: &str, principal: &str| {
        let statement = json!({"Sid": "Table", "Effect": "Allow", "Action": action, "Principal": {"AWS": principal}, "Resource": "*"});
        json!({"policy": json!({"Version": "2012-10-17", "Statement": [statement]}).to_string()})
    };
    plan([update(
        "aws_s3_bucket_policy.app",
        policy("s3:GetObject", "arn:aws:iam::111111111111:root"),
        policy("s3:PutObject", "222222222222"),
    )])
}

#[test]
fn a_changed_statement_shows_its_sid_its_effect_and_its_values_as_written() {
    assert_eq!(
        lines(&root(&widened_policy(), "", &[])["changes"][0]),
        [
            r#"policy.Statement[0].Action[0]: "s3:GetObject" -> "s3:PutObject""#,
            r#"policy.Statement[0].Principal.AWS[0]: "arn:aws:iam::111111111111:root" -> "222222222222""#,
        ]
    );
    let comment = comment(&widened_policy(), &[]);
    assert!(
        comment.contains(r#"# Sid = "Table", Effect = "Allow""#),
        "{comment}"
    );
    assert!(comment.contains("`Table` will allow `s3:PutObject` as its action."));
}

#[test]
fn a_protected_policy_edit_keeps_the_digest_that_version_1_gave_it() {
    let workspace = Workspace::new();
    workspace.write("plan.json", widened_policy().to_string());
    workspace.write(
        ".github/plansift.yml",
        "protect: [{type: aws_s3_bucket_policy, action: update}]",
    );
    let run = workspace.report(&["plan.json"]);
    assert_eq!(
        run.json()["plans"][0]["changes"][0]["digest"],
        "7535b43a36ec2f71"
    );
    workspace.write("report.json", &run.stdout);
    assert_eq!(workspace.report(&["report.json"]).stdout, run.stdout);
}

#[test]
fn a_changed_rule_shows_its_ports_whether_it_is_a_block_or_a_resource() {
    let rule =
        |range: &str| json!({"from_port": 22, "to_port": 22, "protocol": "tcp", "ranges": [range]});
    let tagged = |tags: Value| json!({"from_port": 80, "tags": tags});
    let comment = comment(
        &plan([
            update(
                "acme_group.a",
                json!({"rule": [rule("10.0.0.0/8")]}),
                json!({"rule": [rule("0.0.0.0/0")]}),
            ),
            update("acme_rule.b", rule("10.0.0.0/8"), rule("0.0.0.0/0")),
            update("acme_rule.c", tagged(json!({})), tagged(json!({"a": "b"}))),
        ]),
        &[],
    );
    assert_eq!(
        comment
            .matches(r#"# from_port = 22, to_port = 22, protocol = "tcp""#)
            .count(),
        2,
        "{comment}"
    );
    assert!(!comment.contains("from_port = 80"));
}

#[test]
fn a_block_with_no_familiar_field_is_told_by_a_word_that_is_its_own() {
    let blocks = |size: u8| json!({"pool": [{"tier": "gold", "mode": "on", "size": size}, {"tier": "tin", "mode": "on", "size": 1}]});
    let comment = comment(&plan([update("acme_farm.a", blocks(5), blocks(6))]), &[]);
    assert!(
        comment.contains("! pool[0].size = 5 -> 6  # tier = \"gold\"\n"),
        "{comment}"
    );
}

#[test]
fn a_field_that_is_a_secret_identifies_nothing() {
    let blocks = |size: u8| json!({"user": [{"name": "Xk29fh3a77", "size": size}]});
    let mut marked = update("acme_app.a", blocks(1), blocks(2));
    let hidden = comment(&plan([marked.clone()]), &["--hide-values"]);
    for side in ["before_sensitive", "after_sensitive"] {
        marked["change"][side] = json!({"user": [{"name": true}]});
    }
    for comment in [comment(&plan([marked]), &[]), hidden] {
        assert!(
            comment.contains("user[0].size") && !comment.contains("Xk29fh3a77"),
            "{comment}"
        );
    }
}

#[test]
fn a_deleted_object_shows_what_tells_it_apart() {
    let subnet =
        json!({"id": "subnet-1", "cidr_block": "10.0.2.0/24", "owner_id": "42", "public": false});
    let plan = plan([change("acme_subnet.a", &["delete"], subnet, Value::Null)]);
    assert_eq!(
        lines(&root(&plan, "", &[])["changes"][0]),
        [
            r#"cidr_block: "10.0.2.0/24" -> null"#,
            r#"id: "subnet-1" -> null"#
        ]
    );
}

#[test]
fn a_module_that_is_someone_elses_gets_a_link_to_its_call_and_no_edit_inside() {
    let of = |source: &str| {
        let mut queue = update(
            "aws_sqs_queue.this",
            json!({"redrive_policy": "{\"a\": 1}"}),
            json!({"redrive_policy": "{\"a\":1}"}),
        );
        queue["address"] = "module.queue.aws_sqs_queue.this".into();
        queue["module_address"] = "module.queue".into();
        let mut plan = plan([queue]);
        let resource = json!({"mode": "managed", "type": "aws_sqs_queue", "name": "this"});
        plan["configuration"] = json!({"root_module": {"module_calls": {"queue": {"source": source, "module": {"resources": [resource]}}}}});
        let workspace = Workspace::new();
        workspace.write("plan.json", plan.to_string());
        workspace.write(
            "main.tf",
            format!("\nmodule \"queue\" {{\n  source = \"{source}\"\n}}\n"),
        );
        for directory in ["modules", "vendor"] {
            workspace.write(
                &format!("{directory}/queue/main.tf"),
                "resource \"aws_sqs_queue\" \"this\" {}\n",
            );
        }
        workspace
            .run(&["report", "plan.json", "--format", "markdown"])
            .stdout
    };
    let own = of("./modules/queue");
    assert!(
        own.contains("`modules/queue/main.tf:1`") && own.contains("ignore_changes"),
        "{own}"
    );
    for source in ["acme/queue/aws", "./vendor/queue"] {
        let comment = of(source);
        assert!(
            comment.contains("`main.tf:2`") && comment.contains("your `module \"queue\"` block"),
            "{comment}"
        );
        assert!(!comment.contains("ignore_changes") && !comment.contains("```hcl"));
    }
}
