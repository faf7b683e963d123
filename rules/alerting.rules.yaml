# The way to on-call itself.
groups:
  - name: alerting
    rules:
      # It goes to `heartbeatUrl`, never to the chat. It stops while messages cannot be delivered,
      # as the outside monitor is then the only one who can say so.
      - alert: Heartbeat
        expr: |
          vector(1)
            unless on () sum(increase(alertmanager_notifications_failed_total{integration="telegram"}[3m])) > 2
        labels: { severity: none }
        annotations: { runbook: rules/runbooks/Heartbeat.md }

      # Its own failed deliveries keep it firing until it gets through.
      - alert: AlertDeliveryFailing
        expr: |
          group(increase(alertmanager_notifications_failed_total{integration="telegram"}[3m]) > 0)
            unless on () talon:inhibited{alertname="AlertDeliveryFailing"}
        for: 8m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/AlertDeliveryFailing.md }

      - alert: HeartbeatFailing
        expr: |
          group(increase(alertmanager_notifications_failed_total{integration="webhook"}[3m]) > 0)
            unless on () talon:inhibited{alertname="HeartbeatFailing"}
        for: 10m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/HeartbeatFailing.md }
