rule_files: [webhook.rules.yaml]
evaluation_interval: 30s

tests:
  - name: a hijack fires at once, and stays until the webhook is seen to be sound
    interval: 1m
    input_series:
      - series: talon_webhook_foreign_info{host="stranger.example", difference="url"}
        values: _ _ 1 1 stale
      - series: talon_webhook_state{state="ok"}
        values: 1 1 0 0 0 stale _ _ 0 0 1x5
    alert_rule_test:
      - { eval_time: 1m, alertname: WebhookHijacked, exp_alerts: [] }
      - eval_time: 2m
        alertname: WebhookHijacked
        exp_alerts:
          - exp_labels: { severity: critical, host: stranger.example, difference: url }
            exp_annotations: { runbook: rules/runbooks/WebhookHijacked.md }
      - eval_time: 7m
        alertname: WebhookHijacked
        exp_alerts:
          - exp_labels: { severity: critical, host: stranger.example, difference: url }
            exp_annotations: { runbook: rules/runbooks/WebhookHijacked.md }
      - { eval_time: 11m, alertname: WebhookHijacked, exp_alerts: [] }

  - name: a removed webhook
    interval: 1m
    input_series:
      - series: talon_webhook_state{state="removed"}
        values: 0 0 1x3 0x5
      - series: talon_webhook_state{state="ok"}
        values: 1 1 0x3 1x5
    alert_rule_test:
      - { eval_time: 1m, alertname: WebhookRemoved, exp_alerts: [] }
      - eval_time: 3m
        alertname: WebhookRemoved
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/WebhookRemoved.md }
      - { eval_time: 7m, alertname: WebhookRemoved, exp_alerts: [] }

  - name: a refused token
    interval: 1m
    input_series:
      - series: talon_webhook_state{state="token_refused"}
        values: 0 0 1x3 0x5
      - series: talon_webhook_state{state="ok"}
        values: 1 1 0x3 1x5
    alert_rule_test:
      - { eval_time: 1m, alertname: BotTokenRefused, exp_alerts: [] }
      - eval_time: 4m
        alertname: BotTokenRefused
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/BotTokenRefused.md }
      - { eval_time: 7m, alertname: BotTokenRefused, exp_alerts: [] }

  - name: Telegram is away for two minutes, and later for ten
    interval: 1m
    input_series:
      - series: talon_webhook_state{state="unreachable"}
        values: 0x5 1 1 0x6 1x9 0x10
    alert_rule_test:
      - { eval_time: 8m, alertname: TelegramUnreachable, exp_alerts: [] }
      - { eval_time: 11m, alertname: TelegramUnreachable, exp_alerts: [] }
      - eval_time: 23m
        alertname: TelegramUnreachable
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/TelegramUnreachable.md }
      - eval_time: 26m
        alertname: TelegramUnreachable
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/TelegramUnreachable.md }
      - { eval_time: 32m, alertname: TelegramUnreachable, exp_alerts: [] }

  - name: a new appliance has ten minutes to set its webhook
    interval: 1m
    input_series:
      - series: talon_webhook_state{state="unset"}
        values: 1x13 0x3
      - series: talon_webhook_state{state="ok"}
        values: 0x13 1x3
    alert_rule_test:
      - { eval_time: 9m, alertname: WebhookNeverSet, exp_alerts: [] }
      - eval_time: 12m
        alertname: WebhookNeverSet
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/WebhookNeverSet.md }
      - { eval_time: 15m, alertname: WebhookNeverSet, exp_alerts: [] }

  - name: one update that Telegram keeps failing to deliver
    interval: 1m
    input_series:
      - series: talon_webhook_pending_updates
        values: 1x10 0x10
      - series: talon_webhook_last_error_timestamp_seconds
        values: 0+60x10 600x10
    alert_rule_test:
      - { eval_time: 5m, alertname: WebhookBackedUp, exp_alerts: [] }
      - eval_time: 8m
        alertname: WebhookBackedUp
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/WebhookBackedUp.md }
      - { eval_time: 16m, alertname: WebhookBackedUp, exp_alerts: [] }

  - name: a long queue without errors
    interval: 1m
    input_series:
      - series: talon_webhook_pending_updates
        values: 500x8 stale _ 70 20x3
      - series: talon_webhook_last_error_timestamp_seconds
        values: 0x14
    alert_rule_test:
      - eval_time: 8m
        alertname: WebhookBackedUp
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/WebhookBackedUp.md }
      - eval_time: 11m
        alertname: WebhookBackedUp
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/WebhookBackedUp.md }
      - { eval_time: 13m, alertname: WebhookBackedUp, exp_alerts: [] }

  - name: a busy bot, with the error of a past deploy
    interval: 1m
    input_series:
      - series: talon_webhook_pending_updates
        values: 5x9 40x10
      - series: talon_webhook_last_error_timestamp_seconds
        values: 0 60 120x18
    alert_rule_test:
      - { eval_time: 7m, alertname: WebhookBackedUp, exp_alerts: [] }
      - { eval_time: 19m, alertname: WebhookBackedUp, exp_alerts: [] }

  - name: the watchdog is replaced, and later hangs
    interval: 10s
    input_series:
      - series: talon_watchdog_last_check_timestamp_seconds
        values: 0+10x17 stale _x5 240+10x17 410x35 780+10x20
    alert_rule_test:
      - { eval_time: 4m, alertname: WatchdogSilent, exp_alerts: [] }
      - { eval_time: 6m, alertname: WatchdogSilent, exp_alerts: [] }
      - eval_time: 11m
        alertname: WatchdogSilent
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/WatchdogSilent.md }
      - { eval_time: 15m, alertname: WatchdogSilent, exp_alerts: [] }

  - name: a queue that empties into a stranger's webhook has not recovered
    interval: 1m
    input_series:
      - series: talon_webhook_pending_updates
        values: 500x7 0x5
      - series: talon_webhook_state{state="ok"}
        values: 1x7 0x2 1x2
    alert_rule_test:
      - eval_time: 10m
        alertname: WebhookBackedUp
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/WebhookBackedUp.md }
      - { eval_time: 12m, alertname: WebhookBackedUp, exp_alerts: [] }

  - name: a restart of the watchdog does not end a hijack by address
    interval: 1m
    input_series:
      - series: talon_webhook_foreign_info{host="198.51.100.9", difference="ip_address"}
        values: 1 1 stale
      - series: talon_webhook_state{state="ok"}
        values: 0 0 1x5
      - series: talon_webhook_address_doubted
        values: 0 0 1x3 0 0
    alert_rule_test:
      - eval_time: 5m
        alertname: WebhookHijacked
        exp_alerts:
          - exp_labels: { severity: critical, host: 198.51.100.9, difference: ip_address }
            exp_annotations: { runbook: rules/runbooks/WebhookHijacked.md }
      - { eval_time: 7m, alertname: WebhookHijacked, exp_alerts: [] }

  - name: a webhook is outdated during a deploy, and later for good
    interval: 1m
    input_series:
      - series: talon_webhook_foreign_info{host="old.example", difference="outdated"}
        values: 1 1 stale _x3 1x5
    alert_rule_test:
      - { eval_time: 5m, alertname: WebhookHijacked, exp_alerts: [] }
      - eval_time: 10m
        alertname: WebhookHijacked
        exp_alerts:
          - exp_labels: { severity: critical, host: old.example, difference: outdated }
            exp_annotations: { runbook: rules/runbooks/WebhookHijacked.md }
