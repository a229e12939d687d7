# Types of the aws provider that hold only settings. An entry with `holds` takes precedence.

- id: aws/no-data/network
  resources:
    - aws_vpc
    - aws_vpc_*
    - aws_vpclattice_*
    - aws_vpn_*
    - aws_default_*
    - aws_subnet
    - aws_route
    - aws_route_*
    - aws_main_route_table_association
    - aws_internet_gateway*
    - aws_egress_only_internet_gateway
    - aws_nat_gateway*
    - aws_eip
    - aws_eip_*
    - aws_customer_gateway
    - aws_network_*
    - aws_networkfirewall_*
    - aws_networkmanager_*
    - aws_networkmonitor_*
    - aws_networkflowmonitor_*
    - aws_security_group*
    - aws_dx_*
    - aws_flow_log
    - aws_lb
    - aws_lb_*
    - aws_alb
    - aws_alb_*
    - aws_elb
    - aws_elb_*
    - aws_load_balancer_*
    - aws_app_cookie_stickiness_policy
    - aws_proxy_protocol_policy
    - aws_globalaccelerator_*
    - aws_cloudfront_*
    - aws_cloudfrontkeyvaluestore_*
    - aws_route53_*
    - aws_route53profiles_*
    - aws_route53recovery*
    - aws_service_discovery_*
    - aws_appmesh_*
    - aws_api_gateway_*
    - aws_apigatewayv2_*
    - aws_appsync_*
    - aws_waf_*
    - aws_wafregional_*
    - aws_wafv2_*
    - aws_shield_*
    - aws_fms_*
    - aws_verifiedaccess_*
    - aws_acm_*
  except-resources: [aws_route53_zone, aws_route53_key_signing_key]
  risk:
    holds-no-data: true
    examples:
      harmless: [{before: {}}]

- id: aws/no-data/access
  resources:
    - aws_iam_*
    - aws_ssoadmin_*
    - aws_identitystore_group*
    - aws_ram_*
    - aws_rolesanywhere_*
    - aws_accessanalyzer_*
    - aws_account_*
    - aws_lakeformation_*
    - aws_key_pair
    - aws_kms_alias
    - aws_kms_grant
    - aws_kms_ciphertext
    - aws_kms_replica_key
    - aws_kms_replica_external_key
    - aws_acmpca_certificate
    - aws_acmpca_certificate_authority_certificate
    - aws_organizations_organizational_unit
    - aws_organizations_delegated_administrator
    - aws_secretsmanager_secret_rotation
    - aws_secretsmanager_secret_version
    - aws_cognito_user_pool_*
    - aws_cognito_user_group
    - aws_cognito_user_in_group
    - aws_cognito_identity_pool_*
    - aws_cognito_identity_provider
    - aws_cognito_managed_*
    - aws_cognito_resource_server
    - aws_elasticache_user*
    - aws_memorydb_acl
    - aws_memorydb_user
    - aws_transfer_access
    - aws_transfer_user
    - aws_transfer_ssh_key
  risk:
    holds-no-data: true
    examples:
      harmless: [{type: aws_iam_role, before: {}}]

- id: aws/no-data/compute
  resources:
    - aws_ec2_*
    - aws_launch_*
    - aws_autoscaling*
    - aws_appautoscaling_*
    - aws_placement_group
    - aws_ecs_*
    - aws_eks_access_*
    - aws_eks_fargate_profile
    - aws_eks_node_group
    - aws_eks_addon
    - aws_eks_identity_provider_config
    - aws_lambda_*
    - aws_apprunner_*
    - aws_batch_*
    - aws_amplify_*
    - aws_appconfig_*
    - aws_sfn_*
    - aws_scheduler_*
    - aws_pipes_pipe
    - aws_codebuild_*
    - aws_codedeploy_*
    - aws_codepipeline*
    - aws_codestar*
    - aws_codeconnections_*
    - aws_imagebuilder_*
    - aws_ssm_*
    - aws_ssmcontacts_*
    - aws_fis_*
    - aws_sagemaker_endpoint*
    - aws_sagemaker_model
    - aws_sagemaker_pipeline
    - aws_emr_studio*
    - aws_emrcontainers_*
    - aws_emrserverless_application
    - aws_elastic_beanstalk_application_version
    - aws_elastic_beanstalk_configuration_template
    - aws_ebs_default_kms_key
    - aws_ebs_encryption_by_default
    - aws_ebs_fast_snapshot_restore
  except-resources: [aws_ssm_parameter, aws_ec2_fleet, aws_codebuild_report_group]
  risk:
    holds-no-data: true
    examples:
      harmless: [{before: {}}]

- id: aws/no-data/operations
  resources:
    - aws_cloudwatch_*
    - aws_cloudtrail
    - aws_config_*
    - aws_xray_*
    - aws_oam_*
    - aws_synthetics_*
    - aws_budgets_*
    - aws_ce_*
    - aws_cur_*
    - aws_chatbot_*
    - aws_notifications*
    - aws_servicequotas_*
    - aws_resourcegroups_*
    - aws_resourceexplorer2_*
    - aws_sns_*
    - aws_ses_*
    - aws_sesv2_*
    - aws_guardduty_filter
    - aws_guardduty_*_feature
    - aws_securityhub_*
    - aws_inspector2_*
    - aws_prometheus_alert_manager_definition
    - aws_prometheus_rule_group_namespace
    - aws_prometheus_scraper
    - aws_grafana_workspace_*
    - aws_backup_selection
    - aws_backup_vault_notifications
    - aws_backup_*_settings
  risk:
    holds-no-data: true
    examples:
      harmless: [{before: {}}]

- id: aws/no-data/beside-stores
  resources:
    - aws_s3_bucket_*
    - aws_s3_access_point
    - aws_s3_account_public_access_block
    - aws_s3control_access_*
    - aws_s3control_*_access_point
    - aws_efs_access_point
    - aws_efs_mount_target
    - aws_ecr_pull_through_cache_rule
    - aws_ecr_repository_creation_template
    - aws_db_proxy*
    - aws_rds_cluster_instance
    - aws_rds_cluster_endpoint
    - aws_rds_global_cluster
    - aws_docdb_cluster_instance
    - aws_docdb_global_cluster
    - aws_neptune_cluster_instance
    - aws_neptune_cluster_endpoint
    - aws_neptune_global_cluster
    - aws_redshiftserverless_workgroup
    - aws_dax_cluster
    - aws_dynamodb_contributor_insights
    - aws_dynamodb_global_secondary_index
    - aws_dynamodb_kinesis_streaming_destination
    - aws_kinesis_stream_consumer
    - aws_kinesis_firehose_delivery_stream
    - aws_mskconnect_*
    - aws_msk_replicator
    - aws_dms_*
    - aws_datasync_*
    - aws_glue_partition_index
    - aws_glue_user_defined_function
    - aws_athena_workgroup
    - aws_dynamodb_global_table
    - aws_elasticache_global_replication_group
    - aws_glue_classifier
    - aws_glue_connection
    - aws_glue_crawler
    - aws_glue_job
    - aws_glue_trigger
    - aws_glue_workflow
    - aws_athena_named_query
    - aws_athena_prepared_statement
    - aws_athena_data_catalog
    - aws_iot_topic_rule*
  except-resources: [aws_s3_bucket_object]
  risk:
    holds-no-data: true
    examples:
      harmless: [{before: {}}]

- id: aws/no-data/settings
  resources:
    - aws_*_policy
    - aws_*_attachment
    - aws_*_association
    - aws_*_configuration
    - aws_*_permission
    - aws_*_parameter_group
    - aws_*_option_group
    - aws_*_subnet_group
    - aws_*_event_subscription
    - aws_*_tag
    - aws_*_vpc_endpoint
    - aws_*_endpoint_access
  except-resources: [aws_dlm_lifecycle_policy, aws_efs_replication_configuration]
  risk:
    holds-no-data: true
    examples:
      harmless: [{type: aws_db_subnet_group, before: {}}]
