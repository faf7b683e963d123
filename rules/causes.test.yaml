# Each case lists every alert that fired at any moment of it.
rule_files:
  [
    causes.rules.yaml,
    abuse.rules.yaml,
    alerting.rules.yaml,
    delivery.rules.yaml,
    housekeeping.rules.yaml,
    media.rules.yaml,
    services.rules.yaml,
    storage.rules.yaml,
    webhook.rules.yaml,
  ]
evaluation_interval: 1m

tests:
  - name: Postgres is down for 25 minutes, and takes everything with it
    interval: 30s
    input_series:
      - series: talon_watchdog_last_check_timestamp_seconds
        values: 0+30x80
      - series: talon_postgres_up
        values: 1x3 0x49 1x27
      - series: up{job="office", instance="office"}
        values: 1x4 0x49 1x26
      - series: talon_canary_ok
        values: 1x3 0x51 1x25
      - series: talon_webhook_pending_updates
        values: 0x3 200x53 0x23
      - series: talon_webhook_last_error_timestamp_seconds
        values: 0+30x56 1680x23
      - series: talon_notices_oldest_age_seconds
        values: 0+30x56 0x23
      - series: talon:notice_wait_seconds
        values: 60x80
    promql_expr_test:
      - expr: group by (alertname) (last_over_time(ALERTS{alertstate="firing"}[1h]))
        eval_time: 40m
        exp_samples:
          - { labels: '{alertname="Heartbeat"}', value: 1 }
          - { labels: '{alertname="PostgresDown"}', value: 1 }

  - name: the issuer is down
    interval: 30s
    input_series:
      - series: talon_watchdog_last_check_timestamp_seconds
        values: 0+30x40
      - series: up{job="issuer", instance="issuer"}
        values: 1x3 0x19 1x17
      - series: talon_canary_ok
        values: 1x3 0x21 1x15
    promql_expr_test:
      - expr: group by (alertname) (last_over_time(ALERTS{alertstate="firing"}[1h]))
        eval_time: 20m
        exp_samples:
          - { labels: '{alertname="Heartbeat"}', value: 1 }
          - { labels: '{alertname="ServiceDown"}', value: 1 }

  - name: the office is down, which does not explain the canary
    interval: 30s
    input_series:
      - series: talon_watchdog_last_check_timestamp_seconds
        values: 0+30x30
      - series: up{job="office", instance="office"}
        values: 1x3 0x27
      - series: talon_canary_ok
        values: 1x3 0x27
    promql_expr_test:
      - expr: group by (alertname) (last_over_time(ALERTS{alertstate="firing"}[1h]))
        eval_time: 15m
        exp_samples:
          - { labels: '{alertname="Heartbeat"}', value: 1 }
          - { labels: '{alertname="ServiceDown"}', value: 1 }
          - { labels: '{alertname="CanaryFailing"}', value: 1 }

  - name: the canary still fails once its cause is mended
    interval: 30s
    input_series:
      - series: talon_watchdog_last_check_timestamp_seconds
        values: 0+30x30
      - series: up{job="issuer", instance="issuer"}
        values: 1x3 0x9 1x17
      - series: talon_canary_ok
        values: 1x3 0x27
    promql_expr_test:
      - expr: group by (alertname) (last_over_time(ALERTS{alertstate="firing"}[1h]))
        eval_time: 15m
        exp_samples:
          - { labels: '{alertname="Heartbeat"}', value: 1 }
          - { labels: '{alertname="ServiceDown"}', value: 1 }
          - { labels: '{alertname="CanaryFailing"}', value: 1 }

  - name: nginx is down
    interval: 30s
    input_series:
      - series: talon_watchdog_last_check_timestamp_seconds
        values: 0+30x30
      - series: talon_nginx_up
        values: 1x3 0x27
      - series: talon_canary_ok
        values: 1x3 0x27
      - series: talon_webhook_pending_updates
        values: 0x3 5x27
      - series: talon_webhook_last_error_timestamp_seconds
        values: 0+30x30
      - series: talon_certificate_expiry_timestamp_seconds
        values: 0x30
    promql_expr_test:
      - expr: group by (alertname) (last_over_time(ALERTS{alertstate="firing"}[1h]))
        eval_time: 15m
        exp_samples:
          - { labels: '{alertname="Heartbeat"}', value: 1 }
          - { labels: '{alertname="NginxDown"}', value: 1 }

  - name: a hijack, then the token is revoked and the webhook is gone, then all is set right
    interval: 30s
    input_series:
      - series: talon_watchdog_last_check_timestamp_seconds
        values: 0+30x30
      - series: talon_webhook_foreign_info{host="stranger.example", difference="url"}
        values: _x3 1x5 stale
      - series: talon_webhook_state{state="token_refused"}
        values: 0x8 1x7 0x14
      - series: talon_webhook_state{state="removed"}
        values: 0x16 1x5 0x8
      - series: talon_webhook_state{state="ok"}
        values: 1x2 0x19 1x8
      - series: talon_webhook_pending_updates
        values: 0x2 300x21 0x6
    promql_expr_test:
      - expr: group by (alertname) (last_over_time(ALERTS{alertstate="firing"}[1h]))
        eval_time: 15m
        exp_samples:
          - { labels: '{alertname="Heartbeat"}', value: 1 }
          - { labels: '{alertname="WebhookHijacked"}', value: 1 }

  - name: a new appliance gets no certificate
    interval: 30s
    input_series:
      - series: talon_watchdog_last_check_timestamp_seconds
        values: 0+30x30
      - series: talon_certificate_expiry_timestamp_seconds
        values: 0x30
      - series: talon_webhook_state{state="unset"}
        values: 1x30
      - series: talon_canary_ok
        values: 0x30
    promql_expr_test:
      - expr: group by (alertname) (last_over_time(ALERTS{alertstate="firing"}[1h]))
        eval_time: 15m
        exp_samples:
          - { labels: '{alertname="Heartbeat"}', value: 1 }
          - { labels: '{alertname="NoValidCertificate"}', value: 1 }

  - name: Telegram is out of reach, and so is the chat
    interval: 30s
    input_series:
      - series: talon_watchdog_last_check_timestamp_seconds
        values: 0+30x50
      - series: talon_webhook_state{state="unreachable"}
        values: 0x3 1x47
      - series: alertmanager_notifications_failed_total{integration="telegram"}
        values: 0x15 1+1x35
      - series: talon_notices_oldest_age_seconds
        values: 0+30x50
      - series: talon:notice_wait_seconds
        values: 60x50
    promql_expr_test:
      - expr: group by (alertname) (last_over_time(ALERTS{alertstate="firing"}[1h]))
        eval_time: 25m
        exp_samples:
          - { labels: '{alertname="Heartbeat"}', value: 1 }
          - { labels: '{alertname="TelegramUnreachable"}', value: 1 }

  - name: a paused appliance after a restore, whose notices drain once it is resumed
    interval: 30s
    input_series:
      - series: talon_watchdog_last_check_timestamp_seconds
        values: 0+30x60
      - series: talon_paused
        values: 1x39 0x20
      - series: talon_notices_oldest_age_seconds
        values: 90000+30x45 0x14
      - series: talon:notice_wait_seconds
        values: 60x60
      - series: talon_backup_last_success_timestamp_seconds{kind="backup"}
        values: -200000x43 1300x16
    promql_expr_test:
      - expr: group by (alertname) (last_over_time(ALERTS{alertstate="firing"}[1h]))
        eval_time: 30m
        exp_samples:
          - { labels: '{alertname="Heartbeat"}', value: 1 }

  - name: an alert that on-call already has is not ended by a later cause
    interval: 1m
    input_series:
      - series: up{job="office", instance="office"}
        values: 0x10
      - series: talon_postgres_up
        values: 1x4 0x5
    alert_rule_test:
      - eval_time: 10m
        alertname: ServiceDown
        exp_alerts:
          - exp_labels: { severity: critical, job: office, instance: office }
            exp_annotations: { runbook: rules/runbooks/ServiceDown.md }

  - name: one issuer of two is down, which does not explain the canary
    interval: 30s
    input_series:
      - series: talon_watchdog_last_check_timestamp_seconds
        values: 0+30x20
      - series: up{job="issuer", instance="issuer"}
        values: 1x20
      - series: up{job="issuer", instance="issuer-2"}
        values: 0x20
      - series: talon_canary_ok
        values: 1x3 0x16
    promql_expr_test:
      - expr: group by (alertname) (last_over_time(ALERTS{alertstate="firing"}[1h]))
        eval_time: 10m
        exp_samples:
          - { labels: '{alertname="Heartbeat"}', value: 1 }
          - { labels: '{alertname="ServiceDown"}', value: 1 }
          - { labels: '{alertname="CanaryFailing"}', value: 1 }

  - name: a crash loop, which may wait, does not hide that links and the bot fail
    interval: 30s
    input_series:
      - series: talon_watchdog_last_check_timestamp_seconds
        values: 0+30x30
      - series: process_start_time_seconds{job="issuer", instance="issuer"}
        values: 0+30x30
      - series: process_start_time_seconds{job="bot", instance="bot"}
        values: 0+30x30
      - series: talon_canary_ok
        values: 1x11 0x18
      - series: talon_webhook_pending_updates
        values: 0x11 200x18
    promql_expr_test:
      - expr: group by (alertname) (last_over_time(ALERTS{alertstate="firing"}[1h]))
        eval_time: 15m
        exp_samples:
          - { labels: '{alertname="Heartbeat"}', value: 1 }
          - { labels: '{alertname="ServiceRestarting"}', value: 1 }
          - { labels: '{alertname="CanaryFailing"}', value: 1 }
          - { labels: '{alertname="WebhookBackedUp"}', value: 1 }

  - name: a missing worker does not explain the issuer's crash loop
    interval: 30s
    input_series:
      - series: talon_watchdog_last_check_timestamp_seconds
        values: 0+30x20
      - series: up{job="worker", instance="worker"}
        values: 0x20
      - series: process_start_time_seconds{job="issuer", instance="issuer"}
        values: 0x7 30+30x12
    promql_expr_test:
      - expr: group by (alertname) (last_over_time(ALERTS{alertstate="firing"}[1h]))
        eval_time: 10m
        exp_samples:
          - { labels: '{alertname="Heartbeat"}', value: 1 }
          - { labels: '{alertname="WorkersMissing"}', value: 1 }
          - { labels: '{alertname="ServiceRestarting"}', value: 1 }

  - name: a service's own outage explains its restarts
    interval: 30s
    input_series:
      - series: talon_watchdog_last_check_timestamp_seconds
        values: 0+30x20
      - series: up{job="issuer", instance="issuer"}
        values: 0x7 1x12
      - series: process_start_time_seconds{job="issuer", instance="issuer"}
        values: _x8 30+30x12
    promql_expr_test:
      - expr: group by (alertname) (last_over_time(ALERTS{alertstate="firing"}[1h]))
        eval_time: 10m
        exp_samples:
          - { labels: '{alertname="Heartbeat"}', value: 1 }
          - { labels: '{alertname="ServiceDown"}', value: 1 }

  - name: a failed upkeep does not explain why there is no backup
    interval: 1m
    input_series:
      - series: ALERTS{alertname="BackupFailed", alertstate="firing", kind="upkeep"}
        values: 1x12
      - series: talon_backup_last_success_timestamp_seconds{kind="backup"}
        values: -200000x12
    alert_rule_test:
      - eval_time: 12m
        alertname: BackupOld
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/BackupOld.md }

  - name: a failed drill explains why one is overdue
    interval: 1m
    input_series:
      - series: ALERTS{alertname="DrillFailed", alertstate="firing"}
        values: 1x2
    promql_expr_test:
      - expr: group(talon:inhibited{alertname="DrillOverdue"})
        eval_time: 2m
        exp_samples: [{ labels: '{}', value: 1 }]
