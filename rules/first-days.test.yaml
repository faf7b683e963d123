# A new appliance's first 48 hours: the first certificate, idle nights, a deploy, a month end.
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
evaluation_interval: 10m

tests:
  - name: only the heartbeat ever fires
    interval: 30s
    input_series:
      - series: talon_watchdog_last_check_timestamp_seconds
        values: 0+30x5760
      - series: talon_webhook_state{state="unset"}
        values: 1x3 0x5757
      - series: talon_webhook_state{state="ok"}
        values: 0x3 1x5757
      - series: talon_webhook_state{state="unreachable"}
        values: 0x999 1 0x4759
      - series: talon_webhook_pending_updates
        values: 0x3599 20x479 0x1680
      - series: talon_webhook_last_error_timestamp_seconds
        values: 0x2879 86400x2880
      - series: talon_certificate_expiry_timestamp_seconds
        values: 0x2 5529600x5757
      - series: talon_canary_ok
        values: 0x3 1x2875 0 0 1x2878
      - series: up{job="issuer", instance="issuer"}
        values: 0 1x2878 0 1x2879
      - series: process_start_time_seconds{job="issuer", instance="issuer"}
        values: 1x2879 86400x2880
      - series: talon_postgres_up
        values: 1x2879 0 1x2879
      - series: talon_nginx_up
        values: 1x2879 0 1x2879
      - series: talon_redis_up
        values: 1x5760
      - series: talon_redis_noeviction
        values: 1x5760
      - series: talon_redis_used_bytes
        values: 2e6x5760
      - series: talon_redis_max_bytes
        values: 64e6x5760
      - series: talon_disk_size_bytes
        values: 40e9x5760
      - series: talon_disk_free_bytes
        values: 33e9x3599 33e9-2e7x479 23e9x1680
      - series: talon_backup_last_success_timestamp_seconds{kind="backup"}
        values: 0x2819 84600x2879 171000x60
      - series: talon_backup_last_failure_timestamp_seconds{kind="backup"}
        values: 0x5760
      - series: talon_paused
        values: 0x5760
      - series: talon_link_events_total{type="claimed"}
        values: 0x3599 0+5x479 2395x1680
      - series: talon_link_events_total{type="sent"}
        values: 0x3599 0+4x479 1916x1680
      - series: talon_link_events_total{type="interrupted"}
        values: 0x3599 0+2x479 958x1680
      - series: talon_link_events_total{type="resumed"}
        values: 0x3599 0+1x479 479x1680
      - series: talon_notices_oldest_age_seconds
        values: 0x3599 90x479 0x1680
      - series: talon:notice_wait_seconds
        values: 60x5760
      - series: talon_unreadable_documents_total
        values: 0x5760
      - series: talon_link_requests_total{outcome="limit"}
        values: 0x3699 12x2060
      - series: talon_link_misses_total
        values: 0x599 900x2279 0x2880
      - series: alertmanager_notifications_failed_total{integration="telegram"}
        values: 0x5760
    promql_expr_test:
      - expr: group by (alertname) (last_over_time(ALERTS{alertstate="firing"}[49h]))
        eval_time: 48h
        exp_samples:
          - { labels: '{alertname="Heartbeat"}', value: 1 }
