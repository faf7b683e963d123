# One cause, one message. A symptom's `for` does not run while its cause fires, so after the cause
# is mended the symptom has its whole `for` to clear. A cause's `for` is shorter than its symptoms'.
groups:
  - name: causes
    rules:
      - record: talon:firing
        expr: group by (alertname, job) (ALERTS{alertstate="firing"})

      # Nothing that comes through nginx can be served.
      - record: talon:front_down
        expr: |
          group(
            talon:firing{alertname=~"PostgresDown|NginxDown"}
            or talon_certificate_expiry_timestamp_seconds <= time()
          )

      # One issuer of several explains nothing. Nor does ServiceRestarting: it may wait for the
      # morning, so it must not hold back what may not.
      - record: talon:issuer_down
        expr: |
          group(
            talon:front_down
            or talon:firing{alertname="ServiceDown", job="issuer"} unless on (job) up == 1
          )

      - record: talon:bot_down
        expr: |
          group(
            talon:firing{alertname=~"PostgresDown|BotTokenRefused|TelegramUnreachable|WebhookHijacked"}
            or talon:firing{alertname="ServiceDown", job="bot"}
          )

      # No fetch can be made, or its end recorded.
      - record: talon:media_down
        expr: |
          group(
            talon:bot_down or talon:firing{alertname=~"RedisDown|RedisNearlyFull|EgressDown|DiskFull"}
            or talon:firing{alertname="ServiceRestarting", job="bot"}
          )

      - record: talon:explained
        labels: { alertname: WebhookRemoved }
        expr: group(talon:firing{alertname=~"WebhookHijacked|BotTokenRefused"})

      - record: talon:explained
        labels: { alertname: BotTokenRefused }
        expr: group(talon:firing{alertname=~"WebhookHijacked|WebhookRemoved"})

      - record: talon:explained
        labels: { alertname: WebhookNeverSet }
        expr: group(talon:front_down or talon:bot_down)

      - record: talon:explained
        labels: { alertname: WebhookBackedUp }
        expr: |
          group(
            talon:front_down or talon:bot_down or talon_webhook_state{state=~"removed|unset"} == 1
          )

      - record: talon:explained
        labels: { alertname: WatchdogSilent }
        expr: group(talon:firing{alertname="PostgresDown"})

      - record: talon:explained
        labels: { alertname: ServiceDown }
        expr: group(talon:firing{alertname="PostgresDown"})

      # By job, and for as long as the symptom's own window remembers the outage.
      - record: talon:explained
        labels: { alertname: ServiceRestarting }
        expr: |
          group by (job) (
            group by (job) (last_over_time(talon:firing{alertname=~"ServiceDown|WorkersMissing"}[30m]))
            or up and on () last_over_time(talon:firing{alertname="PostgresDown"}[30m])
            or up{job="watchdog"} and on () last_over_time(talon:firing{alertname="WatchdogSilent"}[30m])
            or (up{job="egress"} or up{job="worker"}) and on () last_over_time(talon:firing{alertname="EgressDown"}[30m])
          )

      - record: talon:explained
        labels: { alertname: CanaryFailing }
        expr: group(talon:issuer_down or talon:firing{alertname="DiskFull"})

      - record: talon:explained
        labels: { alertname: DownloadsNeverFinish }
        expr: |
          group(
            last_over_time(talon:issuer_down[1h])
            or last_over_time(talon:firing{alertname=~"CanaryFailing|DocumentDamaged"}[1h])
          )

      - record: talon:explained
        labels: { alertname: BreaksNotResumed }
        expr: |
          group(
            talon:explained{alertname="DownloadsNeverFinish"}
            or last_over_time(talon:firing{alertname="DownloadsNeverFinish"}[1h])
          )

      # After a restore, notices wait for `talon resume` by design.
      - record: talon:explained
        labels: { alertname: NoticesStuck }
        expr: |
          group(
            talon:bot_down or talon:firing{alertname="MailFailing"} or last_over_time(talon_paused[1h]) == 1
          )

      - record: talon:explained
        labels: { alertname: DiskFilling }
        expr: group(talon:firing{alertname="DiskFull"})

      - record: talon:explained
        labels: { alertname: NoValidCertificate }
        expr: group(talon:firing{alertname="NginxDown"})

      - record: talon:explained
        labels: { alertname: BackupFailed }
        expr: group(talon:firing{alertname=~"PostgresDown|DiskFull"})

      # A restored database knows only of backups older than itself.
      - record: talon:explained
        labels: { alertname: BackupOld }
        expr: |
          group(
            talon:firing{alertname=~"PostgresDown|DiskFull"} or talon_paused == 1
            or ALERTS{alertname="BackupFailed", alertstate="firing", kind="backup"}
          )

      # A drill follows a backup that has succeeded, outside the pause.
      - record: talon:explained
        labels: { alertname: DrillOverdue }
        expr: |
          group(
            ALERTS{alertname=~"DrillFailed|BackupOld", alertstate="firing"} or talon_paused == 1
            or ALERTS{alertname="BackupFailed", alertstate="firing", kind="backup"}
          )

      - record: talon:explained
        labels: { alertname: JournalUnsealed }
        expr: group(talon:firing{alertname=~"PostgresDown|DiskFull|JournalAltered"})

      - record: talon:explained
        labels: { alertname: JournalUnwitnessed }
        expr: group(talon:explained{alertname="JournalUnsealed"} or talon:firing{alertname="JournalUnsealed"})

      - record: talon:explained
        labels: { alertname: AlertDeliveryFailing }
        expr: group(talon:firing{alertname="TelegramUnreachable"})

      - record: talon:explained
        labels: { alertname: HeartbeatFailing }
        expr: group(talon:firing{alertname="TelegramUnreachable"})

      # Workers are scraped through the guard.
      - record: talon:explained
        labels: { alertname: WorkersMissing }
        expr: group(talon:firing{alertname=~"RedisDown|EgressDown"})

      - record: talon:explained
        labels: { alertname: PlatformFailing }
        expr: group(last_over_time(talon:media_down[3h]))

      - record: talon:explained
        labels: { alertname: QueueStalled }
        expr: group(talon:media_down or talon:firing{alertname="WorkersMissing"})

      - record: talon:explained
        labels: { alertname: QueueDeep }
        expr: group(talon:explained{alertname="QueueStalled"} or talon:firing{alertname="QueueStalled"})

      # What on-call has already been told stays open until it is truly over.
      - record: talon:inhibited
        expr: talon:explained unless on (alertname) talon:firing
