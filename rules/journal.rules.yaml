# The keeper's work on the journal: its seal, its check and its witness.
groups:
  - name: journal
    rules:
      # A check that a restore interrupts finds a difference, and the next one follows at once.
      - alert: JournalAltered
        expr: |
          group(talon_journal_altered == 1)
          or group(ALERTS{alertname="JournalAltered", alertstate="firing"})
            unless on () talon_journal_altered == 0
        for: 5m
        labels: { severity: critical }
        annotations: { runbook: rules/runbooks/JournalAltered.md }

      - alert: JournalUnsealed
        expr: |
          group(time() - talon_journal_last_success_timestamp_seconds{work="seal"} > 600)
            unless on () talon:inhibited{alertname="JournalUnsealed"}
          or group(ALERTS{alertname="JournalUnsealed", alertstate="firing"})
            unless on () time() - talon_journal_last_success_timestamp_seconds{work="seal"} <= 600
        for: 10m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/JournalUnsealed.md }

      # Each is due at least daily, and may miss one day.
      - alert: JournalUnwitnessed
        expr: |
          group by (work) (time() - talon_journal_last_success_timestamp_seconds{work!="seal"} > 50 * 3600)
            unless on () talon:inhibited{alertname="JournalUnwitnessed"}
          or group by (work) (ALERTS{alertname="JournalUnwitnessed", alertstate="firing"})
            unless on (work) time() - talon_journal_last_success_timestamp_seconds <= 50 * 3600
        for: 10m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/JournalUnwitnessed.md }
