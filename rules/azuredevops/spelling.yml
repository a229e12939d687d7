- id: azuredevops/permission-case
  resources: [azuredevops_*_permissions]
  path: permissions.*
  same: case
  why: The provider accepts `Allow`, `Deny` and `NotSet` in any letter case and reads them back in lower case.
  fix: Write the permissions in lower case.
  reference: https://github.com/microsoft/terraform-provider-azuredevops/issues/1447
  examples:
    noise:
      - type: azuredevops_git_permissions
        before: { permissions: { ForcePush: deny } }
        after: { permissions: { ForcePush: Deny } }
    real:
      - after: { permissions: { ForcePush: NotSet } }

- id: azuredevops/branch-ref
  resources: [azuredevops_build_definition]
  path: repository[*].branch_name
  rewrite: [{ from: ^refs/heads/, to: "" }]
  why: Azure DevOps expands a pipeline's branch to its full ref when the pipeline is saved in the browser.
  fix: Write the full ref, or upgrade the provider.
  reference: https://github.com/microsoft/terraform-provider-azuredevops/issues/1478
  examples:
    noise:
      - before: { repository: [{ branch_name: refs/heads/main }] }
        after: { repository: [{ branch_name: main }] }
    real:
      - before: { repository: [{ branch_name: refs/tags/main }] }

- id: azuredevops/basic-licence
  resources: [azuredevops_user_entitlement, azuredevops_group_entitlement, azuredevops_service_principal_entitlement]
  path: account_license_type
  same: { synonyms: [[basic, express]] }
  why: The licence that is shown as Basic is called `express` in the API.
  fix: Write `express`.
  reference: https://github.com/microsoft/terraform-provider-azuredevops/pull/707
  examples:
    noise:
      - before: { account_license_type: express }
        after: { account_license_type: basic }
    real:
      - before: { account_license_type: stakeholder }

- id: azuredevops/scale-set-id-case
  resources: [azuredevops_elastic_pool]
  path: azure_resource_id
  same: azure-id
  why: Azure DevOps returns the id of the scale set in another letter case.
  fix: Write the id in the case that is returned, or upgrade the provider.
  reference: https://github.com/microsoft/terraform-provider-azuredevops/pull/1546
  examples:
    noise:
      - before: { azure_resource_id: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/CI/providers/Microsoft.Compute/virtualMachineScaleSets/agents }
        after: { azure_resource_id: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/ci/providers/Microsoft.Compute/virtualMachineScaleSets/agents }
    real:
      - after: { azure_resource_id: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/ci2/providers/Microsoft.Compute/virtualMachineScaleSets/agents }
