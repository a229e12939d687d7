# What data sources give when their read is put off until apply. The plan has no old result for a
# read, so without such a rule whatever uses the result is real.

- id: local/file-read-deferred
  resources: [data.local_file, data.local_sensitive_file]
  yields:
    content: file(self.filename)
    content_base64: filebase64(self.filename)
    content_md5: filemd5(self.filename)
    content_sha1: filesha1(self.filename)
    content_sha256: filesha256(self.filename)
    content_sha512: filesha512(self.filename)
    content_base64sha256: filebase64sha256(self.filename)
    content_base64sha512: filebase64sha512(self.filename)
    id: filesha1(self.filename)
  why: The file is read only at apply, but in the checkout it holds what the resource already has.
  fix: Drop the `depends_on`, or read the file with the `file` function.
  reference: https://developer.hashicorp.com/terraform/language/data-sources
  examples:
    noise:
      - files: { blue.txt: pool=blue, green.txt: pool=green }
        before: { content: pool=blue }
        after: { filename: blue.txt, content: (computed) }
    real:
      - after: { filename: green.txt, content: (computed) }
      - files: {}

- id: template/file-read-deferred
  resources: [data.template_file]
  self-contained: true
  yields:
    rendered: templatestring(self.template, coalesce(self.vars, {}))
  why: The template is rendered only at apply, but its text and variables give what the resource already has.
  fix: Use the `templatefile` function, which Terraform evaluates while planning.
  reference: https://github.com/hashicorp/terraform/issues/11806
  examples:
    noise:
      - before: { rendered: port=80 }
        after: { template: "port=${port}", vars: { port: "80" }, rendered: (computed) }
    real:
      - after: { template: "port=${port}", vars: { port: "81" }, rendered: (computed) }

- id: aws/policy-document-deferred
  resources: [data.aws_iam_policy_document]
  self-contained: true
  same: policy
  yields:
    # The provider merges the source documents, its own statements and the overrides, in that order.
    # A later statement replaces one with the same Sid. It drops a condition whose value is a number
    # and reads keys in any case, so such documents are not predicted.
    json: &policy |
      one([
        for documents in [concat(
          [for text in compact(coalesce(try(self.source_policy_documents, null), [])) : jsondecode(text)],
          [jsondecode(replace(jsonencode({
            Version = coalesce(self.version, "2012-10-17")
            Id      = self.policy_id
            Statement = [for s in self.statement : {
              for key, value in merge(
                {
                  Sid         = s.sid
                  Effect      = coalesce(s.effect, "Allow")
                  Action      = s.actions
                  NotAction   = s.not_actions
                  Resource    = s.resources
                  NotResource = s.not_resources
                  Condition = {
                    for test, group in { for c in s.condition : c.test => c... } :
                    test => { for variable, lists in { for c in group : c.variable => c.values... } : variable => flatten(lists) }
                  }
                },
                {
                  for key, blocks in { Principal = s.principals, NotPrincipal = s.not_principals } :
                  key => blocks == [{ type = "*", identifiers = ["*"] }] ? "*" : {
                    for type, lists in { for p in blocks : p.type => p.identifiers... } : type => flatten(lists)
                  }
                },
              ) : key => value if value != null && value != [] && value != {}
            }]
          }), "\\u0026{", "$${"))],
          [for text in compact(coalesce(try(self.override_policy_documents, null), [])) : jsondecode(text)],
        )] : jsonencode({
          Version = reverse(sort(compact([for d in documents : lookup(d, "Version", null)])))[0]
          Id      = try(reverse(compact([for d in documents : lookup(d, "Id", null)]))[0], null)
          Statement = flatten([
            for sid, group in {
              for s in flatten([for d in documents : lookup(d, "Statement", [])]) : try(coalesce(s.Sid), "") => s...
            } : sid == "" ? group : [reverse(group)[0]]
          ])
        }) if alltrue(flatten([
          [for name in ["source_json", "override_json"] : contains([null, ""], try(self[name], null))],
          [for d in documents : [
            [for key in keys(d) : contains(["Version", "Id", "Statement"], key)],
            [for s in flatten([lookup(d, "Statement", [])]) : [
              for tests in coalesce(lookup(s, "Condition", null), {}) : [
                for value in tests : jsonencode(value) != try(tostring(value), "") || contains([true, false], value)
              ]
            ]],
          ]],
        ]))
      ])
    minified_json: *policy
  why: The policy document is built only at apply, but its statements give the policy that is already there.
  fix: >-
    Pass the value through a local, as in `local.topic_arn`; a data source waits only for resources
    that it names directly. Or write the policy with `jsonencode`.
  reference: https://github.com/hashicorp/terraform/issues/32849
  examples:
    noise:
      - before:
          json: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"arn:aws:s3:::home/${aws:username}/*","Principal":{"AWS":"arn:aws:iam::111122223333:root"},"Condition":{"Bool":{"aws:SecureTransport":"true"}}}]}'
        after: &document
          json: (computed)
          version: null
          policy_id: null
          statement:
            - &statement
              sid: null
              effect: null
              actions: ["s3:GetObject"]
              not_actions: null
              resources: ["arn:aws:s3:::home/&{aws:username}/*"]
              not_resources: null
              principals: [{ type: AWS, identifiers: ["arn:aws:iam::111122223333:root"] }]
              not_principals: []
              condition: [{ test: Bool, variable: "aws:SecureTransport", values: ["true"] }]
      - before: &merged
          json: &tls '{"Version":"2012-10-17","Statement":[{"Sid":"Tls","Effect":"Deny","Action":"s3:*","Condition":{"NumericLessThan":{"s3:TlsVersion":"1.2"}}}]}'
        after:
          <<: *document
          statement: []
          source_policy_documents: [&open '{"Statement":[{"Sid":"Tls","Effect":"Allow","Action":"s3:*"}]}']
          override_policy_documents: [*tls]
    real:
      - after: { <<: *document, statement: [{ <<: *statement, effect: Deny }] }
      - after: { <<: *document, statement: [{ <<: *statement, condition: [] }] }
      - after: { <<: *document, statement: [{ <<: *statement, actions: ["s3:GetObject", "s3:PutObject"] }] }
      - after: { <<: *document, source_policy_documents: ['{"Statement":[{"Effect":"Allow","Action":"*","Resource":"*"}]}'] }
      - after: { <<: *document, source_policy_documents: ['{"statement":[{"Effect":"Allow","Action":"*","Resource":"*"}]}'] }
      - before: *merged
        after: { <<: *document, statement: [], source_policy_documents: ['{"Statement":[{"Sid":"Tls","Effect":"Deny","Action":"s3:*","Condition":{"NumericLessThan":{"s3:TlsVersion":1.2}}}]}'] }
      - before: *merged
        after: { <<: *document, statement: [], source_policy_documents: [*tls], override_policy_documents: [*open] }

- id: aws/region-read-deferred
  resources: [data.aws_region]
  self-contained: true
  yields:
    id: &region |
      try(self.endpoint, null) != null ? null : coalesce(try(self.region, null), try(self.name, null), try(provider.region, null))
    name: *region
    region: *region
  why: The region is looked up only at apply, but it is the one that the provider is set to.
  fix: Drop the module's `depends_on`, or pass the region in as a variable.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/29421
  examples:
    noise:
      - provider: { region: eu-north-1 }
        before: { name: eu-north-1 }
        after: { name: (computed) }
    real:
      - provider: { region: eu-west-1 }
      - provider: {}

- id: terraform/caller-read-deferred
  resources: [data.aws_caller_identity, data.aws_partition, data.azurerm_client_config, data.azuread_client_config]
  self-contained: true
  yields:
    account_id: twin.account_id
    partition: twin.partition
    dns_suffix: twin.dns_suffix
    tenant_id: twin.tenant_id
    subscription_id: twin.subscription_id
  why: The account is looked up only at apply, but the same lookup elsewhere in this plan gives what the resource already has.
  fix: Drop the module's `depends_on`, or look the account up outside the module and pass it in.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/42322
  examples:
    noise:
      - state: [{ type: data.aws_caller_identity, values: { account_id: "111122223333" } }]
        before: { account_id: "111122223333" }
        after: { account_id: (computed) }
    real:
      - state: [{ type: data.aws_caller_identity, values: { account_id: "444455556666" } }]
      - state: []

- id: azurerm/resource-group-read-deferred
  resources: [data.azurerm_resource_group]
  same: azure-id
  yields:
    id: '"/subscriptions/${provider.subscription_id}/resourceGroups/${self.name}"'
  why: The resource group is looked up only at apply, but the lookup names the one that is already in use.
  fix: Drop the `depends_on`, or pass the group's id in as a variable.
  reference: https://github.com/claranet/terraform-azurerm-aks/issues/1
  examples:
    noise:
      - provider: { subscription_id: 00000000-0000-0000-0000-000000000001 }
        before: { id: /subscriptions/00000000-0000-0000-0000-000000000001/resourceGroups/nodes }
        after: { name: nodes, id: (computed) }
    real:
      - after: { name: nodes-2, id: (computed) }
      - provider: { subscription_id: 00000000-0000-0000-0000-000000000002 }

- id: google/network-read-deferred
  resources: [data.google_compute_network]
  same: { google-link: { implied: [project] } }
  yields:
    id: &network |
      "${try("projects/${coalesce(self.project, try(provider.project, null))}/", "")}global/networks/${self.name}"
    self_link: *network
  why: The network is looked up only at apply, but the lookup names the one that is already in use.
  fix: Drop the module's `depends_on`, or pass the network's self-link in as a variable.
  reference: https://developer.hashicorp.com/terraform/language/data-sources
  examples:
    noise:
      - before: { project: shop, self_link: "https://www.googleapis.com/compute/v1/projects/shop/global/networks/core" }
        after: { name: core, project: null, self_link: (computed) }
    real:
      - after: { name: quarantine, project: null, self_link: (computed) }
      - after: { name: core, project: host, self_link: (computed) }
      - provider: { project: host }

- id: google/subnetwork-read-deferred
  resources: [data.google_compute_subnetwork]
  same: { google-link: { implied: [project] } }
  yields:
    id: &subnetwork |
      format(
        "%sregions/%s/subnetworks/%s",
        try("projects/${coalesce(self.project, try(provider.project, null))}/", ""),
        coalesce(self.region, try(provider.region, null)),
        self.name,
      )
    self_link: *subnetwork
  why: The subnetwork is looked up only at apply, but the lookup names the one that is already in use.
  fix: Drop the module's `depends_on`, or pass the subnetwork's self-link in as a variable.
  reference: https://developer.hashicorp.com/terraform/language/data-sources
  examples:
    noise:
      - provider: { project: shop, region: europe-west1 }
        before: { self_link: "https://www.googleapis.com/compute/v1/projects/shop/regions/europe-west1/subnetworks/apps" }
        after: { name: apps, project: null, region: null, self_link: (computed) }
    real:
      - after: { name: apps, project: null, region: europe-west4, self_link: (computed) }
      - after: { name: data, project: null, region: null, self_link: (computed) }
