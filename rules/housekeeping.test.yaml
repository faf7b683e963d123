rule_files: [housekeeping.rules.yaml]
# Under five minutes, or a rule cannot see that it fired the time before.
evaluation_interval: 150s

tests:
  - name: a certificate is down to ten days; the keeper restarts; it is renewed
    interval: 5m
    input_series:
      - series: talon_certificate_expiry_timestamp_seconds
        values: 867600x24 0 5e6x5
    alert_rule_test:
      - { eval_time: 50m, alertname: CertificateExpiring, exp_alerts: [] }
      - eval_time: 90m
        alertname: CertificateExpiring
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/CertificateExpiring.md }
      - eval_time: 125m
        alertname: CertificateExpiring
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/CertificateExpiring.md }
      - { eval_time: 135m, alertname: CertificateExpiring, exp_alerts: [] }
      - { eval_time: 135m, alertname: NoValidCertificate, exp_alerts: [] }

  - name: the first certificate does not come
    interval: 5m
    input_series:
      - series: talon_certificate_expiry_timestamp_seconds
        values: 0x5 5e6x3
    alert_rule_test:
      - { eval_time: 5m, alertname: NoValidCertificate, exp_alerts: [] }
      - eval_time: 20m
        alertname: NoValidCertificate
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/NoValidCertificate.md }
      - { eval_time: 20m, alertname: CertificateExpiring, exp_alerts: [] }
      - { eval_time: 35m, alertname: NoValidCertificate, exp_alerts: [] }

  - name: a certificate expires
    interval: 5m
    input_series:
      - series: talon_certificate_expiry_timestamp_seconds
        values: 1000x10
    alert_rule_test:
      - { eval_time: 15m, alertname: NoValidCertificate, exp_alerts: [] }
      - eval_time: 40m
        alertname: NoValidCertificate
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/NoValidCertificate.md }

  - name: a deploy cuts a backup short, and the retry succeeds
    interval: 5m
    input_series:
      - series: talon_backup_last_failure_timestamp_seconds{kind="backup"}
        values: 0 300x35
      - series: talon_backup_last_success_timestamp_seconds{kind="backup"}
        values: 1x9 3000x26
    alert_rule_test:
      - { eval_time: 140m, alertname: BackupFailed, exp_alerts: [] }

  - name: every try fails, until the operator mends it
    interval: 5m
    input_series:
      - series: talon_backup_last_failure_timestamp_seconds{kind="backup"}
        values: 0 300x6 2400x6 4500x6 6600x20
      - series: talon_backup_last_success_timestamp_seconds{kind="backup"}
        values: 1x35 10800x6
    alert_rule_test:
      - { eval_time: 100m, alertname: BackupFailed, exp_alerts: [] }
      - eval_time: 150m
        alertname: BackupFailed
        exp_alerts:
          - exp_labels: { severity: warning, kind: backup }
            exp_annotations: { runbook: rules/runbooks/BackupFailed.md }
      - { eval_time: 190m, alertname: BackupFailed, exp_alerts: [] }

  - name: the last backup, 31 hours before the start, gets old
    interval: 5m
    input_series:
      - series: talon_backup_last_success_timestamp_seconds{kind="backup"}
        values: -111600x20 6300x5
    alert_rule_test:
      - { eval_time: 50m, alertname: BackupOld, exp_alerts: [] }
      - eval_time: 90m
        alertname: BackupOld
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/BackupOld.md }
      - { eval_time: 115m, alertname: BackupOld, exp_alerts: [] }

  - name: the pause after a restore is forgotten; the keeper is away; an admin resumes
    interval: 5m
    input_series:
      - series: talon_paused
        values: 0 1x29 stale _x3 1 0x2
    alert_rule_test:
      - { eval_time: 120m, alertname: StillPaused, exp_alerts: [] }
      - eval_time: 135m
        alertname: StillPaused
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/StillPaused.md }
      - eval_time: 170m
        alertname: StillPaused
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/StillPaused.md }
      - { eval_time: 185m, alertname: StillPaused, exp_alerts: [] }

  - name: two short pauses, two hours apart
    interval: 5m
    input_series:
      - series: talon_paused
        values: 1x5 0x17 1x5
    alert_rule_test:
      - { eval_time: 140m, alertname: StillPaused, exp_alerts: [] }

  - name: a file cannot be mended, the keeper restarts, and the document is recalled
    interval: 1m
    input_series:
      - series: talon_unmended_documents
        values: 0 0 1x12 stale _x8 1 0x5
    alert_rule_test:
      - { eval_time: 4m, alertname: DocumentNotMended, exp_alerts: [] }
      - eval_time: 20m
        alertname: DocumentNotMended
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/DocumentNotMended.md }
      - { eval_time: 30m, alertname: DocumentNotMended, exp_alerts: [] }

  - name: a drill fails until the operator mends it
    interval: 5m
    input_series:
      - series: talon_backup_last_failure_timestamp_seconds{kind="drill"}
        values: 0 300x45
      - series: talon_backup_last_success_timestamp_seconds{kind="drill"}
        values: 1x41 12600x4
    alert_rule_test:
      - { eval_time: 100m, alertname: DrillFailed, exp_alerts: [] }
      - eval_time: 150m
        alertname: DrillFailed
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/DrillFailed.md }
      - { eval_time: 150m, alertname: BackupFailed, exp_alerts: [] }
      - { eval_time: 220m, alertname: DrillFailed, exp_alerts: [] }

  - name: an appliance starts 36 days after its last drill, and makes none for hours
    interval: 5m
    input_series:
      - series: talon_backup_last_success_timestamp_seconds{kind="drill"}
        values: -3110400x41 12600x4
    alert_rule_test:
      - { eval_time: 170m, alertname: DrillOverdue, exp_alerts: [] }
      - eval_time: 205m
        alertname: DrillOverdue
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/DrillOverdue.md }
      - { eval_time: 220m, alertname: DrillOverdue, exp_alerts: [] }
