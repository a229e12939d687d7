- id: gitlab/ssh-key-comment
  resources: [gitlab_deploy_key, gitlab_user_sshkey]
  path: key
  rewrite:
    - { from: '^\s*((?:ssh|ecdsa|sk)-\S+ \S+)(?: [^\n]*)?\s*$', to: $1 }
  why: GitLab trims an SSH key and puts its own comment after it.
  fix: Upgrade the provider, which then compares only the key's type and data.
  fix-hcl: ""
  reference: https://github.com/gitlabhq/terraform-provider-gitlab/issues/338
  examples:
    noise:
      - before: { key: ssh-ed25519 AAAAExample1 maintainer (gitlab.com) }
        after: { key: ssh-ed25519 AAAAExample1 }
        replace: [key]
    real:
      - after: { key: ssh-ed25519 AAAAExample2 }

- id: gitlab/cluster-certificate-layout
  resources: [gitlab_project_cluster, gitlab_group_cluster, gitlab_instance_cluster]
  path: kubernetes_ca_cert
  same: pem
  why: The cluster's CA certificate is the same and differs only in its line ends.
  fix: Pass the certificate through `trimspace`.
  fix-hcl: ""
  reference: https://github.com/gitlabhq/terraform-provider-gitlab/issues/617
  examples:
    noise:
      - before: { kubernetes_ca_cert: "-----BEGIN CERTIFICATE-----\nQUJD\n-----END CERTIFICATE-----" }
        after: { kubernetes_ca_cert: "-----BEGIN CERTIFICATE-----\nQUJD\n-----END CERTIFICATE-----\n" }
    real:
      - after: { kubernetes_ca_cert: "-----BEGIN CERTIFICATE-----\nQUJE\n-----END CERTIFICATE-----\n" }

- id: gitlab/maintainer-role
  resources: ["gitlab_*"]
  path: [access_level, "*_access_level", group_access]
  same: { synonyms: [[master, maintainer]] }
  why: >-
    `master` is the old name of GitLab's Maintainer role.
  fix: Write `maintainer`.
  fix-hcl: |
    <key> = "maintainer"
  reference: https://github.com/gitlabhq/terraform-provider-gitlab/issues/198
  examples:
    noise:
      - type: gitlab_group_membership
        before: { access_level: maintainer }
        after: { access_level: master }
    real:
      - after: { access_level: owner }
