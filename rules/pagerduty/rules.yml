- id: pagerduty/time-offsets
  resources: [pagerduty_schedule, pagerduty_maintenance_window]
  path: ["layer[*].rotation_virtual_start", "layer[*].start", "layer[*].end", start_time, end_time]
  same: timestamp
  why: PagerDuty returns a time in the zone of the schedule or account.
  fix: Write the time with the offset that PagerDuty returns.
  reference: https://github.com/PagerDuty/terraform-provider-pagerduty/issues/168
  examples:
    noise:
      - before: { layer: [{ rotation_virtual_start: "2025-01-01T02:00:00+02:00" }] }
        after: { layer: [{ rotation_virtual_start: "2025-01-01T00:00:00Z" }] }
    real:
      - after: { layer: [{ rotation_virtual_start: "2025-01-01T02:00:00Z" }] }

- id: pagerduty/target-type
  resources: [pagerduty_escalation_policy]
  path: rule[*].target[*].type
  same: { synonyms: [[user, user_reference], [schedule, schedule_reference]] }
  why: PagerDuty returns the type of a target with `_reference` at its end.
  fix: Write `user_reference` or `schedule_reference`.
  reference: https://github.com/PagerDuty/terraform-provider-pagerduty/pull/435
  examples:
    noise:
      - before: { rule: [{ target: [{ type: user_reference }] }] }
        after: { rule: [{ target: [{ type: user }] }] }
    real:
      - after: { rule: [{ target: [{ type: schedule }] }] }

- id: pagerduty/email-case
  resources: [pagerduty_user]
  path: email
  same: case
  why: PagerDuty ignores the case of a user's email address.
  fix: Write the address as PagerDuty returns it.
  reference: https://github.com/PagerDuty/terraform-provider-pagerduty/pull/316
  examples:
    noise:
      - before: { email: oncall@example.com }
        after: { email: OnCall@example.com }
    real:
      - after: { email: On.Call@example.com }

- id: pagerduty/user-name-spaces
  resources: [pagerduty_user]
  path: name
  rewrite:
    - { from: " +", to: " " }
  same: trim
  why: PagerDuty trims a user's name and turns each run of spaces into one.
  fix: Remove the extra spaces.
  reference: https://github.com/PagerDuty/terraform-provider-pagerduty/pull/810
  examples:
    noise:
      - before: { name: On Call }
        after: { name: "On  Call " }
    real:
      - after: { name: OnCall }

- id: pagerduty/schedule-team-order
  resources: [pagerduty_schedule]
  path: teams
  same: unordered
  why: PagerDuty returns the teams of a schedule sorted.
  fix: Pass the ids through `sort`.
  reference: https://github.com/PagerDuty/terraform-provider-pagerduty/issues/1001
  examples:
    noise:
      - before: { teams: [PAAAAAA, PBBBBBB] }
        after: { teams: [PBBBBBB, PAAAAAA] }
    real:
      - before: { layer: [{ users: [PAAAAAA, PBBBBBB] }] }
        after: { layer: [{ users: [PBBBBBB, PAAAAAA] }] }

- id: pagerduty/slack-event-order
  resources: [pagerduty_slack_connection]
  path: ["config[*].events", "config[*].priorities"]
  same: unordered
  why: >-
    PagerDuty returns the events and priorities that a Slack connection reports in its own order.
  fix: List them in the order that PagerDuty returns, or upgrade the provider.
  reference: https://github.com/PagerDuty/terraform-provider-pagerduty/issues/999
  examples:
    noise:
      - before: { config: [{ events: [incident.triggered, incident.resolved] }] }
        after: { config: [{ events: [incident.resolved, incident.triggered] }] }
    real:
      - after: { config: [{ events: [incident.resolved, incident.escalated] }] }
