# The host's own security updates, as its timer reports them to the keeper.
groups:
  - name: updates
    rules:
      # `talon status` and the console tell at once. On-call is left alone over a weekend.
      - alert: RebootDue
        expr: |
          group(time() - (talon_host_reboot_due_timestamp_seconds > 0) > 3 * 86400)
          or group(ALERTS{alertname="RebootDue", alertstate="firing"})
            unless on () talon_host_reboot_due_timestamp_seconds == 0
        for: 10m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/RebootDue.md }

      # They run daily. A timer that has stopped reporting ends up here too.
      - alert: UpdatesStalled
        expr: |
          group(time() - talon_host_updated_timestamp_seconds > 7 * 86400)
          or group(ALERTS{alertname="UpdatesStalled", alertstate="firing"})
            unless on () time() - talon_host_updated_timestamp_seconds <= 7 * 86400
        for: 10m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/UpdatesStalled.md }
