rule_files: [updates.rules.yaml]
# Under five minutes, or a rule cannot see that it fired the time before.
evaluation_interval: 290s

tests:
  # A time must be above 0 to count, so the three days really have to pass.
  - name: an update waits three days; the reboot leaves a gap, and ends it
    interval: 5m
    input_series:
      - series: talon_host_reboot_due_timestamp_seconds
        values: 1x876 stale _x3 0x3
    alert_rule_test:
      - { eval_time: 71h, alertname: RebootDue, exp_alerts: [] }
      - eval_time: 73h15m
        alertname: RebootDue
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/RebootDue.md }
      - { eval_time: 73h35m, alertname: RebootDue, exp_alerts: [] }

  - name: the updates last ran an hour short of a week ago; the keeper restarts; they run
    interval: 5m
    input_series:
      - series: talon_host_updated_timestamp_seconds
        values: -601200x18 stale _x2 6600x3
    alert_rule_test:
      - { eval_time: 55m, alertname: UpdatesStalled, exp_alerts: [] }
      - eval_time: 105m
        alertname: UpdatesStalled
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/UpdatesStalled.md }
      - { eval_time: 120m, alertname: UpdatesStalled, exp_alerts: [] }
