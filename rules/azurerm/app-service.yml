- id: azurerm/app-insights-link-tags
  resources: [azurerm_*_web_app*, azurerm_*function_app*, azurerm_app_service, azurerm_app_service_slot, azurerm_logic_app_standard]
  path:
    - 'tags["hidden-link: /app-insights-conn-string"]'
    - 'tags["hidden-link: /app-insights-instrumentation-key"]'
    - 'tags["hidden-link: /app-insights-resource-id"]'
  server-owned: $set
  why: Azure tags an app that reports to Application Insights, and puts the tags back after they are removed.
  fix: Declare the three `hidden-link` tags with the values of the Application Insights resource.
  fix-hcl: |
    tags = {
      "hidden-link: /app-insights-conn-string"         = azurerm_application_insights.this.connection_string
      "hidden-link: /app-insights-instrumentation-key" = azurerm_application_insights.this.instrumentation_key
      "hidden-link: /app-insights-resource-id"         = azurerm_application_insights.this.id
    }
  reference: https://github.com/hashicorp/terraform-provider-azurerm/issues/16569
  examples:
    noise:
      - type: azurerm_linux_function_app
        before: { tags: { team: shop, "hidden-link: /app-insights-instrumentation-key": 11111111-1111-4111-8111-111111111111 } }
        after: { tags: { team: shop } }
    real:
      - before: { tags: { team: shop, hidden-title: Checkout } }

- id: azurerm/app-empty-cors
  resources: [azurerm_*_web_app*, azurerm_*function_app*, azurerm_app_service, azurerm_app_service_slot, azurerm_logic_app_standard]
  path: site_config[*].cors[*]
  server-default: { allowed_origins: $unset, support_credentials: $zero }
  why: A `cors` block that allows no origin is the same as none, and App Service returns either.
  fix: Emit the `cors` block only when it has origins, and use a current provider.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-azurerm/issues/19473
  examples:
    noise:
      - type: azurerm_linux_web_app
        before: { site_config: [{ cors: [{ allowed_origins: [], support_credentials: false }] }] }
        after: { site_config: [{ cors: [] }] }
    real:
      - before: { site_config: [{ cors: [{ allowed_origins: ["https://example.com"], support_credentials: false }] }] }

- id: azurerm/app-root-application
  resources: [azurerm_windows_web_app, azurerm_windows_web_app_slot]
  path: site_config[*].virtual_application
  server-default:
    - virtual_path: /
      physical_path: site\wwwroot
      preload: { $at: "site_config[0].always_on" }
  why: Every Windows app has a root virtual application, which the provider shows or hides depending on `always_on`.
  fix: Leave the root `virtual_application` out unless there are others beside it, and use a current provider.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-azurerm/issues/16326
  examples:
    noise:
      - before:
          site_config:
            - always_on: false
              virtual_application: [{ virtual_path: /, physical_path: site\wwwroot, preload: false }]
        after: { site_config: [{ always_on: false, virtual_application: [] }] }
    real:
      - before:
          site_config:
            - always_on: false
              virtual_application: [{ virtual_path: /, physical_path: site\wwwroot\public, preload: false }]

- id: azurerm/app-logs-off
  resources: [azurerm_*_web_app*, azurerm_app_service, azurerm_app_service_slot]
  explains:
    - path: logs[*].application_logs[*]
      server-default: { file_system_level: "Off" }
    - path: logs[*]
      server-default:
        detailed_error_messages: $zero
        failed_request_tracing: $zero
        application_logs: { $optional: [{ file_system_level: "Off" }] }
  why: Logging that is switched off is App Service's default, which the provider does not read back as a block.
  fix: Leave the block out while logging is off.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-azurerm/pull/29150
  examples:
    noise:
      - type: azurerm_windows_web_app
        before: { logs: [{ failed_request_tracing: true, application_logs: [] }] }
        after: { logs: [{ failed_request_tracing: true, application_logs: [{ file_system_level: "Off" }] }] }
    real:
      - after:
          logs:
            - failed_request_tracing: true
              application_logs: [{ file_system_level: "Off", azure_blob_storage: [{ level: Error }] }]

- id: azurerm/app-auth-off
  resources: [azurerm_*_web_app*, azurerm_*_function_app*]
  path: auth_settings[*]
  server-default: { enabled: false, $rest: $any }
  why: The provider does not read back an `auth_settings` block that is switched off.
  fix: Emit the `auth_settings` block only when authentication is on.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-azurerm/issues/21320
  examples:
    noise:
      - type: azurerm_windows_function_app
        before: { auth_settings: [] }
        after: { auth_settings: [{ enabled: false }] }
    real:
      - before: { auth_settings: [{ enabled: true }] }

- id: azurerm/app-setting-duplicate
  resources: [azurerm_*_web_app*, azurerm_*function_app*]
  explains:
    - path: app_settings.FUNCTIONS_EXTENSION_VERSION
      server-default: { $at: functions_extension_version }
    - path: app_settings.APPINSIGHTS_INSTRUMENTATIONKEY
      server-default: { $at: "site_config[0].application_insights_key" }
    - path: app_settings.APPLICATIONINSIGHTS_CONNECTION_STRING
      server-default: { $at: "site_config[0].application_insights_connection_string" }
    - path: app_settings.WEBSITE_HEALTHCHECK_MAXPINGFAILURES
      server-default: { $at: "site_config[0].health_check_eviction_time_in_min" }
    - path: app_settings.WEBSITE_HTTPLOGGING_RETENTION_DAYS
      server-default: { $at: "logs[0].http_logs[0].file_system[0].retention_in_days" }
    - path: app_settings.WEBSITE_VNET_ROUTE_ALL
      server-default: "1"
      when: { "site_config[0].vnet_route_all_enabled": true }
  why: The provider reads this app setting back into an attribute of its own, which already holds the value.
  fix: Remove the key from `app_settings` and set only the dedicated attribute.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-azurerm/issues/22540
  examples:
    noise:
      - type: azurerm_linux_function_app
        before: { functions_extension_version: "~4", app_settings: { MODE: live } }
        after: { functions_extension_version: "~4", app_settings: { MODE: live, FUNCTIONS_EXTENSION_VERSION: "~4" } }
    real:
      - after: { functions_extension_version: "~4", app_settings: { MODE: live, FUNCTIONS_EXTENSION_VERSION: "~3" } }

- id: azurerm/app-sticky-setting-order
  resources: [azurerm_*_web_app, azurerm_*function_app*]
  path: ["sticky_settings[*].app_setting_names", "sticky_settings[*].connection_string_names"]
  same: unordered
  why: The names of the settings that stay with a slot form a set.
  fix: List the names in the order that Azure returns.
  reference: https://github.com/hashicorp/terraform-provider-azurerm/issues/27980
  examples:
    noise:
      - type: azurerm_windows_web_app
        before: { sticky_settings: [{ app_setting_names: [MODE, API_URL] }] }
        after: { sticky_settings: [{ app_setting_names: [API_URL, MODE] }] }
    real:
      - after: { sticky_settings: [{ app_setting_names: [API_URL] }] }

- id: azurerm/linux-plan-kind
  resources: [azurerm_app_service_plan]
  explains:
    - path: kind
      inert: true
      when:
        reserved: true
        "sku[0].tier": { $regex: "Basic|Standard|Premium(V[23])?" }
        $before: linux
        $after: { $regex: "(?i)functionapp" }
    - path: kind
      inert: true
      when:
        reserved: true
        "sku[0].tier": Dynamic
        $before: functionapp
        $after: { $regex: "(?i)linux" }
  why: Azure derives the kind of a Linux plan from its tier, so a new plan comes back with the old kind.
  fix: Write `FunctionApp` for the `Dynamic` tier and `Linux` for a dedicated one, or move to `azurerm_service_plan`.
  fix-hcl: kind = <before>
  reference: https://github.com/hashicorp/terraform-provider-azurerm/issues/4396
  examples:
    noise:
      - before: { kind: linux, reserved: true, sku: [{ tier: PremiumV2 }] }
        after: { kind: FunctionApp, reserved: true, sku: [{ tier: PremiumV2 }] }
        replace: [kind]
      - before: { kind: functionapp, reserved: true, sku: [{ tier: Dynamic }] }
        after: { kind: Linux, reserved: true, sku: [{ tier: Dynamic }] }
        replace: [kind]
    real:
      - after: { kind: FunctionApp, reserved: true, sku: [{ tier: Dynamic }] }
      - after: { kind: Windows, reserved: false, sku: [{ tier: PremiumV2 }] }
      - before: { kind: functionapp, reserved: false, sku: [{ tier: Dynamic }] }
        after: { kind: Linux, reserved: true, sku: [{ tier: Dynamic }] }
