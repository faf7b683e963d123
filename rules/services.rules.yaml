# The containers. A deploy takes each of them away for well under a minute.
groups:
  - name: services
    rules:
      - alert: ServiceDown
        expr: |
          group by (job, instance) (up{job!~"watchdog|worker|egress"} == 0)
            unless on () talon:inhibited{alertname="ServiceDown"}
        for: 2m
        labels: { severity: critical }
        annotations: { runbook: rules/runbooks/ServiceDown.md }

      # Each deploy is a start too, and an operator may make a few in a row.
      - alert: ServiceRestarting
        expr: |
          group by (job, instance) (changes(process_start_time_seconds[30m]) >= 6)
            unless on (job) talon:inhibited{alertname="ServiceRestarting"}
          or group by (job, instance) (ALERTS{alertname="ServiceRestarting", alertstate="firing"})
            and on (instance) changes(process_start_time_seconds[30m]) > 0
        for: 1m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/ServiceRestarting.md }

      - alert: NginxDown
        expr: |
          group(talon_nginx_up == 0)
          or group(ALERTS{alertname="NginxDown", alertstate="firing"})
            unless on () talon_nginx_up == 1
        for: 90s
        labels: { severity: critical }
        annotations: { runbook: rules/runbooks/NginxDown.md }

      - alert: CanaryFailing
        expr: |
          group(avg_over_time(talon_canary_ok[2m]) < 0.6)
            unless on () talon:inhibited{alertname="CanaryFailing"}
          or group(ALERTS{alertname="CanaryFailing", alertstate="firing"})
            unless on () avg_over_time(talon_canary_ok[2m]) == 1
        for: 3m
        labels: { severity: critical }
        annotations: { runbook: rules/runbooks/CanaryFailing.md }
