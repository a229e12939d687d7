- id: google/bigquery-schema
  resources: [google_bigquery_table]
  path: [schema, "external_data_configuration[*].schema"]
  same: table-schema
  why: BigQuery returns a schema with its own type names and with each column's default mode filled in or left out.
  fix: Upgrade the provider, or write the schema as `bq show --schema` prints it.
  reference: https://github.com/terraform-google-modules/terraform-google-bigquery/issues/81
  examples:
    noise:
      - before: { schema: '[{"name":"id","type":"INTEGER","mode":"NULLABLE"}]' }
        after: { schema: '[{"name":"id","type":"INT64"}]' }
    real:
      - before: { schema: '[{"name":"id","type":"INTEGER","mode":"REQUIRED"}]' }

- id: google/bigquery-basic-roles
  resources: [google_bigquery_dataset, google_bigquery_dataset_access]
  explains:
    - path: access
      same: unordered
    - path: [role, "access[*].role"]
      same:
        synonyms:
          - [OWNER, roles/bigquery.dataOwner]
          - [WRITER, roles/bigquery.dataEditor]
          - [READER, roles/bigquery.dataViewer]
  why: BigQuery keeps access entries as a set, and returns its three data roles as `OWNER`, `WRITER` and `READER`.
  fix: Write the entries as BigQuery returns them.
  reference: https://github.com/hashicorp/terraform-provider-google/issues/5350
  examples:
    noise:
      - before: { access: [{ role: OWNER, domain: example.org }, { role: READER, domain: example.com }] }
        after: { access: [{ role: roles/bigquery.dataViewer, domain: example.com }, { role: roles/bigquery.dataOwner, domain: example.org }] }
    real:
      - after: { access: [{ role: roles/bigquery.dataOwner, domain: example.com }, { role: roles/bigquery.dataViewer, domain: example.org }] }

- id: google/bigquery-email-case
  resources: [google_bigquery_dataset, google_bigquery_dataset_access]
  path: ["**.user_by_email", "**.group_by_email", "**.domain"]
  same: case
  why: BigQuery ignores the letter case of an e-mail address and returns the account's own spelling.
  fix: Write the address as BigQuery returns it.
  reference: https://github.com/hashicorp/terraform-provider-google/issues/11461
  examples:
    noise:
      - before: { access: [{ role: READER, group_by_email: analysts@example.com }] }
        after: { access: [{ role: READER, group_by_email: Analysts@example.com }] }
    real:
      - after: { access: [{ role: READER, group_by_email: Analyst@example.com }] }
