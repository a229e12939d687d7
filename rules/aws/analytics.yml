- id: aws/firehose-processor-defaults
  resources: [aws_kinesis_firehose_delivery_stream]
  explains:
    - path: "**.processors[*].parameters[*]"
      server-default:
        $one-of:
          - { parameter_name: NumberOfRetries, parameter_value: 3 }
          - { parameter_name: BufferIntervalInSeconds, parameter_value: 60 }
    # One way only: older providers hide a buffer of 3 MB, so adding 1 MB can be an edit.
    - path: "**.processors[*].parameters[*]"
      # For Splunk the default buffer is smaller.
      except-paths: [splunk_configuration]
      server-owned: { parameter_name: BufferSizeInMBs, parameter_value: 1 }
    - path: "**.processors[*].parameters"
      same: unordered
  why: Firehose fills in the default retries and buffer of a Lambda processor, and the provider hides some of them.
  fix: Upgrade the provider, and leave out parameters that hold their default.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-aws/pull/35137
  examples:
    noise:
      - before: { extended_s3_configuration: [{ processing_configuration: [{ processors: [{ parameters: [] }] }] }] }
        after:
          extended_s3_configuration:
            - processing_configuration: [{ processors: [{ parameters: [{ parameter_name: NumberOfRetries, parameter_value: "3" }] }] }]
    real:
      - after:
          extended_s3_configuration:
            - processing_configuration: [{ processors: [{ parameters: [{ parameter_name: NumberOfRetries, parameter_value: "0" }] }] }]
      - before: { splunk_configuration: [{ processing_configuration: [{ processors: [{ parameters: [{ parameter_name: BufferSizeInMBs, parameter_value: "1" }] }] }] }] }
        after: { splunk_configuration: [{ processing_configuration: [{ processors: [{ parameters: [] }] }] }] }

- id: aws/emr-configuration-keys
  resources: [aws_emr_cluster, aws_emr_instance_group]
  path: ["configurations_json<json>[*].Configurations", "configurations_json<json>[*].Properties", "configurations_json<json>[*].Configurations[*].Configurations"]
  same: empty-or-absent
  why: EMR drops an empty `Configurations` list and adds an empty `Properties` map.
  fix: Write the JSON as EMR returns it.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/7101
  examples:
    noise:
      - before: { configurations_json: '[{"Classification":"spark","Properties":{}}]' }
        after: { configurations_json: '[{"Classification":"spark","Configurations":[]}]' }
        replace: [configurations_json]
    real:
      - before: { configurations_json: '[{"Classification":"spark","Properties":{"maximizeResourceAllocation":"true"}}]' }

- id: aws/msk-unused-authentication
  resources: [aws_msk_cluster]
  explains:
    - path: client_authentication[*].tls
      server-owned: [{}]
    - path: client_authentication[*].sasl
      server-default: [{ $rest: $zero }]
    - path: ["client_authentication[*].sasl[*].iam", "client_authentication[*].sasl[*].scram"]
      same: zero
  why: MSK reports the ways to authenticate that are switched off as empty blocks.
  fix: Declare the empty block, or upgrade the provider.
  reference: https://github.com/cloudposse/terraform-aws-msk-apache-kafka-cluster/issues/52
  examples:
    noise:
      - before: { client_authentication: [{ sasl: [{ iam: true }], tls: [{ certificate_authority_arns: [] }] }] }
        after: { client_authentication: [{ sasl: [{ iam: true }], tls: [] }] }
    real:
      - before: { client_authentication: [{ sasl: [{ iam: true }], tls: [{ certificate_authority_arns: [example] }] }] }

- id: aws/bedrock-deletion-threshold
  resources: [aws_bedrockagent_data_source]
  path: "**.deletion_protection_configuration[*].deletion_protection_threshold"
  server-default: 15
  why: Bedrock fills in a deletion protection threshold of 15.
  fix: Declare the default.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/49959
  examples:
    noise:
      - before: { data_source_configuration: [{ managed_knowledge_base_connector_configuration: [{ deletion_protection_configuration: [{ deletion_protection_threshold: 15 }] }] }] }
        after: { data_source_configuration: [{ managed_knowledge_base_connector_configuration: [{ deletion_protection_configuration: [{ deletion_protection_threshold: null }] }] }] }
    real:
      - before: { data_source_configuration: [{ managed_knowledge_base_connector_configuration: [{ deletion_protection_configuration: [{ deletion_protection_threshold: 5 }] }] }] }

- id: aws/crawler-catalog-grouping
  resources: [aws_glue_crawler]
  path: configuration
  server-owned: { $regex: '\{("Version":1(\.0)?,"Grouping":\{"TableGroupingPolicy":"CombineCompatibleSchemas"\}|"Grouping":\{"TableGroupingPolicy":"CombineCompatibleSchemas"\},"Version":1(\.0)?)\}' }
  when: { catalog_target: $set, s3_target: $unset }
  why: Glue combines compatible schemas for a crawler of catalog tables, and puts the setting back after it is removed.
  fix: Declare `configuration` as Glue returns it.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/30212
  examples:
    noise:
      - before: { catalog_target: [{ tables: [orders] }], configuration: '{"Version":1.0,"Grouping":{"TableGroupingPolicy":"CombineCompatibleSchemas"}}' }
        after: { catalog_target: [{ tables: [orders] }], configuration: null }
    real:
      - before: { s3_target: [{ path: "s3://orders" }], configuration: '{"Version":1.0,"Grouping":{"TableGroupingPolicy":"CombineCompatibleSchemas"}}' }
        after: { s3_target: [{ path: "s3://orders" }], configuration: null }
      - before: { catalog_target: [{ tables: [orders] }], configuration: '{"Version":1.0,"Grouping":{"TableGroupingPolicy":"CombineCompatibleSchemas"},"CreatePartitionIndex":false}' }
