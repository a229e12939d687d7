//! The source of the generated plans: one module for each entry of a typed map in `terraform.tfvars`.

use std::io::Result;
use std::path::Path;

use serde_json::{Value, json};

use crate::generate::{KINDS, service_name};

const SETTINGS_TYPE: &str = "object({ edition = number, number = number })";

/// How the module sets an attribute.
fn argument(attribute: &str) -> &'static str {
    match attribute {
        "container_definitions" => {
            r#"jsonencode([{
    name        = "app"
    image       = "registry.example.com/${var.name}:1.${var.settings.edition}"
    essential   = true
    environment = [for n in range(6) : { name = "SETTING_${n}", value = var.name }]
  }])"#
        }
        "policy" => {
            r#"jsonencode({
    Version   = "2012-10-17"
    Statement = [for n in [0, 1] : { Effect = "Allow", Action = local.actions, Resource = "${local.arn}/${n}/*" }]
  })"#
        }
        "ingress" => {
            r#"[for n in range(3) : { from_port = 443 + n * var.settings.edition, cidr_blocks = ["10.${n}.0.0/16"] }]"#
        }
        "tags" => "local.tags",
        "value" => r#""made-up-password-${var.settings.number}-${var.settings.edition}""#,
        _ => "30 + var.settings.edition * (1 + var.settings.number % 7)",
    }
}

/// The value of `var.services` before the pull request (edition 0), or after it (1).
pub fn services(count: usize, edition: usize) -> Value {
    let settings = |n| json!({"edition": edition, "number": n});
    (0..count).map(|n| (service_name(n), settings(n))).collect()
}

/// The plan's outline of the source.
pub fn configuration() -> Value {
    let block = |(kind, attribute): &(&str, &str)| {
        let names = [
            "var.name",
            "var.settings",
            "var.settings.edition",
            "var.settings.number",
            "local.tags",
            "local.actions",
            "local.arn",
        ];
        let references: Vec<_> =
            (names.iter().filter(|it| argument(attribute).contains(*it))).collect();
        json!({"mode": "managed", "type": kind, "name": "this", "expressions": {*attribute: {"references": references}}})
    };
    let call = json!({
        "source": "./service", "for_each_expression": {"references": ["var.services"]},
        "expressions": {"name": {"references": ["each.key"]}, "settings": {"references": ["each.value"]}},
        "module": {"resources": KINDS.iter().map(block).collect::<Vec<_>>(), "variables": {"name": {}, "settings": {}}},
    });
    json!({"root_module": {"module_calls": {"service": call}, "variables": {"services": {}}}})
}

/// The pull request edits every entry of the map, and so feeds every change.
pub fn write(directory: &Path, count: usize, edition: usize) -> Result<()> {
    let root = format!(
        r#"variable "services" {{
  type = map({SETTINGS_TYPE})
}}
module "service" {{
  source   = "./service"
  for_each = var.services
  name     = each.key
  settings = each.value
}}
"#
    );
    let mut module = format!(
        r#"variable "name" {{
  type = string
}}
variable "settings" {{
  type = {SETTINGS_TYPE}
}}
locals {{
  arn     = "arn:aws:example:us-east-1:123456789012:thing/${{var.name}}"
  actions = concat(["s3:GetObject", "s3:ListBucket"], var.settings.edition > 0 ? ["s3:PutObject"] : [])
  tags    = {{ Service = var.name, Team = "team-${{var.settings.edition}}" }}
}}
"#
    );
    for (kind, attribute) in KINDS {
        let value = argument(attribute);
        module += &format!("resource \"{kind}\" \"this\" {{\n  {attribute} = {value}\n}}\n");
    }
    let assignment = format!("services = {:#}\n", services(count, edition));
    std::fs::create_dir_all(directory.join("service"))?;
    std::fs::write(directory.join("main.tf"), root)?;
    std::fs::write(directory.join("service/main.tf"), module)?;
    std::fs::write(directory.join("terraform.tfvars"), assignment)
}
