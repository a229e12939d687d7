- id: github/username-case
  resources:
    - github_membership
    - github_team_membership
    - github_team_members
    - github_repository_collaborator
    - github_repository_collaborators
    - github_organization_block
    - github_branch_protection_v3
  path:
    - username
    - "members[*].username"
    - "user[*].username"
    - "restrictions[*].users[*]"
    - "**.dismissal_users[*]"
  same: case
  why: GitHub ignores the case of a user name and returns it as its owner spelt it.
  fix: Spell the name as GitHub returns it.
  reference: https://github.com/integrations/terraform-provider-github/issues/196
  examples:
    noise:
      - before: { username: Example-User }
        after: { username: example-user }
        replace: [username]
      - type: github_team_members
        before: { members: [{ username: example-user, role: member }] }
        after: { members: [{ username: Example-User, role: member }] }
    real:
      - after: { username: example-user2 }
      - type: github_team_members
        before: { members: [{ username: example-user, role: member }] }
        after: { members: [{ username: Example-User, role: maintainer }] }
        replace: []

- id: github/permission-names
  resources: [github_repository_collaborator, github_repository_collaborators, github_team_repository]
  path: [permission, "user[*].permission", "team[*].permission"]
  same: { synonyms: [[pull, read], [push, write]] }
  why: GitHub has two names for each of these roles, `pull` or `read` and `push` or `write`.
  fix: Write `pull` or `push`, and upgrade the provider if it reads the other name back.
  fix-hcl: ""
  reference: https://github.com/integrations/terraform-provider-github/issues/1221
  examples:
    noise:
      - before: { permission: write }
        after: { permission: push }
        replace: [permission]
    real:
      - after: { permission: pull }
      - after: { permission: maintain }

- id: github/ssh-key-comment
  resources: [github_repository_deploy_key, github_user_ssh_key]
  path: key
  rewrite:
    - { from: '^\s*((?:ssh|ecdsa|sk)-\S+ \S+)(?: [^\n]*)?\s*$', to: $1 }
  why: GitHub keeps an SSH key without its comment and final newline.
  fix: Give only the key's type and data.
  reference: https://github.com/integrations/terraform-provider-github/issues/69
  examples:
    noise:
      - before: { key: ssh-ed25519 AAAAExample1 }
        after: { key: "ssh-ed25519 AAAAExample1 deploy@example.com\n" }
        replace: [key]
    real:
      - after: { key: "ssh-ed25519 AAAAExample2 deploy@example.com\n" }

- id: github/role-without-base
  resources: [github_organization_role]
  path: base_role
  server-default: none
  why: GitHub returns no base role for a role whose base is `none`.
  fix: Leave `base_role` out, or upgrade the provider.
  fix-hcl: ""
  reference: https://github.com/integrations/terraform-provider-github/issues/3004
  examples:
    noise:
      - before: { base_role: "" }
        after: { base_role: none }
    real:
      - before: { base_role: read }
