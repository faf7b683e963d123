rule_files: [journal.rules.yaml, causes.rules.yaml]
# Under five minutes, or a rule cannot see that it fired the time before.
evaluation_interval: 150s

tests:
  - name: the tail is cut off, so sealing stops; the keeper is down a while; the journal is resealed
    interval: 5m
    input_series:
      - series: talon_journal_altered
        values: 0 1x6 stale _x2 0x3
      - series: talon_journal_last_success_timestamp_seconds{work="seal"}
        values: 0x7 stale _x2 3300+300x3
    alert_rule_test:
      - { eval_time: 5m, alertname: JournalAltered, exp_alerts: [] }
      - eval_time: 50m
        alertname: JournalAltered
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/JournalAltered.md }
      - { eval_time: 35m, alertname: JournalUnsealed, exp_alerts: [] }
      - { eval_time: 65m, alertname: JournalAltered, exp_alerts: [] }

  - name: sealing stalls, and goes on
    interval: 5m
    input_series:
      - series: talon_journal_last_success_timestamp_seconds{work="seal"}
        values: 0x6 2100+300x2
    alert_rule_test:
      - { eval_time: 15m, alertname: JournalUnsealed, exp_alerts: [] }
      - eval_time: 30m
        alertname: JournalUnsealed
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/JournalUnsealed.md }
      - { eval_time: 40m, alertname: JournalUnsealed, exp_alerts: [] }

  - name: the witness has failed for two days, and succeeds
    interval: 5m
    input_series:
      - series: talon_journal_last_success_timestamp_seconds{work="witness"}
        values: -179400x6 2100x2
      - series: talon_journal_last_success_timestamp_seconds{work="check"}
        values: 0x9
    alert_rule_test:
      - { eval_time: 15m, alertname: JournalUnwitnessed, exp_alerts: [] }
      - eval_time: 30m
        alertname: JournalUnwitnessed
        exp_alerts:
          - exp_labels: { severity: warning, work: witness }
            exp_annotations: { runbook: rules/runbooks/JournalUnwitnessed.md }
      - { eval_time: 40m, alertname: JournalUnwitnessed, exp_alerts: [] }
