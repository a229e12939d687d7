- id: aws/cluster-third-zone
  resources: [aws_rds_cluster, aws_docdb_cluster, aws_neptune_cluster]
  path: availability_zones
  server-extends: [$set, $set, $set]
  why: The service always spreads a cluster's storage over three zones, and every configured zone is among them.
  fix: List all three zones, or leave `availability_zones` out.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/29149
  examples:
    noise:
      - before: { availability_zones: [us-east-1a, us-east-1b, us-east-1c] }
        after: { availability_zones: [us-east-1a, us-east-1b] }
        replace: [availability_zones]
    real:
      - after: { availability_zones: [us-east-1a, us-east-1d] }

- id: aws/engine-version-prefix
  resources: [aws_rds_cluster, aws_rds_cluster_instance, aws_db_instance, aws_elasticache_cluster, aws_elasticache_replication_group, aws_mq_broker]
  # Beside `engine_version_actual`, the old `engine_version` is what the configuration said.
  explains:
    - path: engine_version
      rewrite: [{ from: '^(\d+)\..*', to: $1 }]
      when:
        $before: { $regex: '\d+\.\d.*' }
        $after: { $regex: '\d+(\.x)?' }
        engine_version_actual: $unset
        auto_minor_version_upgrade: &minor-upgrades { $optional: { $one-of: [true, "true"] } }
    - path: engine_version
      rewrite: [{ from: '^(\d+\.\d+)\..*', to: $1 }]
      when:
        $before: { $regex: '\d+\.\d+\..+' }
        $after: { $regex: '\d+\.\d+' }
        engine_version_actual: $unset
        auto_minor_version_upgrade: *minor-upgrades
  why: The configuration names a release series, and AWS reports the exact version of it that is running.
  fix: Upgrade the provider, which keeps the exact version apart from the configured one.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/19814
  examples:
    noise:
      - before: { engine_version: "11.9" }
        after: { engine_version: "11" }
      - type: aws_mq_broker
        before: { engine_version: 3.13.6 }
        after: { engine_version: "3.13" }
    real:
      - after: { engine_version: "11.10" }
      - after: { engine_version: "12" }
      - before: { engine_version: 3.13.6 }
        after: { engine_version: "3.1" }
      - before: { engine_version: "11.9", engine_version_actual: "11.9" }
        after: { engine_version: "11", engine_version_actual: "11.9" }

- id: aws/parameter-apply-method
  resources:
    - aws_db_parameter_group
    - aws_rds_cluster_parameter_group
    - aws_docdb_cluster_parameter_group
    - aws_neptune_cluster_parameter_group
    - aws_neptune_parameter_group
  path: parameter[*].apply_method
  inert: true
  when: { $before: &method { $one-of: [immediate, pending-reboot] }, $after: *method, $alone: true }
  why: RDS ignores a new `apply_method` unless the parameter's value changes with it.
  fix: Set `apply_method` to the one that RDS reports.
  fix-hcl: <key> = <before>
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/36419
  examples:
    noise:
      - before: { parameter: [{ name: rds.force_ssl, value: "1", apply_method: pending-reboot }] }
        after: { parameter: [{ name: rds.force_ssl, value: "1", apply_method: immediate }] }
    real:
      - after: { parameter: [{ name: rds.force_ssl, value: "0", apply_method: immediate }] }

- id: aws/oracle-database-name
  resources: [aws_db_instance]
  path: [db_name, name]
  same: case
  when: { engine: { $regex: "(custom-)?oracle-.+" } }
  why: RDS stores the name of an Oracle database in capitals.
  fix: Write the name in capitals.
  reference: https://github.com/hashicorp/terraform-provider-aws/pull/4938
  examples:
    noise:
      - before: { engine: oracle-se2, db_name: ORDERS }
        after: { engine: oracle-se2, db_name: orders }
        replace: [db_name]
    real:
      - before: { engine: mysql, db_name: ORDERS }
        after: { engine: mysql, db_name: orders }

- id: aws/option-group-defaults
  resources: [aws_db_option_group]
  explains:
    - path: option[*].port
      same: zero
    - path: option[*].version
      server-default: "1.0"
      when: { ^.option_name: S3_INTEGRATION }
  why: RDS reports a port of 0 for an option that has none, and the only version of S3 integration.
  fix: Declare `port` and `version` as RDS returns them.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/14744
  examples:
    noise:
      - before: { option: [{ option_name: S3_INTEGRATION, port: 0, version: "1.0" }] }
        after: { option: [{ option_name: S3_INTEGRATION, port: null, version: null }] }
    real:
      - before: { option: [{ option_name: OEM, port: 5500 }] }
        after: { option: [{ option_name: OEM, port: null }] }

- id: aws/redshift-workload-json
  resources: [aws_redshift_parameter_group]
  path: parameter[*].value
  same: json
  when: { ^.name: wlm_json_configuration }
  why: The workload management configuration is the same JSON in another layout.
  fix: Build the value with `jsonencode`.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/12056
  examples:
    noise:
      - before: { parameter: [{ name: wlm_json_configuration, value: '[{"auto_wlm":true}]' }] }
        after: { parameter: [{ name: wlm_json_configuration, value: '[ { "auto_wlm": true } ]' }] }
    real:
      - after: { parameter: [{ name: wlm_json_configuration, value: '[ { "auto_wlm": false } ]' }] }

- id: aws/cache-token-strategy
  resources: [aws_elasticache_replication_group]
  path: auth_token_update_strategy
  server-default: ROTATE
  when: { auth_token: $unset, auth_token_wo_version: $unset }
  why: The provider plans its default way to update an auth token, and this group has no token.
  fix: Upgrade the provider to version 6 or later, which has no such default.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/38209
  examples:
    noise:
      - before: { auth_token_update_strategy: null }
        after: { auth_token_update_strategy: ROTATE }
    real:
      - before: { auth_token: example, auth_token_update_strategy: null }
        after: { auth_token: example, auth_token_update_strategy: ROTATE }

- id: aws/dms-task-logging
  resources: [aws_dms_replication_task, aws_dms_replication_config]
  explains:
    - path: ["replication*_settings<json>.Logging.CloudWatchLogGroup", "replication*_settings<json>.Logging.CloudWatchLogStream"]
      server-owned: $any
    - path: replication*_settings<json>.Logging.EnableLogContext
      server-default: false
    - path: replication*_settings<json>.Logging.LogComponents
      same: unordered
  why: DMS writes the names of its own log group and stream into the task settings, and they cannot be set.
  fix: Upgrade the provider, which leaves these keys out of the comparison.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/1513
  examples:
    noise:
      - before: { replication_task_settings: '{"Logging":{"EnableLogging":true,"CloudWatchLogGroup":"dms-tasks-main"}}' }
        after: { replication_task_settings: '{"Logging":{"EnableLogging":true}}' }
    real:
      - after: { replication_task_settings: '{"Logging":{}}' }

- id: aws/keyspace-event-flags
  resources: [aws_elasticache_parameter_group]
  path: parameter[*].value
  rewrite: [{ from: "(.)", to: "$1 " }]
  same: unordered-text
  when: { ^.name: notify-keyspace-events }
  why: Each letter of `notify-keyspace-events` is a flag, and Redis returns them in its own order.
  fix: Write the letters in the order that comes back.
  reference: https://github.com/redis/redis/issues/4484
  examples:
    noise:
      - before: { parameter: [{ name: notify-keyspace-events, value: xE }] }
        after: { parameter: [{ name: notify-keyspace-events, value: Ex }] }
    real:
      - after: { parameter: [{ name: notify-keyspace-events, value: ex }] }

- id: aws/insights-retention-off
  resources: [aws_db_instance, aws_rds_cluster_instance]
  path: performance_insights_retention_period
  inert: true
  when: { $before: $zero, performance_insights_enabled: false }
  why: RDS keeps no retention period while Performance Insights is off.
  fix: Set the retention period only when Performance Insights is on.
  reference: https://github.com/terraform-aws-modules/terraform-aws-rds/pull/153
  examples:
    noise:
      - before: { performance_insights_enabled: false, performance_insights_retention_period: 0 }
        after: { performance_insights_enabled: false, performance_insights_retention_period: 7 }
    real:
      - after: { performance_insights_enabled: true, performance_insights_retention_period: 7 }
