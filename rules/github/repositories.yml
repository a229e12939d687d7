- id: github/bypass-actor-order
  resources: [github_repository_ruleset, github_organization_ruleset]
  path: bypass_actors
  same: unordered
  why: GitHub returns the actors who may bypass a ruleset in its own order.
  fix: Put the blocks in the order that GitHub returns, or upgrade the provider.
  reference: https://github.com/integrations/terraform-provider-github/issues/2504
  examples:
    noise:
      - before:
          bypass_actors:
            - { actor_id: 5, actor_type: RepositoryRole, bypass_mode: pull_request }
            - { actor_id: 42, actor_type: Team, bypass_mode: always }
        after:
          bypass_actors:
            - { actor_id: 42, actor_type: Team, bypass_mode: always }
            - { actor_id: 5, actor_type: RepositoryRole, bypass_mode: pull_request }
    real:
      - after:
          bypass_actors:
            - { actor_id: 42, actor_type: Team, bypass_mode: pull_request }
            - { actor_id: 5, actor_type: RepositoryRole, bypass_mode: always }

- id: github/bypass-actor-without-id
  resources: [github_repository_ruleset, github_organization_ruleset]
  path: bypass_actors[*].actor_id
  inert: true
  when: { ^.actor_type: { $one-of: [OrganizationAdmin, EnterpriseOwner, DeployKey] } }
  why: This kind of actor has no id, so GitHub discards the one it is sent.
  fix: Leave `actor_id` out for this actor, or set it to 0 where the provider requires one.
  reference: https://github.com/integrations/terraform-provider-github/pull/3487
  examples:
    noise:
      - before: { bypass_actors: [{ actor_id: 0, actor_type: OrganizationAdmin }] }
        after: { bypass_actors: [{ actor_id: 1, actor_type: OrganizationAdmin }] }
    real:
      - before: { bypass_actors: [{ actor_id: 5, actor_type: RepositoryRole }] }
        after: { bypass_actors: [{ actor_id: 4, actor_type: RepositoryRole }] }

- id: github/ruleset-merge-methods
  resources: [github_repository_ruleset, github_organization_ruleset]
  explains:
    - path: rules[*].pull_request[*].allowed_merge_methods
      server-default: { $one-of: [[merge, rebase, squash], [merge, squash, rebase]] }
    - path: rules[*].pull_request[*].allowed_merge_methods
      same: unordered
  why: >-
    GitHub lists the merge methods in its own order, and lists all three when a ruleset names none.
  fix: List the methods as GitHub returns them.
  reference: https://github.com/integrations/terraform-provider-github/issues/3125
  examples:
    noise:
      - before: { rules: [{ pull_request: [{ allowed_merge_methods: [merge, rebase, squash] }] }] }
        after: { rules: [{ pull_request: [{ allowed_merge_methods: [] }] }] }
    real:
      - after: { rules: [{ pull_request: [{ allowed_merge_methods: [squash] }] }] }
      - before: { rules: [{ pull_request: [{ allowed_merge_methods: [squash] }] }] }
        after: { rules: [{ pull_request: [{ allowed_merge_methods: [] }] }] }

- id: github/unused-merge-messages
  resources: [github_repository]
  explains:
    - path: [merge_commit_title, merge_commit_message]
      inert: true
      when: { allow_merge_commit: false }
    - path: [squash_merge_commit_title, squash_merge_commit_message]
      inert: true
      when: { allow_squash_merge: false }
  why: The wording of a merge commit has no effect while that way of merging is switched off.
  fix: Leave the wording out, and plan with a token that may read the repository's merge settings.
  reference: https://github.com/integrations/terraform-provider-github/issues/3242
  examples:
    noise:
      - before: { allow_merge_commit: false, merge_commit_title: "" }
        after: { allow_merge_commit: false, merge_commit_title: MERGE_MESSAGE }
    real:
      - after: { allow_merge_commit: true, merge_commit_title: MERGE_MESSAGE }
      - before: { allow_merge_commit: true, merge_commit_title: PR_TITLE }
        after: { allow_merge_commit: true, merge_commit_title: MERGE_MESSAGE }

- id: github/pages-workflow-source
  resources: [github_repository]
  path: pages[*].source
  inert: true
  when: { ^.build_type: workflow }
  why: >-
    GitHub reports a source branch for Pages even when a workflow builds the site and the branch is
    unused.
  fix: Upgrade the provider, or declare the `source` block that GitHub reports.
  fix-hcl: ""
  reference: https://github.com/integrations/terraform-provider-github/issues/2495
  examples:
    noise:
      - before: { pages: [{ build_type: workflow, source: [{ branch: main, path: / }] }] }
        after: { pages: [{ build_type: workflow, source: [] }] }
    real:
      - before: { pages: [{ build_type: legacy, source: [{ branch: main, path: / }] }] }
        after: { pages: [{ build_type: workflow, source: [] }] }

- id: github/archived-vulnerability-alerts
  resources: [github_repository]
  path: vulnerability_alerts
  inert: true
  when: { archived: true }
  why: >-
    An archived repository has no vulnerability alerts, and the setting cannot be changed on it.
  fix: Switch `vulnerability_alerts` off for archived repositories.
  fix-hcl: |
    vulnerability_alerts = false
  reference: https://github.com/integrations/terraform-provider-github/issues/2291
  examples:
    noise:
      - before: { archived: true, vulnerability_alerts: false }
        after: { archived: true, vulnerability_alerts: true }
    real:
      - after: { archived: false, vulnerability_alerts: true }

- id: github/force-push-bypassers
  resources: [github_branch_protection]
  path: allows_force_pushes
  inert: true
  when: { $before: false, $after: true, force_push_bypassers: $set }
  why: The provider sends `allows_force_pushes` as `false` whenever `force_push_bypassers` names someone.
  fix: Leave `allows_force_pushes` out; those named can still force a push.
  reference: https://github.com/integrations/terraform-provider-github/issues/2054
  examples:
    noise:
      - before: { allows_force_pushes: false, force_push_bypassers: [example/release] }
        after: { allows_force_pushes: true, force_push_bypassers: [example/release] }
    real:
      - after: { allows_force_pushes: true, force_push_bypassers: [] }
      - before: { allows_force_pushes: false, force_push_bypassers: [] }
        after: { allows_force_pushes: true, force_push_bypassers: [] }
      - before: { allows_force_pushes: true, force_push_bypassers: [example/release] }
        after: { allows_force_pushes: false, force_push_bypassers: [example/release] }
