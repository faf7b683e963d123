# The webhook, as the watchdog sees it at Telegram. See docs/contributing.md#add-an-alert:
# `or … ALERTS … unless` holds an alert until recovery is seen; `talon:inhibited` is causes.rules.yaml.
groups:
  - name: webhook
    rules:
      # Only a sound webhook ends it: revoking the token, the first thing to do, does not, nor
      # does the doubt with which a restarted watchdog meets the stranger's address. A deploy that
      # changes the webhook leaves it outdated between the bot's start and the watchdog's.
      - alert: WebhookHijacked
        expr: |
          group by (host, difference) (
            talon_webhook_foreign_info{difference!="outdated"}
            or talon_webhook_foreign_info and talon_webhook_foreign_info offset 3m
          )
          or on () group by (host, difference) (ALERTS{alertname="WebhookHijacked", alertstate="firing"})
            unless on () (
              talon_webhook_state{state="ok"} == 1 unless on () talon_webhook_address_doubted == 1
            )
        labels: { severity: critical }
        annotations: { runbook: rules/runbooks/WebhookHijacked.md }

      - alert: WebhookRemoved
        expr: |
          group(talon_webhook_state{state="removed"} == 1)
            unless on () talon:inhibited{alertname="WebhookRemoved"}
          or group(ALERTS{alertname="WebhookRemoved", alertstate="firing"})
            unless on () talon_webhook_state{state="ok"} == 1
        for: 20s
        labels: { severity: critical }
        annotations: { runbook: rules/runbooks/WebhookRemoved.md }

      - alert: BotTokenRefused
        expr: |
          group(talon_webhook_state{state="token_refused"} == 1)
            unless on () talon:inhibited{alertname="BotTokenRefused"}
          or group(ALERTS{alertname="BotTokenRefused", alertstate="firing"})
            unless on () talon_webhook_state{state="ok"} == 1
        for: 1m
        labels: { severity: critical }
        annotations: { runbook: rules/runbooks/BotTokenRefused.md }

      # It outlasts the outage by a few minutes, so that it can be delivered.
      - alert: TelegramUnreachable
        expr: |
          group(avg_over_time(talon_webhook_state{state="unreachable"}[4m]) > 0.5)
          or group(ALERTS{alertname="TelegramUnreachable", alertstate="firing"})
            unless on () avg_over_time(talon_webhook_state{state="unreachable"}[4m]) < 0.2
        for: 3m
        labels: { severity: critical }
        annotations: { runbook: rules/runbooks/TelegramUnreachable.md }

      - alert: WebhookNeverSet
        expr: |
          group(talon_webhook_state{state="unset"} == 1)
            unless on () talon:inhibited{alertname="WebhookNeverSet"}
          or group(ALERTS{alertname="WebhookNeverSet", alertstate="firing"})
            unless on () talon_webhook_state{state="ok"} == 1
        for: 10m
        labels: { severity: critical }
        annotations: { runbook: rules/runbooks/WebhookNeverSet.md }

      # A busy bot has a few updates pending, and the last error stays after recovery, so neither
      # counts alone. Telegram retries within two minutes, which keeps a lasting error fresh.
      # A queue that a stranger has emptied, or that the watchdog cannot see, is no recovery.
      - alert: WebhookBackedUp
        expr: |
          group(
            talon_webhook_pending_updates > 100
            or talon_webhook_pending_updates > 0
              and time() - talon_webhook_last_error_timestamp_seconds < 180
          ) unless on () talon:inhibited{alertname="WebhookBackedUp"}
          or group(ALERTS{alertname="WebhookBackedUp", alertstate="firing"})
            unless on () (
              (
                talon_webhook_pending_updates == 0
                or talon_webhook_pending_updates <= 50
                  and time() - talon_webhook_last_error_timestamp_seconds >= 180
              ) unless on () talon_webhook_state{state="ok"} == 0
            )
        for: 6m
        labels: { severity: critical }
        annotations: { runbook: rules/runbooks/WebhookBackedUp.md }

      # Down and hung are the same to on-call: nobody would see a hijack.
      - alert: WatchdogSilent
        expr: |
          absent(changes(talon_watchdog_last_check_timestamp_seconds[1m]) > 0)
            unless on () talon:inhibited{alertname="WatchdogSilent"}
        for: 2m
        labels: { severity: critical }
        annotations: { runbook: rules/runbooks/WatchdogSilent.md }
