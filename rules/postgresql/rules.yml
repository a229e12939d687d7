- id: postgresql/all-privileges
  resources: [postgresql_grant, postgresql_default_privileges]
  explains:
    # Without MAINTAIN the list is all that PostgreSQL 16 has but not all that 17 has, so it stays real.
    - path: privileges
      same:
        synonyms:
          - [[ALL], [DELETE, INSERT, MAINTAIN, REFERENCES, SELECT, TRIGGER, TRUNCATE, UPDATE]]
      when: { object_type: table }
    - path: privileges
      same: { synonyms: [[[ALL], [SELECT, UPDATE, USAGE]]] }
      when: { object_type: sequence }
    - path: privileges
      same: { synonyms: [[[ALL], [CONNECT, CREATE, TEMPORARY]]] }
      when: { object_type: database }
    - path: privileges
      same: { synonyms: [[[ALL], [CREATE, USAGE]]] }
      when: { object_type: schema }
    - path: privileges
      same: { synonyms: [[[ALL], [EXECUTE]]] }
      when: { object_type: { $one-of: [function, procedure, routine] } }
  why: PostgreSQL stores `ALL` as the single privileges that it stands for.
  fix: List the privileges one by one.
  reference: https://github.com/cyrilgdn/terraform-provider-postgresql/issues/571
  examples:
    noise:
      - before: { object_type: sequence, privileges: [SELECT, UPDATE, USAGE] }
        after: { object_type: sequence, privileges: [ALL] }
    real:
      - before: { object_type: sequence, privileges: [SELECT, USAGE] }
        after: { object_type: sequence, privileges: [ALL] }
      - before:
          object_type: table
          privileges: [DELETE, INSERT, REFERENCES, SELECT, TRIGGER, TRUNCATE, UPDATE]
        after: { object_type: table, privileges: [ALL] }
