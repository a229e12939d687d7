- id: aws/kms-key-id
  resources: [aws_*, awscc_*]
  # S3 looks a bare id up in the account of whoever uploads.
  except-resources: [aws_s3_*, awscc_s3_*]
  path: &kms-keys
    - "**.*kms_key"
    - "**.*kms_key_arn"
    - "**.*kms_key_id"
    - "**.*encryption_key"
    - "**.*encryption_key_arn"
    - "**.kms_arn"
    - "**.kms_key_identifier"
    - "**.kms_master_key_id"
    - key_id
    - target_key_id
  same: { arn: { implied: [arn, id, region, owner_id] } }
  why: One side names the KMS key by its ARN and the other by the id in that ARN.
  fix: Pass the form that AWS returns, which is nearly always the key's `arn`.
  reference: https://github.com/hashicorp/terraform/pull/7842
  examples:
    noise:
      - type: aws_ebs_volume
        before:
          arn: arn:aws:ec2:us-east-1:123456789012:volume/vol-01
          kms_key_id: arn:aws:kms:us-east-1:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab
        after: { arn: (computed), kms_key_id: 1234abcd-12ab-34cd-56ef-1234567890ab }
        replace: [kms_key_id]
    real:
      - before:
          arn: arn:aws:ec2:us-east-1:123456789012:volume/vol-01
          kms_key_id: arn:aws:kms:us-east-1:210987654321:key/1234abcd-12ab-34cd-56ef-1234567890ab

- id: aws/kms-alias
  resources: [aws_*, awscc_*]
  # These store an alias as written and resolve it at each use, so it is not the key's other name.
  except-resources:
    - aws*_codebuild_*
    - aws*_codepipeline*
    - aws*_kinesis_stream
    - aws*_s3_*
    - aws*_secretsmanager_*
    - aws*_sns_*
    - aws*_sqs_*
    - aws*_ssm_*
  path: *kms-keys
  # One way only: an old value that is an alias shows that the service did not resolve it.
  when: { $before: { $regex: "(arn:[^/]+:key/)?[0-9a-z-]+" } }
  same: { alias: { resources: [aws_kms_alias], from: [arn, name], to: [target_key_arn, target_key_id] } }
  why: AWS resolves a KMS alias and returns its key, and this alias points at the key already in use.
  fix: Pass the alias's `target_key_arn`.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/229
  examples:
    noise:
      - type: aws_db_instance
        before: { kms_key_id: "arn:aws:kms:us-east-1:123456789012:key/1234abcd" }
        after: { kms_key_id: alias/database }
        replace: [kms_key_id]
        state:
          - type: aws_kms_alias
            values: { name: alias/database, target_key_arn: "arn:aws:kms:us-east-1:123456789012:key/1234abcd" }
          - type: aws_kms_alias
            values: { name: alias/backups, target_key_arn: "arn:aws:kms:us-east-1:123456789012:key/5678abcd" }
    real:
      - after: { kms_key_id: alias/backups }
      - state: []
      - type: aws_s3_bucket_server_side_encryption_configuration
      - type: aws_sqs_queue
      - before: { kms_key_id: alias/database }
        after: { kms_key_id: "arn:aws:kms:us-east-1:123456789012:key/1234abcd" }

- id: aws/role-name
  resources: [aws_*]
  path:
    - "**.execution_role_arn"
    - "**.iam_instance_profile"
    - "**.instance_profile"
    - "**.instance_role"
    - autoscaling_role
    - iam_role
    - role
    - service_role
    - task_role_arn
  same: { arn: { implied: [arn, id, owner_id] } }
  why: AWS accepts a role or instance profile by name or by ARN, and returns only one of the two.
  fix: Pass the attribute that AWS returns, `arn` or `name`.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/4735
  examples:
    noise:
      - type: aws_ecs_task_definition
        before:
          arn: arn:aws:ecs:us-east-1:123456789012:task-definition/api:1
          execution_role_arn: arn:aws:iam::123456789012:role/api
        after: { arn: (computed), execution_role_arn: api }
        replace: [execution_role_arn]
    real:
      - before:
          arn: arn:aws:ecs:us-east-1:123456789012:task-definition/api:1
          execution_role_arn: arn:aws:iam::210987654321:role/api

- id: aws/ecs-cluster-name
  resources: [aws_ecs_service, aws_ecs_task_set]
  path: [cluster, service, task_definition]
  same: { arn: { implied: [arn, id] } }
  why: ECS accepts a cluster, service or task definition revision by name and returns its ARN.
  fix: Pass the `arn` attribute.
  reference: https://github.com/hashicorp/terraform/issues/3361
  examples:
    noise:
      - before:
          id: arn:aws:ecs:us-east-1:123456789012:service/main/api
          cluster: arn:aws:ecs:us-east-1:123456789012:cluster/main
          task_definition: arn:aws:ecs:us-east-1:123456789012:task-definition/api:4
        after: { id: (computed), cluster: main, task_definition: "api:4" }
        replace: [cluster]
    real:
      - after: { id: (computed), cluster: main, task_definition: "api:3" }
      - after: { id: (computed), cluster: main, task_definition: api }

- id: aws/lambda-function-name
  resources: [aws_lambda_alias, aws_lambda_event_source_mapping, aws_lambda_function_*, aws_lambda_permission, aws_lambda_provisioned_concurrency_config]
  path: function_name
  same: { arn: { implied: [arn, function_arn, id, region] } }
  why: One side names the function by its ARN and the other by its name.
  fix: Keep to the form that the state holds.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/12901
  examples:
    noise:
      - before: { arn: "arn:aws:lambda:us-east-1:123456789012:function:resize:live", function_name: resize }
        after: { arn: (computed), function_name: "arn:aws:lambda:us-east-1:123456789012:function:resize" }
        replace: [function_name]
    real:
      - after: { arn: (computed), function_name: "arn:aws:lambda:eu-west-1:123456789012:function:resize" }
      - after: { arn: (computed), function_name: "arn:aws:lambda:us-east-1:123456789012:function:resize:live" }

- id: aws/replica-source
  resources: [aws_db_instance, aws_rds_cluster]
  path: [replicate_source_db, replication_source_identifier]
  same: { arn: { implied: [arn] } }
  why: RDS returns the source of a replica in the same region by its identifier, even when given an ARN.
  fix: Pass the source's `identifier` within a region, and its `arn` across regions.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/2399
  examples:
    noise:
      - before: { arn: "arn:aws:rds:us-east-1:123456789012:db:copy", replicate_source_db: orders }
        after: { arn: "arn:aws:rds:us-east-1:123456789012:db:copy", replicate_source_db: "arn:aws:rds:us-east-1:123456789012:db:orders" }
    real:
      - after: { arn: "arn:aws:rds:us-east-1:123456789012:db:copy", replicate_source_db: "arn:aws:rds:us-west-2:123456789012:db:orders" }

- id: aws/account-principal
  resources: [aws_lambda_permission, aws_lambda_layer_version_permission, aws_cloudwatch_event_permission]
  path: principal
  rewrite: [{ from: '^arn:aws[a-z-]*:iam::(\d{12}):root$', to: $1 }]
  why: AWS stores an account id given as a principal as that account's root ARN.
  fix: Write the principal as AWS returns it.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/30722
  examples:
    noise:
      - before: { principal: "arn:aws:iam::123456789012:root" }
        after: { principal: "123456789012" }
        replace: [principal]
    real:
      - before: { principal: "arn:aws:iam::123456789012:role/root" }

- id: aws/log-group-arn-suffix
  resources: [aws_api_gateway_stage, aws_apigatewayv2_stage, aws_datasync_task, aws_elasticsearch_domain, aws_opensearch_domain, aws_route53_query_log]
  path: ["access_log_settings[*].destination_arn", "**.cloudwatch_log_group_arn"]
  rewrite: [{ from: '^(arn:aws[a-z-]*:logs:.+:log-group:[^:]+):\*$', to: $1 }]
  why: A log group's ARN names the same destination with or without `:*` at its end.
  fix: Remove the suffix with `trimsuffix(arn, ":*")`.
  reference: https://github.com/hashicorp/terraform-provider-aws/pull/14214
  examples:
    noise:
      - before: { access_log_settings: [{ destination_arn: "arn:aws:logs:us-east-1:123456789012:log-group:api" }] }
        after: { access_log_settings: [{ destination_arn: "arn:aws:logs:us-east-1:123456789012:log-group:api:*" }] }
    real:
      - after: { access_log_settings: [{ destination_arn: "arn:aws:logs:us-east-1:123456789012:log-group:api-v2:*" }] }

- id: aws/key-policy-key
  resources: [aws_kms_key_policy]
  path: key_id
  same: { alias: { resources: [aws_kms_key], from: [arn], to: [key_id] } }
  # The replicas of a multi-Region key share one id.
  when: { $before: { $regex: "[0-9a-f-]+" } }
  why: The provider reads `key_id` back as the bare id of the key whose ARN was given.
  fix: Pass the key's `key_id`.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/31297
  examples:
    noise:
      - before: { key_id: 1234abcd-12ab-34cd-56ef-1234567890ab }
        after: { key_id: "arn:aws:kms:us-east-1:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab" }
        state:
          - type: aws_kms_key
            values: { key_id: 1234abcd-12ab-34cd-56ef-1234567890ab, arn: "arn:aws:kms:us-east-1:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab" }
    real:
      - after: { key_id: "arn:aws:kms:us-east-1:210987654321:key/1234abcd-12ab-34cd-56ef-1234567890ab" }
