- id: kubernetes/quantity
  resources: [kubernetes_*]
  except-resources: [kubernetes_manifest]
  path:
    - "**.resources[*].limits.*"
    - "**.resources[*].requests.*"
    - "**.resources[*].limits[*].*"
    - "**.resources[*].requests[*].*"
    - "**.empty_dir[*].size_limit"
    - "**.resource_field_ref[*].divisor"
    - spec[*].capacity.*
    - spec[*].hard.*
    - spec[*].limit[*].*.*
    - spec[*].metric[*].*[*].target[*].average_value
    - spec[*].metric[*].*[*].target[*].value
  same: quantity
  why: Kubernetes returns a quantity in its shortest form.
  fix: Write the quantity as the cluster returns it.
  reference: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1857
  examples:
    noise:
      - type: kubernetes_limit_range_v1
        before: { spec: [{ limit: [{ default: { cpu: 500m, memory: 1Gi } }] }] }
        after: { spec: [{ limit: [{ default: { cpu: "0.5", memory: 1024Mi } }] }] }
    real:
      - after: { spec: [{ limit: [{ default: { cpu: "0.5", memory: 1G } }] }] }
      - type: kubernetes_config_map_v1
        before: { data: { memory: 1Gi } }
        after: { data: { memory: 1024Mi } }

- id: kubernetes/limit-range-defaults
  resources: [kubernetes_limit_range_v1, kubernetes_limit_range]
  explains:
    - path: spec[*].limit[*].default.cpu
      server-default: { $at: ^.^.max.cpu }
      when: &container { ^.^.type: Container }
    - path: spec[*].limit[*].default.memory
      server-default: { $at: ^.^.max.memory }
      when: *container
    - path: spec[*].limit[*].default["ephemeral-storage"]
      server-default: { $at: '^.^.max["ephemeral-storage"]' }
      when: *container
    - path: spec[*].limit[*].default_request.cpu
      server-default: { $at: ^.^.default.cpu }
      when: *container
    - path: spec[*].limit[*].default_request.memory
      server-default: { $at: ^.^.default.memory }
      when: *container
    - path: spec[*].limit[*].default_request["ephemeral-storage"]
      server-default: { $at: '^.^.default["ephemeral-storage"]' }
      when: *container
    - path: spec[*].limit[*].default_request.cpu
      server-default: { $at: ^.^.min.cpu }
      when: { ^.^.type: Container, ^.^.default.cpu: $unset }
    - path: spec[*].limit[*].default_request.memory
      server-default: { $at: ^.^.min.memory }
      when: { ^.^.type: Container, ^.^.default.memory: $unset }
  why: Kubernetes fills in a container's default limit from the maximum, and its default request from that limit or the minimum.
  fix: Declare the value that the cluster filled in.
  reference: https://github.com/kubernetes/kubernetes/issues/74507
  examples:
    noise:
      - before: { spec: [{ limit: [{ type: Container, default: { memory: 4Gi }, default_request: { cpu: 250m, memory: 4Gi } }] }] }
        after: { spec: [{ limit: [{ type: Container, default: { memory: 4Gi }, default_request: { cpu: 250m } }] }] }
      - before: { spec: [{ limit: [{ type: Container, max: { cpu: "2" }, default: { cpu: "2" }, default_request: { cpu: "2" } }] }] }
        after: { spec: [{ limit: [{ type: Container, max: { cpu: "2" }, default: null, default_request: null }] }] }
    real:
      - before: { spec: [{ limit: [{ type: Container, default: { memory: 4Gi }, default_request: { cpu: 250m, memory: 512Mi } }] }] }

- id: kubernetes/unset-divisor
  resources: [kubernetes_*]
  except-resources: [kubernetes_manifest]
  path: "**.resource_field_ref[*].divisor"
  same: { synonyms: [["0", "1"]] }
  why: The cluster stores a divisor that was left out as `0`, and divides by 1.
  fix: Write the divisor as the cluster returns it.
  reference: https://github.com/kubernetes-sigs/aws-efs-csi-driver/pull/1899
  examples:
    noise:
      - type: kubernetes_pod_v1
        before: { spec: [{ container: [{ env: [{ value_from: [{ resource_field_ref: [{ divisor: "0" }] }] }] }] }] }
        after: { spec: [{ container: [{ env: [{ value_from: [{ resource_field_ref: [{ divisor: "1" }] }] }] }] }] }
    real:
      - after: { spec: [{ container: [{ env: [{ value_from: [{ resource_field_ref: [{ divisor: 1Mi }] }] }] }] }] }
