//! Plans in the form that `terraform show -json` writes for a fleet of AWS services.

use std::fs::File;
use std::io::{BufWriter, Result, Write};
use std::path::Path;

use serde_json::{Map, Value, json};

use crate::source;

/// Each service has this many resources, of which about three in four change.
pub const RESOURCES_PER_SERVICE: usize = KINDS.len();

/// Each kind's type, and the attribute that its edit changes.
pub const KINDS: [(&str, &str); 10] = [
    ("aws_ecs_task_definition", "container_definitions"),
    ("aws_iam_role_policy", "policy"),
    ("aws_s3_bucket_policy", "policy"),
    ("aws_security_group", "ingress"),
    ("aws_cloudwatch_log_group", "retention_in_days"),
    ("aws_cloudwatch_metric_alarm", "threshold"),
    ("aws_sqs_queue", "tags"),
    ("aws_lb_target_group", "tags"),
    ("aws_dynamodb_table", "tags"),
    ("aws_ssm_parameter", "value"),
];

/// Which plan of a root this is, in the order of time.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Applied,
    /// The creates and deletes are done, and every other change came back.
    AfterApply,
    /// As `Applied`, and the updates of every tenth service undo drift.
    Drifted,
}

pub fn service_name(service: usize) -> String {
    format!("service-{service:04}")
}

/// One resource instance.
#[derive(Clone, Copy)]
struct Resource {
    service: usize,
    kind: usize,
}

impl Resource {
    fn module(self) -> String {
        format!("module.service[\"{}\"]", service_name(self.service))
    }

    fn actions(self) -> &'static [&'static str] {
        match (self.service % 12, self.kind) {
            (0, _) => &["create"],
            (1, _) => &["delete"],
            (_, 0) => &["delete", "create"],
            _ if (self.service + self.kind).is_multiple_of(4) => &["no-op"],
            _ => &["update"],
        }
    }

    fn values(self, edition: usize) -> Value {
        let name = service_name(self.service);
        let arn = format!("arn:aws:example:us-east-1:123456789012:thing/{name}");
        let mut values = json!({"id": name, "name": name, "arn": arn, "tags": {"Service": name, "Team": "platform"}});
        for index in 0..14 {
            values[format!("setting_number_{index}")] = [
                json!(null),
                json!(false),
                json!(index * 60),
                json!(""),
                json!([]),
            ][index % 5]
                .clone();
        }
        let attribute = KINDS[self.kind].1;
        values[attribute] = match attribute {
            "container_definitions" => {
                let environment: Vec<_> = (0..6).map(|n| json!({"name": format!("SETTING_{n}"), "value": name})).collect();
                let image = format!("registry.example.com/{name}:1.{edition}");
                json!(json!([{"name": "app", "image": image, "essential": true, "environment": environment}]).to_string())
            }
            "policy" => {
                let actions = &["s3:GetObject", "s3:ListBucket", "s3:PutObject"][..2 + edition];
                let statement = |n| json!({"Effect": "Allow", "Action": actions, "Resource": format!("{arn}/{n}/*")});
                json!(json!({"Version": "2012-10-17", "Statement": [statement(0), statement(1)]}).to_string())
            }
            "ingress" => (0..3).map(|n| json!({"from_port": 443 + n * edition, "cidr_blocks": [format!("10.{n}.0.0/16")]})).collect(),
            "tags" => json!({"Service": name, "Team": format!("team-{edition}")}),
            "value" => json!(format!("made-up-password-{}-{edition}", self.service)),
            _ => json!(30 + edition * (1 + self.service % 7)),
        };
        values
    }

    fn marks(self) -> Value {
        let mut marks: Map<String, Value> = [("tags".to_owned(), json!({}))].into_iter().collect();
        marks.extend((KINDS[self.kind].1 == "value").then(|| ("value".to_owned(), json!(true))));
        marks.into()
    }

    fn header(self) -> Value {
        let resource_type = KINDS[self.kind].0;
        json!({
            "address": format!("{}.{resource_type}.this", self.module()), "mode": "managed", "type": resource_type,
            "name": "this", "provider_name": "registry.terraform.io/hashicorp/aws",
        })
    }

    /// Its values before the plan (edition 0) or after it (1); `None` where it does not exist.
    fn side(self, edition: usize) -> Option<Value> {
        match self.actions() {
            ["no-op"] => Some(self.values(0)),
            [only] if *only == ["create", "delete"][edition] => None,
            _ => Some(self.values(edition)),
        }
    }

    /// The change by hand that its update undoes.
    fn drift(self) -> Value {
        let mut entry = self.change();
        (entry["change"]["before"], entry["change"]["after"]) = (self.values(1), self.values(0));
        entry
    }

    fn change(self) -> Value {
        let mut entry = self.header();
        entry["module_address"] = json!(self.module());
        entry["change"] = json!({
            "actions": self.actions(), "before": self.side(0), "after": self.side(1), "after_unknown": {},
            "before_sensitive": self.marks(), "after_sensitive": self.marks(),
        });
        if self.actions().len() == 2 {
            entry["change"]["replace_paths"] = json!([[KINDS[self.kind].1]]);
            entry["change"]["after_unknown"] = json!({"id": true, "arn": true});
        }
        entry
    }
}

fn resources(service: usize) -> impl Iterator<Item = Resource> {
    (0..KINDS.len()).map(move |kind| Resource { service, kind })
}

fn module_state(service: usize, edition: usize) -> Value {
    let object = |resource: Resource| {
        let mut object = resource.header();
        (object["values"], object["sensitive_values"]) =
            (resource.side(edition)?, resource.marks());
        Some(object)
    };
    json!({"address": Resource { service, kind: 0 }.module(), "resources": resources(service).filter_map(object).collect::<Vec<_>>()})
}

fn write_list(
    out: &mut impl Write,
    start: &str,
    items: impl Iterator<Item = Value>,
    end: &str,
) -> Result<()> {
    out.write_all(start.as_bytes())?;
    for (index, item) in items.enumerate() {
        write!(out, "{}{item}", if index == 0 { "" } else { "," })?;
    }
    out.write_all(end.as_bytes())
}

/// The plan is streamed: Linux counts a parent's peak memory as its child's, so we must stay small.
pub fn write_plan(path: &Path, services: usize, stage: Stage) -> Result<()> {
    let out = &mut BufWriter::new(File::create(path)?);
    let hour = stage as u8;
    let is_pending = |resource: &Resource| {
        stage != Stage::AfterApply || !matches!(resource.actions(), ["create" | "delete"])
    };
    let states = |edition| (0..services).map(move |service| module_state(service, edition));
    let variables = json!({"services": {"value": source::services(services, 1)}});
    let configuration = source::configuration();
    write!(
        out,
        r#"{{"format_version":"1.2","terraform_version":"1.15.5","timestamp":"2026-01-01T{hour:02}:00:00Z","variables":{variables},"#
    )?;
    let drifted = (0..services).step_by(10).flat_map(resources);
    let drifted =
        drifted.filter(|resource| stage == Stage::Drifted && resource.actions() == ["update"]);
    write_list(
        out,
        r#""resource_drift":["#,
        drifted.map(Resource::drift),
        "],",
    )?;
    write_list(
        out,
        r#""planned_values":{"root_module":{"child_modules":["#,
        states(1),
        "]}},",
    )?;
    write_list(
        out,
        r#""resource_changes":["#,
        (0..services)
            .flat_map(resources)
            .filter(is_pending)
            .map(Resource::change),
        "],",
    )?;
    write_list(
        out,
        r#""prior_state":{"values":{"root_module":{"child_modules":["#,
        states(0),
        "]}}},",
    )?;
    write!(out, r#""configuration":{configuration},"errored":false}}"#)?;
    out.flush()
}
