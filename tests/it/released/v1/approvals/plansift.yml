key: prod
name: prod
block-on: replace, delete
fail: false
post: true
presets: routine
disposable: [acme_cache]
disable: terraform/check-read
allow:
  - root: preview-*
  - type: acme_runner
    action: replace
protect:
  - type: [acme_database]
  - address: aws_iam_policy.deploy
    action: [create, update]
approval:
  permission: write
  author: never
hide-values: false
max-plan-size: 64
