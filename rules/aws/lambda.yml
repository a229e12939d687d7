- id: aws/lambda-version-recomputed
  resources: [aws_lambda_function]
  path: [last_modified, qualified_arn, qualified_invoke_arn, version]
  recomputed: true
  why: The provider expects a new version although neither the code nor any setting changes.
  fix: Remove empty `environment` and `vpc_config` blocks, and give `logging_config` its log levels when the format is JSON.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/33383
  examples:
    noise:
      - before: { source_code_hash: abc, version: "5" }
        after: { source_code_hash: abc, version: (computed) }
    real:
      - after: { source_code_hash: abd, version: (computed) }
      - after: { source_code_hash: (unknown), version: (computed) }

- id: aws/lambda-empty-blocks
  resources: [aws_lambda_function]
  explains:
    - path: [dead_letter_config, environment, image_config]
      server-default: [{}]
    - path: vpc_config
      server-default: [{ $rest: $zero }]
  why: Lambda does not return a block that sets nothing.
  fix: Emit the block only when it has content, with a `dynamic` block.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/28495
  examples:
    noise:
      - before: { image_config: [] }
        after: { image_config: [{ command: null, working_directory: null }] }
    real:
      - before: { image_config: [{ command: [app.handler], working_directory: "" }] }

- id: aws/lambda-log-levels
  resources: [aws_lambda_function]
  path: ["logging_config[*].application_log_level", "logging_config[*].system_log_level"]
  server-default: INFO
  when: { ^.log_format: JSON }
  why: Lambda sets both log levels to `INFO` when the log format is JSON.
  fix: Declare both levels.
  reference: https://github.com/terraform-aws-modules/terraform-aws-lambda/pull/551
  examples:
    noise:
      - before: { logging_config: [{ log_format: JSON, system_log_level: INFO }] }
        after: { logging_config: [{ log_format: JSON, system_log_level: null }] }
    real:
      - before: { logging_config: [{ log_format: JSON, system_log_level: DEBUG }] }

- id: aws/local-package-path
  resources: [aws_lambda_function, aws_lambda_layer_version, aws_s3_object, aws_s3_bucket_object]
  # A hash that the provider reads back keeps its old value when it is null, and so proves nothing.
  # That rules out `etag`, and `source_code_hash` in providers too old to have `code_sha256`.
  # Only the directory may differ: beside another file name, the hash may still read the old file.
  explains:
    - path: filename
      rewrite: &file-name [{ from: '^.*[/\\]', to: "" }]
      when:
        filename: $set
        code_sha256: { $at: source_code_hash }
        source_code_hash: $configured
    - path: source
      rewrite: *file-name
      when: { source: $set, source_hash: { $regex: '[0-9A-Za-z+/]{22,}={0,2}' } }
  why: Only the local directory of the file differs; its configured hash shows that the content is the same.
  fix: Build the package at the same relative path on every machine.
  fix-hcl: <key> = "${path.module}/build/package.zip"
  reference: https://github.com/terraform-aws-modules/terraform-aws-lambda/issues/672
  examples:
    noise:
      - before: { filename: run-1/function.zip, source_code_hash: abc, code_sha256: abc }
        after: { filename: run-2/function.zip, source_code_hash: abc, code_sha256: abc }
      - type: aws_s3_object
        before: { source: run-1/index.html, source_hash: 0123456789abcdef0123456789abcdef }
        after: { source: run-2/index.html, source_hash: 0123456789abcdef0123456789abcdef }
    real:
      - after: { filename: run-2/function.zip, source_code_hash: abd, code_sha256: abc }
      - before: { filename: v1.zip, code_sha256: abc }
        after: { filename: v2.zip, code_sha256: abc }
      - type: aws_s3_object
        before: { source: index.html, source_hash: v1 }
        after: { source: maintenance.html, source_hash: v1 }
      - before: { filename: v1.zip, source_code_hash: abc, code_sha256: abc }
        after: { filename: v2.zip, source_code_hash: abc, code_sha256: abc }
