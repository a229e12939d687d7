# Types of the azurerm provider that hold only settings. An entry with `holds` takes precedence.

- id: azurerm/no-data/network
  resources:
    - azurerm_subnet
    - azurerm_subnet_*
    - azurerm_virtual_network*
    - azurerm_virtual_hub*
    - azurerm_virtual_wan
    - azurerm_network_*
    - azurerm_route
    - azurerm_route_*
    - azurerm_nat_gateway*
    - azurerm_public_ip*
    - azurerm_lb
    - azurerm_lb_*
    - azurerm_application_gateway
    - azurerm_application_security_group
    - azurerm_application_load_balancer*
    - azurerm_firewall*
    - azurerm_web_application_firewall_policy
    - azurerm_bastion_host
    - azurerm_vpn_*
    - azurerm_point_to_site_vpn_gateway
    - azurerm_local_network_gateway
    - azurerm_express_route_*
    - azurerm_private_endpoint*
    - azurerm_private_link_service
    - azurerm_private_dns_*
    - azurerm_dns_*
    - azurerm_traffic_manager_*
    - azurerm_cdn_*
    - azurerm_frontdoor*
    - azurerm_ip_group*
    - azurerm_palo_alto_*
    - azurerm_relay_*
  risk:
    holds-no-data: true
    examples:
      harmless: [{before: {}}]

- id: azurerm/no-data/access
  resources:
    - azurerm_role_*
    - azurerm_pim_*
    - azurerm_user_assigned_identity
    - azurerm_federated_identity_credential
    - azurerm_management_group
    - azurerm_management_lock
    - azurerm_policy_*
    - azurerm_lighthouse_*
    - azurerm_ssh_public_key
    - azurerm_resource_provider_*
    - azurerm_marketplace_*
    - azurerm_key_vault_certificate_*
    - azurerm_disk_access
    - azurerm_disk_encryption_set
    - azurerm_container_registry_*
  risk:
    holds-no-data: true
    examples:
      harmless: [{before: {}}]

- id: azurerm/no-data/compute
  resources:
    - azurerm_service_plan
    - azurerm_app_service_*
    - azurerm_linux_web_app*
    - azurerm_windows_web_app*
    - azurerm_linux_function_app*
    - azurerm_windows_function_app*
    - azurerm_function_app*
    - azurerm_web_app_*
    - azurerm_static_web_app*
    - azurerm_container_app*
    - azurerm_container_group
    - azurerm_kubernetes_cluster_node_pool
    - azurerm_kubernetes_flux_configuration
    - azurerm_availability_set
    - azurerm_proximity_placement_group
    - azurerm_*_virtual_machine_scale_set
    - azurerm_virtual_machine_run_command
    - azurerm_maintenance_*
    - azurerm_logic_app_*
    - azurerm_api_management_*
    - azurerm_data_factory_*
    - azurerm_automation_*
    - azurerm_stream_analytics_*
    - azurerm_spring_cloud_*
    - azurerm_virtual_desktop_*
    - azurerm_bot_*
    - azurerm_signalr_*
    - azurerm_web_pubsub*
    - azurerm_cognitive_deployment
    - azurerm_app_configuration_*
  except-resources: [azurerm_api_management_user]
  risk:
    holds-no-data: true
    examples:
      harmless: [{before: {}}]

- id: azurerm/no-data/operations
  resources:
    - azurerm_monitor_*
    - azurerm_application_insights_*
    - azurerm_log_analytics_data*
    - azurerm_log_analytics_linked_*
    - azurerm_log_analytics_query_pack*
    - azurerm_log_analytics_saved_search
    - azurerm_log_analytics_solution
    - azurerm_sentinel_alert_rule_*
    - azurerm_sentinel_data_connector_*
    - azurerm_security_center_*
    - azurerm_consumption_budget_*
    - azurerm_portal_dashboard
    - azurerm_eventgrid_*
  risk:
    holds-no-data: true
    examples:
      harmless: [{type: azurerm_monitor_action_group, before: {}}]

- id: azurerm/no-data/settings
  resources:
    - azurerm_*_rule
    - azurerm_*_association
    - azurerm_*_assignment
    - azurerm_*_attachment
    - azurerm_*_configuration
    - azurerm_*_extension
    - azurerm_*_policy
    - azurerm_*_administrator
    - azurerm_*_role_definition
    - azurerm_*_customer_managed_key
    - azurerm_*_managed_private_endpoint
    - azurerm_*_data_connection
    - azurerm_eventhub_consumer_group
    - azurerm_*_disaster_recovery_config
    - azurerm_redis_linked_server
    - azurerm_databricks_access_connector
    - azurerm_batch_pool
    - azurerm_machine_learning_datastore_*
    - azurerm_iothub_*
    - azurerm_mssql_elasticpool
    - azurerm_mssql_failover_group
    - azurerm_mssql_job*
    - azurerm_cosmosdb_sql_function
    - azurerm_cosmosdb_sql_stored_procedure
    - azurerm_cosmosdb_sql_trigger
    - azurerm_storage_account_*
    - azurerm_storage_object_replication
    - azurerm_synapse_spark_pool
    - azurerm_synapse_linked_service
  risk:
    holds-no-data: true
    examples:
      harmless: [{type: azurerm_mssql_firewall_rule, before: {}}]
