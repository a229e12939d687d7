# Noise that Terraform itself makes, whatever the provider.

- id: terraform/sensitivity-mark
  resources: ["*"]
  terraform: sensitivity-mark
  why: Every value stays as it is; only the record of which values are sensitive changes.
  fix: >-
    Apply once. If the update comes back, declare the variable or module output that carries the
    value with `sensitive = true`, and upgrade Terraform.
  reference: https://github.com/hashicorp/terraform/issues/28671
  examples:
    noise:
      - type: example_secret
        before: { data: { password: one } }
        after: { data: { password: one } }
        sensitive: [data]
    real:
      - after: { data: { password: "one\n" } }
      - sensitive: []

- id: terraform/plan-timestamp
  resources: ["*"]
  terraform: plan-timestamp
  why: The value comes from `plantimestamp()`, which gives a new time in every plan.
  fix: Take the time from a `time_static` resource, or from what really changes, such as a release.
  fix-hcl: |
    resource "time_static" "<name>" {}

    # Use time_static.<name>.rfc3339 in place of plantimestamp().
  reference: https://developer.hashicorp.com/terraform/language/functions/plantimestamp
  examples:
    noise:
      - type: terraform_data
        before: { input: { at: "2025-12-31T08:00:00Z" } }
        after: { input: { at: "2026-01-01T00:00:00Z" } }
    real:
      - after: { input: { at: "2026-07-01T00:00:00Z" } }
      - before: { input: { at: never } }
      - before: { input: { at: "2030-01-01T00:00:00Z" } }

- id: terraform/impure-function
  resources: ["*"]
  terraform: impure-function
  why: The value comes from `timestamp()` or `uuid()`, which give a new result in every run.
  fix: >-
    Derive the value from what really changes, such as a version or a file's hash, or keep it in a
    `time_static` or `random_uuid` resource.
  fix-hcl: |
    resource "time_static" "<name>" {}

    # Use time_static.<name>.rfc3339 in place of timestamp().
  reference: https://developer.hashicorp.com/terraform/language/functions/timestamp
  examples:
    noise:
      - type: terraform_data
        before: { triggers_replace: "2025-12-31T08:00:00Z" }
        after: { triggers_replace: (call) }
        replace: [triggers_replace]
    real:
      - before: { triggers_replace: once }

- id: terraform/check-read
  resources: ["*"]
  terraform: check-read
  why: A data source in a `check` block is read again in every run, and changes nothing.
  fix: None is needed. Outside the `check` block, the data source would be read while planning.
  reference: https://github.com/hashicorp/terraform/issues/36536
  examples:
    noise:
      - type: data.http
        actions: [read]
        reason: read_because_check_nested
        after: {}
    real:
      - reason: read_because_config_unknown

- id: terraform/ephemeral-open
  resources: ["*"]
  terraform: ephemeral-open
  why: OpenTofu 1.11 lists each ephemeral resource in every plan, although it stores nothing.
  fix: Upgrade to OpenTofu 1.12, which leaves them out.
  reference: https://github.com/opentofu/opentofu/issues/3781
  examples:
    noise:
      - type: random_password
        actions: [open]
        after: {}
    real:
      - actions: [create]

- id: local/file-missing-on-runner
  resources: [local_file, local_sensitive_file]
  terraform: lost-on-runner
  why: A fresh runner lacks the file, so every plan creates it again with the same arguments.
  fix: Expose the content as an output, and let the step that needs the file write it.
  reference: https://github.com/hashicorp/terraform-provider-local/blob/main/docs/resources/file.md
  examples:
    noise:
      - actions: [create]
        before: { filename: out/hosts, content: web-1, id: 0c1bf426 }
        after: { filename: out/hosts, content: web-1, id: (computed) }
    real:
      - after: { filename: out/hosts, content: web-2, id: (computed) }
