rule_files: [delivery.rules.yaml]
evaluation_interval: 1m

tests:
  - name: claims without one download, through a quiet night, until one finishes
    interval: 1m
    input_series:
      - series: talon_link_events_total{type="claimed"}
        values: 0+4x10 40x120
      - series: talon_link_events_total{type="sent"}
        values: 0x120 1x10
    alert_rule_test:
      - { eval_time: 10m, alertname: DownloadsNeverFinish, exp_alerts: [] }
      - eval_time: 20m
        alertname: DownloadsNeverFinish
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/DownloadsNeverFinish.md }
      - eval_time: 110m
        alertname: DownloadsNeverFinish
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/DownloadsNeverFinish.md }
      - { eval_time: 125m, alertname: DownloadsNeverFinish, exp_alerts: [] }

  - name: one client on a bad network uses up every link and attempt
    interval: 1m
    input_series:
      - series: talon_link_events_total{type="claimed"}
        values: 0+1x24 24x20
      - series: talon_link_events_total{type="interrupted"}
        values: 0+5x24 120x20
      - series: talon_link_events_total{type="resumed"}
        values: 0+4x24 96x20
      - series: talon_link_events_total{type="sent"}
        values: 0x45
    alert_rule_test:
      - { eval_time: 40m, alertname: DownloadsNeverFinish, exp_alerts: [] }
      - { eval_time: 40m, alertname: BreaksNotResumed, exp_alerts: [] }

  - name: a month end on which one download in five is given up
    interval: 1m
    input_series:
      - series: talon_link_events_total{type="claimed"}
        values: 0+50x30
      - series: talon_link_events_total{type="interrupted"}
        values: 0+20x30
      - series: talon_link_events_total{type="resumed"}
        values: 0+10x30
      - series: talon_link_events_total{type="sent"}
        values: 0+40x30
    alert_rule_test:
      - { eval_time: 30m, alertname: DownloadsNeverFinish, exp_alerts: [] }
      - { eval_time: 30m, alertname: BreaksNotResumed, exp_alerts: [] }

  - name: most downloads break for good
    interval: 1m
    input_series:
      - series: talon_link_events_total{type="claimed"}
        values: 0+10x30
      - series: talon_link_events_total{type="interrupted"}
        values: 0+9x30
      - series: talon_link_events_total{type="resumed"}
        values: 0+1x30
      - series: talon_link_events_total{type="sent"}
        values: 0+2x30
    alert_rule_test:
      - eval_time: 25m
        alertname: BreaksNotResumed
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/BreaksNotResumed.md }

  - name: the first failed read is reported, and a restart is not one
    interval: 1m
    input_series:
      - series: talon_unreadable_documents_total
        values: 0 0 0 1x20 0x10
    alert_rule_test:
      - { eval_time: 2m, alertname: DocumentDamaged, exp_alerts: [] }
      - eval_time: 4m
        alertname: DocumentDamaged
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/DocumentDamaged.md }
      - { eval_time: 20m, alertname: DocumentDamaged, exp_alerts: [] }
      - { eval_time: 28m, alertname: DocumentDamaged, exp_alerts: [] }

  - name: notices wait and wait
    interval: 1m
    input_series:
      - series: talon_notices_oldest_age_seconds
        values: 0+60x30 0x10
      - series: talon:notice_wait_seconds
        values: 60x41
    alert_rule_test:
      - { eval_time: 15m, alertname: NoticesStuck, exp_alerts: [] }
      - eval_time: 25m
        alertname: NoticesStuck
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/NoticesStuck.md }
      - { eval_time: 35m, alertname: NoticesStuck, exp_alerts: [] }

  - name: the mail server fails for a moment, then for long, through a restart of the bot
    interval: 1m
    input_series:
      - series: talon_mail_fault{fault="login"}
        values: 0 1 1 0 0 1x9 stale _x5 0x5
      - series: talon_mail_fault{fault="tls"}
        values: 0x14 stale _x5 0x5
    alert_rule_test:
      - { eval_time: 4m, alertname: MailFailing, exp_alerts: [] }
      - eval_time: 19m
        alertname: MailFailing
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/MailFailing.md }
      - { eval_time: 23m, alertname: MailFailing, exp_alerts: [] }

  - name: a subscription fails, is disabled, and stays so through a restart of the bot until a retry
    interval: 1m
    input_series:
      - series: talon_subscriptions_stuck{state="failing"}
        values: 0 1x8 0x4 stale _x5 0x5
      - series: talon_subscriptions_stuck{state="disabled"}
        values: 0x9 1x4 stale _x5 0x5
    alert_rule_test:
      - { eval_time: 4m, alertname: SubscriptionStuck, exp_alerts: [] }
      - eval_time: 19m
        alertname: SubscriptionStuck
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/SubscriptionStuck.md }
      - { eval_time: 23m, alertname: SubscriptionStuck, exp_alerts: [] }

  - name: clamd restarts, then is down for long, through a restart of the keeper, until it is unset
    interval: 1m
    input_series:
      - series: talon_scanner_up
        values: 1 0 0 1 1 0x9 stale _x10
      - series: up{job="keeper"}
        values: 1x14 0x5 1x5
    alert_rule_test:
      - { eval_time: 4m, alertname: ScannerDown, exp_alerts: [] }
      - eval_time: 19m
        alertname: ScannerDown
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/ScannerDown.md }
      - { eval_time: 23m, alertname: ScannerDown, exp_alerts: [] }

  - name: the policy gathers notices for an hour
    interval: 1m
    input_series:
      - series: talon_notices_oldest_age_seconds
        values: 0+60x40
      - series: talon:notice_wait_seconds
        values: 3600x40
    alert_rule_test:
      - { eval_time: 40m, alertname: NoticesStuck, exp_alerts: [] }
