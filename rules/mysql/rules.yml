- id: mysql/all-privileges
  resources: [mysql_grant]
  path: privileges[*]
  same: { synonyms: [[ALL, ALL PRIVILEGES]] }
  why: MySQL reports the privilege `ALL` as `ALL PRIVILEGES`.
  fix: Write `ALL PRIVILEGES`.
  reference: https://github.com/petoju/terraform-provider-mysql/pull/155
  examples:
    noise:
      - before: { privileges: [ALL PRIVILEGES] }
        after: { privileges: [ALL] }
    real:
      - before: { privileges: [SELECT] }
        after: { privileges: [ALL] }
