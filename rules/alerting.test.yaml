rule_files: [alerting.rules.yaml]
evaluation_interval: 1m

tests:
  - name: one delivery fails
    interval: 1m
    input_series:
      - series: alertmanager_notifications_failed_total{integration="telegram"}
        values: 0x4 1x15
      - series: alertmanager_notifications_failed_total{integration="webhook"}
        values: 0x4 1x15
    alert_rule_test:
      - eval_time: 6m
        alertname: Heartbeat
        exp_alerts:
          - exp_labels: { severity: none }
            exp_annotations: { runbook: rules/runbooks/Heartbeat.md }
      - { eval_time: 14m, alertname: AlertDeliveryFailing, exp_alerts: [] }
      - { eval_time: 16m, alertname: HeartbeatFailing, exp_alerts: [] }

  - name: the chat is out of reach, so the heartbeat stops
    interval: 1m
    input_series:
      - series: alertmanager_notifications_failed_total{integration="telegram"}
        values: 0+2x15 30x10
    alert_rule_test:
      - { eval_time: 5m, alertname: Heartbeat, exp_alerts: [] }
      - eval_time: 12m
        alertname: AlertDeliveryFailing
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/AlertDeliveryFailing.md }
      - { eval_time: 22m, alertname: AlertDeliveryFailing, exp_alerts: [] }
      - eval_time: 22m
        alertname: Heartbeat
        exp_alerts:
          - exp_labels: { severity: none }
            exp_annotations: { runbook: rules/runbooks/Heartbeat.md }

  - name: the outside monitor is out of reach
    interval: 1m
    input_series:
      - series: alertmanager_notifications_failed_total{integration="webhook"}
        values: 0+2x15
    alert_rule_test:
      - eval_time: 14m
        alertname: HeartbeatFailing
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/HeartbeatFailing.md }
      - eval_time: 14m
        alertname: Heartbeat
        exp_alerts:
          - exp_labels: { severity: none }
            exp_annotations: { runbook: rules/runbooks/Heartbeat.md }
