# Every key and mechanism that version 1 reads. Its own `rules test` passes on this file.

- id: acme/rule-keys
  resources: [acme_queue, acme_queue_*]
  except-resources: acme_queue_policy
  addresses: [acme_queue.jobs, module.legacy.*]
  path: "**.retention"
  except-paths: [dead_letter]
  same: duration
  why: The API returns seconds.
  fix: Write seconds.
  fix-hcl: <key> = <before>
  reference: https://example.com/acme/1
  examples:
    noise: [{ before: { retention: 3600s }, after: { retention: 1h }, replace: [retention] }]
    real:
      - after: { retention: 1m }
      - address: acme_queue.mail
      - type: acme_queue_policy
      - { before: { dead_letter: [{ retention: 3600s }] }, after: { dead_letter: [{ retention: 1h }] }, replace: [] }

- id: acme/spellings
  resources: acme_network
  explains:
    - { path: role, same: arn, implied: [arn] }
    - { path: link, same: google-link, implied: project }
    - { path: host, rewrite: [{ from: '^(.*)\.$', to: $1 }], same: case }
    - { path: name, rewrite: [{ from: "^([^:]+)$", to: "{project}:$1" }] }
    - { path: tier, synonyms: [[std, standard]] }
    - { path: rule, regrouped: [sources] }
    - { path: key, alias: { resources: acme_alias, from: name, to: [target] } }
    - { path: "settings<json>.ports", same: unordered }
  why: The API has its own spellings.
  examples:
    noise:
      - before: { arn: "arn:aws:x::111122223333:n", role: "arn:aws:iam::111122223333:role/app" }
        after: { arn: "arn:aws:x::111122223333:n", role: app }
      - { before: { project: shop, link: projects/shop/global/networks/a }, after: { project: shop, link: a } }
      - { before: { host: a.example. }, after: { host: A.example } }
      - { before: { project: shop, name: "shop:a" }, after: { project: shop, name: a } }
      - { before: { tier: std }, after: { tier: standard } }
      - { before: { rule: [{ sources: [a, b] }] }, after: { rule: [{ sources: [a] }, { sources: [b] }] } }
      - { before: { key: k1 }, after: { key: main }, state: [{ type: acme_alias, values: { name: main, target: k1 } }] }
      - { before: { settings: '{"ports":[1,2]}' }, after: { settings: '{"ports":[2,1]}' } }
    real:
      - before: { arn: "arn:aws:x::444455556666:n", role: "arn:aws:iam::111122223333:role/app" }
        after: { arn: "arn:aws:x::444455556666:n", role: app }

- id: acme/server
  resources: [acme_server]
  explains:
    - { path: groups, already-in: group_ids }
    - { path: check, server-default: [{ port: { $at: port }, path: { $optional: / }, $rest: $zero }] }
    - { path: note, server-owned: { $one-of: [{ $regex: "by .+" }, { $text: "{port}/tcp" }] } }
    - { path: zones, server-extends: { $each: $set } }
    - { path: revision, recomputed: true }
    - { path: token, rotates-with: [acme_login.token] }
    - path: size
      read-back-from: { resource: acme_pool, link: { name: [pool] }, at: default_size, when: { name: $any } }
    - path: version
      only: { after: latest }
      read-back-from: { resource: acme_pool, link: { name: [pool] } }
    - differences: [{ path: low, before: 0, after: 1 }, { path: high, before: 0, after: 9 }]
  why: The server fills these in.
  examples:
    noise:
      - { before: { groups: [], group_ids: [a] }, after: { groups: [a], group_ids: [a] } }
      - { before: { port: 80, check: [{ port: 80, tls: false }] }, after: { port: 80, check: [] } }
      - { before: { port: 80, note: 80/tcp }, after: { port: 80, note: null } }
      - { before: { zones: [a, b] }, after: { zones: [a] } }
      - { before: { revision: 1 }, after: { revision: (computed) } }
      - { before: { token: one }, after: { token: two }, state: [{ type: data.acme_login, values: { token: two } }] }
      - { before: { pool: p, size: 2 }, after: { pool: p, size: null }, state: [{ type: acme_pool, values: { name: p, default_size: 2 } }] }
      - { before: { pool: p, version: "7" }, after: { pool: p, version: latest }, state: [{ type: acme_pool, values: { name: p, version: "7" } }] }
      - { before: { low: 0, high: 0 }, after: { low: 1, high: 9 } }
    real:
      - { before: { zones: [a, b] }, after: { zones: [c] } }
      - { before: { low: 0, high: 0 }, after: { low: 1, high: 0 } }

- id: acme/conditions
  resources: [acme_pool]
  path: cache[*].size
  inert: true
  when: { ^.enabled: false, legacy: $unset }
  only: { before: 0, after: $set }
  configured: [site]
  unconfigured: preset
  when-linked: { resource: acme_site, link: { name: [site] }, when: { cached: false } }
  why: A cache that is off has no size.
  examples:
    noise:
      - before: { site: a, cache: [{ enabled: false, size: 0 }] }
        after: { site: a, cache: [{ enabled: false, size: 5 }] }
        state: [{ type: acme_site, values: { name: a, cached: false } }]
    real:
      - before: { site: a, cache: [{ enabled: false, size: 1 }] }
      - { before: { site: a, cache: [{ enabled: true, size: 0 }] }, after: { site: a, cache: [{ enabled: true, size: 5 }] } }
      - before: { site: a, preset: p, cache: [{ enabled: false, size: 0 }] }
        after: { site: a, preset: p, cache: [{ enabled: false, size: 5 }] }
      - state: [{ type: acme_site, values: { name: a, cached: true } }]

- id: acme/read
  resources: [data.acme_network]
  self-contained: true
  same: google-link
  implied: [project]
  yields:
    id: '"${provider.scope}/networks/${file(self.name)}"'
  why: The lookup names the network that is in use.
  examples:
    noise:
      - provider: { scope: global }
        files: { name.txt: a }
        before: { project: shop, id: projects/shop/global/networks/a }
        after: { name: name.txt, id: (computed) }
    real:
      - files: { name.txt: b }

- id: acme/file
  resources: [acme_file]
  terraform: lost-on-runner
  why: A fresh runner lacks the file.
  examples:
    noise: [{ actions: [create], before: { text: a }, after: { text: a }, sensitive: [] }]
    real: [{ after: { text: b } }, { actions: [delete, create], reason: replace_because_tainted }]
