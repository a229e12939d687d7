- id: datadog/no-data-timeframe
  resources: [datadog_monitor]
  path: no_data_timeframe
  inert: true
  when: { notify_no_data: $zero, on_missing_data: $unset }
  why: Datadog neither stores nor uses the no-data window while no-data alerts are off.
  fix: Leave `no_data_timeframe` out, and upgrade the provider if it fills in a default.
  reference: https://github.com/DataDog/terraform-provider-datadog/issues/369
  examples:
    noise:
      - before: { notify_no_data: false, no_data_timeframe: 0 }
        after: { notify_no_data: false, no_data_timeframe: 10 }
    real:
      - after: { notify_no_data: true, no_data_timeframe: 10 }
      - before: { notify_no_data: true, no_data_timeframe: 20 }
        after: { notify_no_data: true, no_data_timeframe: 10 }

- id: datadog/threshold-numbers
  resources: [datadog_monitor]
  path: ["monitor_thresholds[*].*", "thresholds.*", "thresholds[*].*"]
  same: number
  why: Datadog returns every threshold with a decimal point.
  fix: Write the threshold as Datadog returns it, or upgrade the provider.
  reference: https://github.com/hashicorp/terraform/issues/9197
  examples:
    noise:
      - before: { monitor_thresholds: [{ critical: "90.0" }] }
        after: { monitor_thresholds: [{ critical: "90" }] }
      - before: { thresholds: { warning: "80.0" } }
        after: { thresholds: { warning: "80" } }
    real:
      - after: { monitor_thresholds: [{ critical: "9" }] }

- id: datadog/service-check-thresholds
  resources: [datadog_monitor]
  path: ["monitor_thresholds[*].ok", "monitor_thresholds[*].unknown"]
  inert: true
  when:
    type:
      $one-of:
        - metric alert
        - query alert
        - log alert
        - event-v2 alert
        - process alert
        - rum alert
        - trace-analytics alert
  why: >-
    Only a service check has `ok` and `unknown` thresholds, and Datadog discards them on other
    monitors.
  fix: Leave these thresholds out.
  reference: https://github.com/DataDog/terraform-provider-datadog/pull/1529
  examples:
    noise:
      - before: { type: log alert, monitor_thresholds: [{ ok: "" }] }
        after: { type: log alert, monitor_thresholds: [{ ok: "1" }] }
    real:
      - before: { type: service check, monitor_thresholds: [{ ok: "" }] }
        after: { type: service check, monitor_thresholds: [{ ok: "1" }] }

- id: datadog/monitor-type
  resources: [datadog_monitor, datadog_monitor_json]
  path: [type, monitor<json>.type]
  same: { synonyms: [[metric alert, query alert]] }
  why: Datadog treats `metric alert` and `query alert` as one type, and may return either.
  fix: Write the type that Datadog returns.
  fix-hcl: ""
  reference: https://github.com/DataDog/terraform-provider-datadog/pull/1099
  examples:
    noise:
      - before: { type: query alert }
        after: { type: metric alert }
        replace: [type]
    real:
      - after: { type: log alert }

- id: datadog/monitor-text-ends
  resources: [datadog_monitor_json, datadog_monitor]
  path:
    - name
    - message
    - escalation_message
    - query
    - monitor<json>.name
    - monitor<json>.message
    - monitor<json>.query
    - monitor<json>.options.escalation_message
  same: trim
  why: Datadog trims white space from both ends of a monitor's name, message and query.
  fix: Pass the text through `trimspace`.
  fix-hcl: ""
  reference: https://github.com/DataDog/terraform-provider-datadog/issues/1289
  examples:
    noise:
      - before: { monitor: '{"message":"Errors rise. @team"}' }
        after: { monitor: '{"message":" Errors rise. @team\n"}' }
      - type: datadog_monitor
        before: { message: Errors rise. @team }
        after: { message: "Errors rise. @team\n" }
    real:
      - after: { monitor: '{"message":" Errors rise. @ team\n"}' }

- id: datadog/monitor-json-defaults
  resources: [datadog_monitor_json]
  explains:
    - path: monitor
      same: json
    - path:
        - monitor<json>.priority
        - monitor<json>.restricted_roles
        - monitor<json>.tags
        - monitor<json>.options.restriction_query
        - monitor<json>.options.escalation_message
      same: empty-or-absent
    - path:
        - monitor<json>.options.notify_audit
        - monitor<json>.options.locked
        - monitor<json>.options.notify_no_data
        - monitor<json>.options.groupby_simple_monitor
      server-default: false
    - path: monitor<json>.options.include_tags
      server-default: true
  why: Datadog adds default options to a monitor's JSON and drops members that are empty.
  fix: Write the JSON as the API returns it, which is not what the web page exports.
  fix-hcl: ""
  reference: https://github.com/DataDog/terraform-provider-datadog/issues/1739
  examples:
    noise:
      - before: { monitor: '{"options":{"notify_audit":false}}' }
        after: { monitor: '{"options":{"restriction_query":null}}' }
    real:
      - before: { monitor: '{"options":{"notify_audit":true}}' }
        after: { monitor: '{"options":{}}' }
      - after: { monitor: '{"options":{"notify_audit":false,"silenced":{"*":null}}}' }

- id: datadog/tag-order
  resources:
    - datadog_downtime
    - datadog_monitor
    - datadog_monitor_json
    - datadog_service_level_objective
    - datadog_synthetics_test
  path: [tags, monitor_tags, monitor<json>.tags]
  same: unordered
  why: Datadog keeps tags as a set and returns them in its own order.
  fix: Pass the tags through `sort`, or upgrade the provider.
  fix-hcl: ""
  reference: https://github.com/DataDog/terraform-provider-datadog/pull/234
  examples:
    noise:
      - before: { monitor_tags: ["env:prod", "team:data"] }
        after: { monitor_tags: ["team:data", "env:prod"] }
    real:
      - after: { monitor_tags: ["team:data", "env:test"] }
