# Types of the google providers that hold only settings. An entry with `holds` takes precedence.

- id: google/no-data/access
  resources:
    - google_*_iam_member
    - google_*_iam_binding
    - google_*_iam_policy
    - google_*_iam_audit_config
    - google_*_iam_custom_role
    - google_iam_*
    - google_iap_*
    - google_service_account
    - google_service_account_key
    - google_access_context_manager_*
    - google_org_policy_*
    - google_*_organization_policy
    - google_organization_policy
    - google_tags_*
    - google_binary_authorization_*
    - google_cloud_identity_*
    - google_essential_contacts_contact
    - google_privileged_access_manager_*
    - google_project_service
    - google_project_service_identity
    - google_folder
    - google_resource_manager_lien
    - google_apikeys_key
    - google_kms_key_ring
    - google_kms_secret_ciphertext
    - google_os_*
    - google_sql_user
    - google_sql_ssl_cert
    - google_alloydb_user
    - google_storage_*_acl
    - google_storage_*_access_control
    - google_storage_hmac_key
  risk:
    holds-no-data: true
    examples:
      harmless: [{type: google_storage_bucket_iam_member, before: {}}]

- id: google/no-data/compute-and-network
  resources:
    - google_compute_*
    - google_network_*
    - google_dns_*
    - google_certificate_manager_*
    - google_service_networking_*
    - google_service_directory_*
    - google_vpc_access_connector
    - google_beyondcorp_*
    - google_container_node_pool
    - google_container_*_node_pool
    - google_gke_hub_*
    - google_cloud_run_*
    - google_cloudfunctions*
    - google_cloudbuild*
    - google_clouddeploy_*
    - google_cloud_scheduler_job
    - google_eventarc_*
    - google_workflows_workflow
    - google_endpoints_service
    - google_api_gateway_*
    - google_app_engine_*_rule*
    - google_app_engine_domain_mapping
    - google_app_engine_*_app_version
  except-resources:
    - google_dns_managed_zone
    - google_compute_storage_pool
    - google_compute_instance_group_manager
    - google_compute_region_instance_group_manager
    - google_compute_per_instance_config
    - google_compute_region_per_instance_config
  risk:
    holds-no-data: true
    examples:
      harmless: [{before: {}}]

- id: google/no-data/instance-groups
  resources: [google_compute_instance_group_manager, google_compute_region_instance_group_manager]
  risk:
    holds-no-data: true
    when: {stateful_disk: $unset}
    examples:
      harmless: [{before: {stateful_disk: null}}]

- id: google/no-data/operations
  resources:
    - google_monitoring_*
    - google_logging_*
    - google_billing_budget
    - google_scc_*
    - google_cloud_asset_*
    - google_data_loss_prevention_*
  risk:
    holds-no-data: true
    examples:
      harmless: [{type: google_monitoring_alert_policy, before: {}}]

- id: google/no-data/beside-stores
  resources:
    - google_alloydb_instance
    - google_memcache_instance
    - google_pubsub_topic
    - google_pubsub_schema
    - google_bigquery_connection
    - google_bigquery_data_transfer_config
    - google_bigquery_dataset_access
    - google_bigquery_job
    - google_bigquery_reservation*
    - google_bigquery_routine
    - google_bigquery_*_policy
    - google_bigtable_app_profile
    - google_bigtable_*_view
    - google_firestore_index
    - google_firebaserules_*
    - google_datastream_*
    - google_storage_notification
    - google_storage_managed_folder
    - google_storage_transfer_*
    - google_storage_anywhere_cache
    - google_managed_kafka_acl
    - google_managed_kafka_connect*
    - google_dataproc_autoscaling_policy
    - google_dataproc_job
    - google_dataproc_workflow_template
    - google_vertex_ai_endpoint
    - google_vertex_ai_index_endpoint*
  risk:
    holds-no-data: true
    examples:
      harmless: [{before: {}}]
