# What clients experience. Under the default policy one account can claim one document 24 times an
# hour (six links of four attempts), so every threshold lies above one client on a bad network.
groups:
  - name: delivery
    rules:
      # A quiet night does not end it; a finished download does.
      - alert: DownloadsNeverFinish
        expr: |
          (
            group(sum(increase(talon_link_events_total{type="claimed"}[1h])) > 26)
              unless on () sum(increase(talon_link_events_total{type="sent"}[1h])) > 0
          ) unless on () talon:inhibited{alertname="DownloadsNeverFinish"}
          or group(ALERTS{alertname="DownloadsNeverFinish", alertstate="firing"})
            unless on () sum(increase(talon_link_events_total{type="sent"}[1h])) > 0
        for: 10m
        labels: { severity: critical }
        annotations: { runbook: rules/runbooks/DownloadsNeverFinish.md }

      - record: talon:unresumed_breaks:1h
        expr: |
          sum(increase(talon_link_events_total{type="interrupted"}[1h]))
          - sum(increase(talon_link_events_total{type="resumed"}[1h]))

      # iOS never resumes, so a share of the claims ends this way on any day.
      - alert: BreaksNotResumed
        expr: |
          (
            group(talon:unresumed_breaks:1h > 40)
              and on () talon:unresumed_breaks:1h
                > sum(increase(talon_link_events_total{type="claimed"}[1h])) / 2
          ) unless on () talon:inhibited{alertname="BreaksNotResumed"}
        for: 10m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/BreaksNotResumed.md }

      - alert: DocumentDamaged
        expr: group(increase(talon_unreadable_documents_total[15m]) > 0)
        labels: { severity: critical }
        annotations: { runbook: rules/runbooks/DocumentDamaged.md }

      - alert: MailFailing
        expr: |
          group(talon_mail_fault == 1)
          or group(ALERTS{alertname="MailFailing", alertstate="firing"})
            unless on () max(talon_mail_fault) == 0
        for: 5m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/MailFailing.md }

      - alert: SubscriptionStuck
        expr: |
          group(talon_subscriptions_stuck > 0)
          or group(ALERTS{alertname="SubscriptionStuck", alertstate="firing"})
            unless on () max(talon_subscriptions_stuck) == 0
        for: 5m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/SubscriptionStuck.md }

      # The series exists only while a scanner is set, so removing the setting ends the alert.
      - alert: ScannerDown
        expr: |
          group(talon_scanner_up == 0)
          or group(ALERTS{alertname="ScannerDown", alertstate="firing"})
            unless on () (max(talon_scanner_up) == 1 or max(up{job="keeper"}) == 1 unless on () talon_scanner_up)
        for: 5m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/ScannerDown.md }

      # 2,000 notices take Telegram about a minute. `talon:notice_wait_seconds` is the policy's
      # `waitAtMost`, which the stack's description records.
      - alert: NoticesStuck
        expr: |
          group(talon_notices_oldest_age_seconds > on () group_left () talon:notice_wait_seconds + 600)
            unless on () talon:inhibited{alertname="NoticesStuck"}
          or group(ALERTS{alertname="NoticesStuck", alertstate="firing"})
            unless on () max_over_time(talon_notices_oldest_age_seconds[2m])
              <= on () group_left () talon:notice_wait_seconds + 600
        for: 10m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/NoticesStuck.md }
