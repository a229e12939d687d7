# Attributes that two azurerm resources can both manage.

- id: azurerm/shared/security-rules
  resources: azurerm_network_security_group
  risk:
    shares:
      - path: security_rule
        with:
          resource: azurerm_network_security_rule
          link: {network_security_group_name: [name], resource_group_name: [resource_group_name]}
    examples:
      fights:
        - before: {name: a, resource_group_name: a, security_rule: [{name: web}]}
          after: {name: a, resource_group_name: a, security_rule: []}
          beside: {azurerm_network_security_rule: {network_security_group_name: a, resource_group_name: a, name: web}}

- id: azurerm/shared/routes
  resources: azurerm_route_table
  risk:
    shares:
      - path: route
        with: {resource: azurerm_route, link: {route_table_name: [name], resource_group_name: [resource_group_name]}}
    examples:
      fights:
        - before: {name: a, resource_group_name: a, route: [{name: web}]}
          after: {name: a, resource_group_name: a, route: []}
          beside: {azurerm_route: {route_table_name: a, resource_group_name: a, name: web}}

- id: azurerm/shared/virtual-network
  resources: azurerm_virtual_network
  risk:
    shares:
      - path: subnet
        with:
          resource: azurerm_subnet
          link: {virtual_network_name: [name], resource_group_name: [resource_group_name]}
      - path: dns_servers
        with: {resource: azurerm_virtual_network_dns_servers, link: {virtual_network_id: [id]}}
        whole: true
    examples:
      fights:
        - before: {name: a, resource_group_name: a, subnet: [{name: web}]}
          after: {name: a, resource_group_name: a, subnet: []}
          beside: {azurerm_subnet: {virtual_network_name: a, resource_group_name: a, name: web}}

- id: azurerm/shared/key-vault
  resources: azurerm_key_vault
  risk:
    shares:
      - {path: access_policy, with: {resource: azurerm_key_vault_access_policy, link: {key_vault_id: [id]}}}
      - path: contact
        with: {resource: azurerm_key_vault_certificate_contacts, link: {key_vault_id: [id]}}
        whole: true
    examples:
      fights:
        - before: {id: a, access_policy: [{object_id: app}]}
          after: {id: a, access_policy: []}
          beside: {azurerm_key_vault_access_policy: {key_vault_id: a, object_id: app}}

- id: azurerm/shared/storage-account
  resources: azurerm_storage_account
  risk:
    shares:
      - path: network_rules
        with: {resource: azurerm_storage_account_network_rules, link: {storage_account_id: [id]}}
        whole: true
      - path: customer_managed_key
        with: {resource: azurerm_storage_account_customer_managed_key, link: {storage_account_id: [id]}}
        whole: true
      - path: queue_properties
        with: {resource: azurerm_storage_account_queue_properties, link: {storage_account_id: [id]}}
        whole: true
      - path: static_website
        with: {resource: azurerm_storage_account_static_website, link: {storage_account_id: [id]}}
        whole: true
    examples:
      fights:
        - before: {id: a, network_rules: theirs}
          after: {id: a, network_rules: ours}
          beside: {azurerm_storage_account_network_rules: {storage_account_id: a}}

- id: azurerm/shared/app-network
  resources:
    - azurerm_linux_web_app
    - azurerm_windows_web_app
    - azurerm_linux_function_app
    - azurerm_windows_function_app
  risk:
    shares:
      - path: virtual_network_subnet_id
        with: {resource: azurerm_app_service_virtual_network_swift_connection, link: {app_service_id: [id]}}
        whole: true
    examples:
      fights:
        - before: {id: a, virtual_network_subnet_id: theirs}
          after: {id: a, virtual_network_subnet_id: ours}
          beside: {azurerm_app_service_virtual_network_swift_connection: {app_service_id: a}}

- id: azurerm/shared/ip-group
  resources: azurerm_ip_group
  risk:
    shares:
      - {path: cidrs, with: {resource: azurerm_ip_group_cidr, link: {ip_group_id: [id]}}}
    examples:
      fights:
        - before: {id: a, cidrs: ["10.0.0.0/8"]}
          after: {id: a, cidrs: []}
          beside: {azurerm_ip_group_cidr: {ip_group_id: a, cidr: "10.0.0.0/8"}}

- id: azurerm/shared/iot-routes
  resources: azurerm_iothub
  risk:
    shares:
      - {path: route, with: {resource: azurerm_iothub_route, link: {iothub_name: [name]}}}
    examples:
      fights:
        - before: {name: a, route: [{name: web}]}
          after: {name: a, route: []}
          beside: {azurerm_iothub_route: {iothub_name: a, name: web}}
