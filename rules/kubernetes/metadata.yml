# These rules stop at the object's own metadata. Removing a key from a pod template restarts the pods.

- id: kubernetes/controller-metadata
  resources: [kubernetes_*]
  except-resources: &not-whole-objects [kubernetes_annotations, kubernetes_labels, kubernetes_manifest]
  path:
    - metadata[*].annotations["autoscaling.alpha.kubernetes.io/conditions"]
    - metadata[*].annotations["autoscaling.alpha.kubernetes.io/current-metrics"]
    - metadata[*].annotations["control-plane.alpha.kubernetes.io/leader"]
    - metadata[*].annotations["deployment.kubernetes.io/revision"]
    - metadata[*].annotations["deprecated.daemonset.template.generation"]
    - metadata[*].annotations["endpoints.kubernetes.io/last-change-trigger-time"]
    - metadata[*].annotations["kubectl.kubernetes.io/last-applied-configuration"]
    - metadata[*].annotations["kubernetes.io/service-account.uid"]
    - metadata[*].annotations["metallb.io/ip-allocated-from-pool"]
    - metadata[*].annotations["metallb.universe.tf/ip-allocated-from-pool"]
    - metadata[*].annotations["pv.kubernetes.io/bind-completed"]
    - metadata[*].annotations["pv.kubernetes.io/bound-by-controller"]
    - metadata[*].annotations["volume.beta.kubernetes.io/storage-provisioner"]
    - metadata[*].annotations["volume.kubernetes.io/storage-provisioner"]
    - metadata[*].labels["kubernetes.io/metadata.name"]
  server-owned: $set
  why: The cluster keeps its own bookkeeping under this key.
  fix: Upgrade the provider, or name the key in the provider's `ignore_annotations` or `ignore_labels`.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-kubernetes/pull/1253
  examples:
    noise:
      - type: kubernetes_daemonset
        before: { metadata: [{ annotations: { deprecated.daemonset.template.generation: "3" } }] }
        after: { metadata: [{ annotations: {} }] }
    real:
      - type: kubernetes_service_v1
        before: { metadata: [{ annotations: { service.beta.kubernetes.io/aws-load-balancer-internal: "true" } }] }
      - before: { spec: [{ template: [{ metadata: [{ annotations: { kubectl.kubernetes.io/restartedAt: "2026-04-02T09:15:00Z" } }] }] }] }
        after: { spec: [{ template: [{ metadata: [{ annotations: {} }] }] }] }

# Not `cloud.google.com/neg`: GKE adds it too, but authors write the same value to ask for endpoint groups.
- id: kubernetes/gke-load-balancer-status
  resources: [kubernetes_service_v1, kubernetes_service, kubernetes_ingress_v1, kubernetes_ingress]
  path:
    - metadata[*].annotations["cloud.google.com/neg-status"]
    - metadata[*].annotations["ingress.kubernetes.io/backends"]
    - metadata[*].annotations["ingress.kubernetes.io/forwarding-rule"]
    - metadata[*].annotations["ingress.kubernetes.io/https-forwarding-rule"]
    - metadata[*].annotations["ingress.kubernetes.io/https-target-proxy"]
    - metadata[*].annotations["ingress.kubernetes.io/ssl-cert"]
    - metadata[*].annotations["ingress.kubernetes.io/target-proxy"]
    - metadata[*].annotations["ingress.kubernetes.io/url-map"]
  server-owned: $set
  why: GKE reports the load balancer that it built in this annotation, and writes it again when it is removed.
  fix: Name the key in the provider's `ignore_annotations`.
  fix-hcl: &ignore-annotation |
    provider "kubernetes" {
      ignore_annotations = ["^<key>$"]
    }
  reference: https://github.com/hashicorp/terraform-provider-kubernetes/issues/445
  examples:
    noise:
      - before: { metadata: [{ annotations: { cloud.google.com/neg-status: '{"zones":["europe-west1-b"]}' } }] }
        after: { metadata: [{ annotations: {} }] }
    real:
      - before: { metadata: [{ annotations: { cloud.google.com/neg: '{"exposed_ports":{"80":{}}}' } }] }

- id: kubernetes/autopilot-annotations
  resources: [kubernetes_*]
  except-resources: *not-whole-objects
  path:
    - metadata[*].annotations["autopilot.gke.io/resource-adjustment"]
    - metadata[*].annotations["autopilot.gke.io/warden-version"]
  server-owned: $set
  why: GKE Autopilot notes on each workload how it adjusted it.
  fix: Name the key in the provider's `ignore_annotations`.
  fix-hcl: *ignore-annotation
  reference: https://github.com/terraform-google-modules/terraform-docs-samples/blob/25db941ac14ab09b7a33fde93de9537f159e99e7/gke/autopilot/iap/main.tf
  examples:
    noise:
      - type: kubernetes_deployment_v1
        before: { metadata: [{ annotations: { autopilot.gke.io/warden-version: 2.9.52, team: web } }] }
        after: { metadata: [{ annotations: { team: web } }] }
    real:
      - after: { metadata: [{ annotations: {} }] }

- id: kubernetes/rancher-status
  resources: [kubernetes_*]
  except-resources: *not-whole-objects
  path:
    - metadata[*].annotations["cattle.io/status"]
    - metadata[*].annotations["field.cattle.io/publicEndpoints"]
    - metadata[*].annotations["lifecycle.cattle.io/create.*"]
  server-owned: $set
  why: Rancher keeps this status annotation up to date, and writes it again when it is removed.
  fix: Name the key in the provider's `ignore_annotations`.
  fix-hcl: *ignore-annotation
  reference: https://github.com/DrFaust92/terraform-kubernetes-ebs-csi-driver/pull/32
  examples:
    noise:
      - type: kubernetes_daemonset
        before: { metadata: [{ annotations: { field.cattle.io/publicEndpoints: '[{"port":9808}]' } }] }
        after: { metadata: [{ annotations: {} }] }
    real:
      - type: kubernetes_namespace
        before: { metadata: [{ annotations: { field.cattle.io/projectId: "c-abcde:p-fghij" } }] }

- id: kubernetes/calico-pod-status
  resources: [kubernetes_pod, kubernetes_pod_v1]
  path:
    - metadata[*].annotations["cni.projectcalico.org/containerID"]
    - metadata[*].annotations["cni.projectcalico.org/podIP"]
    - metadata[*].annotations["cni.projectcalico.org/podIPs"]
  server-owned: $set
  why: Calico records a running pod's address and sandbox in these annotations.
  fix: List the keys in the provider's `ignore_annotations`.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-kubernetes/pull/741
  examples:
    noise:
      - before: { metadata: [{ annotations: { cni.projectcalico.org/podIP: 10.1.10.200/32 } }] }
        after: { metadata: [{ annotations: {} }] }
    real:
      - before: { metadata: [{ annotations: { cni.projectcalico.org/ipAddrs: '["10.1.10.200"]' } }] }

- id: kubernetes/rancher-project-stamp
  resources: [kubernetes_*]
  # On a namespace, the same key is what puts it in the project.
  except-resources: [kubernetes_namespace*, kubernetes_annotations, kubernetes_labels, kubernetes_manifest]
  path: ['metadata[*].annotations["field.cattle.io/projectId"]', 'metadata[*].labels["field.cattle.io/projectId"]']
  server-owned: $set
  why: Rancher copies the project of a namespace onto the objects in it.
  fix: Name the key in the provider's `ignore_annotations` or `ignore_labels`.
  fix-hcl: ""
  reference: https://github.com/wenzel-felix/terraform-hcloud-rke2/issues/26
  examples:
    noise:
      - type: kubernetes_secret
        before: { metadata: [{ annotations: { field.cattle.io/projectId: "local:p-abcde" } }] }
        after: { metadata: [{ annotations: {} }] }
    real:
      - type: kubernetes_namespace_v1
      - after: { metadata: [{ annotations: { field.cattle.io/projectId: "local:p-fghij" } }] }
