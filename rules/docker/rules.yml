- id: docker/image-id
  resources: [docker_container]
  path: image
  same: { alias: { resources: [docker_image], from: [image_id, latest], to: [name, repo_digest] } }
  why: >-
    Docker reports the id of a container's image, and that is the id of the image with this name.
  fix: Refer to the image's `image_id`, not to its name.
  fix-hcl: |
    image = docker_image.NAME.image_id
  reference: https://github.com/kreuzwerker/terraform-provider-docker/issues/522
  examples:
    noise:
      - before: { image: "sha256:aa11" }
        after: { image: "proxy:1.25" }
        replace: [image]
        state: [{ type: docker_image, values: { name: "proxy:1.25", image_id: "sha256:aa11" } }]
    real:
      - before: { image: "sha256:bb22" }
        after: { image: "proxy:1.25" }

- id: docker/default-network-mode
  resources: [docker_container]
  explains:
    - path: network_mode
      server-default: { $one-of: [bridge, default] }
    - path: network_mode
      same: { synonyms: [[bridge, default]] }
  why: Docker reports the bridge network for a container that asks for the default one.
  fix: Declare the network mode that Docker reports.
  reference: https://github.com/kreuzwerker/terraform-provider-docker/issues/603
  examples:
    noise:
      - before: { network_mode: bridge }
        after: { network_mode: null }
        replace: [network_mode]
    real:
      - before: { network_mode: host }
        after: { network_mode: null }

- id: docker/ports-on-host-network
  resources: [docker_container]
  path: ports
  inert: true
  when: { network_mode: host }
  why: Docker discards published ports when a container shares the host's network.
  fix: Remove the `ports` blocks.
  reference: https://github.com/kreuzwerker/terraform-provider-docker/issues/84
  examples:
    noise:
      - before: { network_mode: host, ports: [] }
        after: { network_mode: host, ports: [{ internal: 80, external: 80 }] }
        replace: [ports]
    real:
      - before: { network_mode: bridge, ports: [] }
        after: { network_mode: bridge, ports: [{ internal: 80, external: 80 }] }

- id: docker/default-gateway
  resources: [docker_network]
  explains:
    - path: ipam_config[*].gateway
      server-default: { $regex: '[\d.]+\.1' }
      when: { ^.subnet: { $regex: '[\d.]+\.0/24' }, ^.ip_range: $unset }
    - path: ipam_config[*].gateway
      server-default: { $regex: '[\d.]+\.0\.1' }
      when: { ^.subnet: { $regex: '[\d.]+\.0\.0/16' }, ^.ip_range: $unset }
    - path: ["ipam_config[*].aux_address", "ipam_config[*].ip_range"]
      same: empty
  why: Docker makes the first address of a subnet its gateway when none is given.
  fix: Declare the gateway.
  reference: https://github.com/hashicorp/terraform-provider-docker/issues/279
  examples:
    noise:
      - before: { ipam_config: [{ subnet: 172.16.10.0/24, gateway: 172.16.10.1 }] }
        after: { ipam_config: [{ subnet: 172.16.10.0/24, gateway: "" }] }
        replace: [ipam_config]
    real:
      - before: { ipam_config: [{ subnet: 172.16.0.0/16, gateway: 172.16.10.1 }] }
        after: { ipam_config: [{ subnet: 172.16.0.0/16, gateway: "" }] }

- id: docker/port-order
  resources: [docker_container]
  path: ports
  same: unordered
  why: The provider reads a container's published ports back in its own order.
  fix: Put the `ports` blocks in ascending order, or upgrade the provider.
  reference: https://github.com/kreuzwerker/terraform-provider-docker/pull/910
  examples:
    noise:
      - before: { ports: [{ internal: 80, external: 8080 }, { internal: 443, external: 8443 }] }
        after: { ports: [{ internal: 443, external: 8443 }, { internal: 80, external: 8080 }] }
        replace: [ports]
    real:
      - after: { ports: [{ internal: 443, external: 8080 }, { internal: 80, external: 8443 }] }
