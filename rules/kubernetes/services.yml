- id: kubernetes/health-check-node-port
  resources: [kubernetes_service, kubernetes_service_v1]
  path: spec[*].health_check_node_port
  server-owned: $set
  when: { ^.type: LoadBalancer, ^.external_traffic_policy: Local }
  why: Kubernetes picks a health check port for a load balancer that keeps traffic local.
  fix: Upgrade the provider, or declare the port.
  reference: https://github.com/hashicorp/terraform-provider-kubernetes/issues/496
  examples:
    noise:
      - before: { spec: [{ type: LoadBalancer, external_traffic_policy: Local, health_check_node_port: 31888 }] }
        after: { spec: [{ type: LoadBalancer, external_traffic_policy: Local, health_check_node_port: null }] }
    real:
      - after: { spec: [{ type: LoadBalancer, external_traffic_policy: Cluster, health_check_node_port: null }] }

- id: kubernetes/api-service-port
  resources: [kubernetes_api_service, kubernetes_api_service_v1]
  path: spec[*].service[*].port
  inert: true
  when: { $before: 0, $after: 443 }
  why: An older cluster stores no port for an API service, and always uses 443.
  fix: Upgrade the cluster.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-kubernetes/issues/689
  examples:
    noise:
      - before: { spec: [{ service: [{ port: 0 }] }] }
        after: { spec: [{ service: [{ port: 443 }] }] }
    real:
      - before: { spec: [{ service: [{ port: 8443 }] }] }
