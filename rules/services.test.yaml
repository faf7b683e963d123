rule_files: [services.rules.yaml]
evaluation_interval: 30s

tests:
  - name: a service is replaced, and later dies
    interval: 1m
    input_series:
      - series: up{job="issuer", instance="issuer-2"}
        values: 1 0 1 1 0x4 1x3
      - series: up{job="bot", instance="bot"}
        values: 1x12
      - series: up{job="watchdog", instance="watchdog"}
        values: 0x12
    alert_rule_test:
      - { eval_time: 2m, alertname: ServiceDown, exp_alerts: [] }
      - { eval_time: 5m, alertname: ServiceDown, exp_alerts: [] }
      - eval_time: 7m
        alertname: ServiceDown
        exp_alerts:
          - exp_labels: { severity: critical, job: issuer, instance: issuer-2 }
            exp_annotations: { runbook: rules/runbooks/ServiceDown.md }
      - { eval_time: 10m, alertname: ServiceDown, exp_alerts: [] }

  - name: four deploys in a row are no crash loop
    interval: 1m
    input_series:
      - series: process_start_time_seconds{job="bot", instance="bot"}
        values: 1x3 2x3 3x3 4x3 5x10
    alert_rule_test:
      - { eval_time: 20m, alertname: ServiceRestarting, exp_alerts: [] }

  - name: a crash every two minutes
    interval: 1m
    input_series:
      - series: process_start_time_seconds{job="bot", instance="bot"}
        values: 1 1 2 2 3 3 4 4 5 5 6 6 7 7 8x40
    alert_rule_test:
      - eval_time: 16m
        alertname: ServiceRestarting
        exp_alerts:
          - exp_labels: { severity: warning, job: bot, instance: bot }
            exp_annotations: { runbook: rules/runbooks/ServiceRestarting.md }
      - eval_time: 40m
        alertname: ServiceRestarting
        exp_alerts:
          - exp_labels: { severity: warning, job: bot, instance: bot }
            exp_annotations: { runbook: rules/runbooks/ServiceRestarting.md }
      - { eval_time: 48m, alertname: ServiceRestarting, exp_alerts: [] }

  - name: nginx is replaced, and later dies
    interval: 1m
    input_series:
      - series: talon_nginx_up
        values: 1 0 1 1 0x4 1x3
    alert_rule_test:
      - { eval_time: 2m, alertname: NginxDown, exp_alerts: [] }
      - eval_time: 7m
        alertname: NginxDown
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/NginxDown.md }
      - { eval_time: 10m, alertname: NginxDown, exp_alerts: [] }

  - name: a deploy costs the canary two walks, and later it fails for good
    interval: 30s
    input_series:
      - series: talon_canary_ok
        values: 1x5 0 0 1x11 0x15 1x10
    alert_rule_test:
      - { eval_time: 5m, alertname: CanaryFailing, exp_alerts: [] }
      - { eval_time: 7m, alertname: CanaryFailing, exp_alerts: [] }
      - eval_time: 16m
        alertname: CanaryFailing
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/CanaryFailing.md }
      - { eval_time: 22m, alertname: CanaryFailing, exp_alerts: [] }
