# The keeper's work: the certificate, the backups and the stored files.
groups:
  - name: housekeeping
    rules:
      # Renewal starts with a third of the life left: 15 days even of a 45-day certificate.
      - alert: CertificateExpiring
        expr: |
          group((talon_certificate_expiry_timestamp_seconds > time()) - time() < 10 * 86400)
          or group(ALERTS{alertname="CertificateExpiring", alertstate="firing"})
            unless on () talon_certificate_expiry_timestamp_seconds - time() >= 10 * 86400
        for: 10m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/CertificateExpiring.md }

      # Expired, or 0: there is none yet. A new appliance has ten minutes to get its first.
      - alert: NoValidCertificate
        expr: |
          group(talon_certificate_expiry_timestamp_seconds <= time())
            unless on () talon:inhibited{alertname="NoValidCertificate"}
          or group(ALERTS{alertname="NoValidCertificate", alertstate="firing"})
            unless on () talon_certificate_expiry_timestamp_seconds > time()
        for: 10m
        labels: { severity: critical }
        annotations: { runbook: rules/runbooks/NoValidCertificate.md }

      # The keeper tries four times in under two hours, so a run that a deploy cut short is silent.
      - alert: BackupFailed
        expr: |
          group by (kind) (
            talon_backup_last_failure_timestamp_seconds{kind!="drill"} offset 2h
              > talon_backup_last_success_timestamp_seconds
          ) unless on () talon:inhibited{alertname="BackupFailed"}
          or group by (kind) (ALERTS{alertname="BackupFailed", alertstate="firing"})
            unless on (kind) talon_backup_last_success_timestamp_seconds
              > talon_backup_last_failure_timestamp_seconds
        for: 5m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/BackupFailed.md }

      # A day, with room for a change of clocks, the retries and a slow remote. Until the first
      # backup, the metric is the time at which the appliance was set up.
      - alert: BackupOld
        expr: |
          group(time() - talon_backup_last_success_timestamp_seconds{kind="backup"} > 32 * 3600)
            unless on () talon:inhibited{alertname="BackupOld"}
          or group(ALERTS{alertname="BackupOld", alertstate="firing"})
            unless on () time() - talon_backup_last_success_timestamp_seconds{kind="backup"} <= 32 * 3600
        for: 10m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/BackupOld.md }

      # Time enough to redo what a restore undid. The pause itself holds back NoticesStuck and
      # BackupOld, so nothing holds this back.
      - alert: StillPaused
        expr: |
          group(talon_paused == 1 and min_over_time(talon_paused[2h]) == 1 and talon_paused offset 2h == 1)
          or group(ALERTS{alertname="StillPaused", alertstate="firing"})
            unless on () talon_paused == 0
        for: 5m
        labels: { severity: critical }
        annotations: { runbook: rules/runbooks/StillPaused.md }

      - alert: DocumentNotMended
        expr: |
          group(talon_unmended_documents > 0)
          or group(ALERTS{alertname="DocumentNotMended", alertstate="firing"})
            unless on () talon_unmended_documents == 0
        for: 5m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/DocumentNotMended.md }

      - alert: DrillFailed
        expr: |
          group(
            talon_backup_last_failure_timestamp_seconds{kind="drill"} offset 2h
              > talon_backup_last_success_timestamp_seconds
          )
          or group(ALERTS{alertname="DrillFailed", alertstate="firing"})
            unless on () talon_backup_last_success_timestamp_seconds{kind="drill"}
              > talon_backup_last_failure_timestamp_seconds
        for: 5m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/DrillFailed.md }

      # The offset gives an appliance that was off, or is newly upgraded, time for its drill.
      - alert: DrillOverdue
        expr: |
          group(
            time() - talon_backup_last_success_timestamp_seconds{kind="drill"} > 35 * 86400
              and talon_backup_last_success_timestamp_seconds offset 3h
          ) unless on () talon:inhibited{alertname="DrillOverdue"}
          or group(ALERTS{alertname="DrillOverdue", alertstate="firing"})
            unless on () time() - talon_backup_last_success_timestamp_seconds{kind="drill"} <= 35 * 86400
        for: 10m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/DrillOverdue.md }
