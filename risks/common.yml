# What holds for many providers.

- id: common/deletion-protection
  resources: "*"
  risk:
    safety:
      - when: {deletion_protection: {$one-of: [true, ACTIVE, ENABLED, PROTECTED]}}
        say: Deletion protection is on, so the apply fails until it is lifted.
      - when: {deletion_protection_enabled: true}
        say: Deletion protection is on, so the apply fails until it is lifted.
      - when: {termination_protection: true}
        say: Deletion protection is on, so the apply fails until it is lifted.
      - when: {termination_protection_enabled: true}
        say: Deletion protection is on, so the apply fails until it is lifted.
      - when: {delete_protection: true}
        say: Deletion protection is on, so the apply fails until it is lifted.
    examples:
      loses:
        - {type: aws_dynamodb_table, before: {deletion_protection_enabled: true}, says: Deletion protection is on}

- id: common/utilities
  resources:
    - null_resource
    - terraform_data
    - time_offset
    - time_sleep
    - time_static
    - archive_file
    - random_id
    - random_integer
    - random_pet
    - random_shuffle
    - random_string
    - random_uuid*
    - tls_cert_request
    - tls_locally_signed_cert
    - tls_self_signed_cert
  risk:
    holds-no-data: true
    unique: []
    examples:
      harmless: [{before: {}}]

- id: common/vanishing
  resources: [local_file, local_sensitive_file, time_rotating]
  risk:
    holds-no-data: true
    vanishes: true
    examples:
      harmless: [{before: {}}]

- id: common/generated-secrets
  resources: [tls_private_key, random_password, random_bytes]
  risk:
    holds: The generated secret, which only the state holds. What it encrypted or signed depends on it.
    examples:
      loses: [{before: {}}]
