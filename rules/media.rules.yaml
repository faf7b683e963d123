# Videos and tracks. None of this touches documents, so none of it wakes anybody.
groups:
  - name: media
    rules:
      - alert: EgressDown
        expr: group(up{job="egress"} == 0)
        for: 2m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/EgressDown.md }

      - alert: WorkersMissing
        expr: |
          group by (job, instance) (up{job="worker"} == 0)
            unless on () talon:inhibited{alertname="WorkersMissing"}
        for: 3m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/WorkersMissing.md }

      # A success clears it, because Instagram answers the same for a post that is closed or gone.
      - alert: PlatformBlocking
        expr: |
          (
            group by (platform) (
              sum by (platform) (increase(talon_media_blocks_total{platform!="other"}[3h])) > 2.5
            )
            or group by (platform) (ALERTS{alertname="PlatformBlocking", alertstate="firing"})
              and on (platform) increase(talon_media_blocks_total[1d]) > 0
          ) unless on (platform) increase(talon_media_fetches_total{outcome="done"}[3h]) > 0
        for: 5m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/PlatformBlocking.md }

      # `other` is any host at all, and a few dead links say nothing of Talon. A user's own mistake
      # is neither a failure nor a success. It ends with a success, or a day without a failure.
      - alert: PlatformFailing
        expr: |
          (
            group by (platform) (
              sum by (platform) (
                increase(talon_media_fetches_total{outcome="failed", platform!="other"}[3h])
              ) > 4.5
            ) unless on () talon:inhibited{alertname="PlatformFailing"}
              unless on (platform) ALERTS{alertname="PlatformBlocking"}
            or group by (platform) (ALERTS{alertname="PlatformFailing", alertstate="firing"})
              and on (platform) increase(talon_media_fetches_total{outcome="failed"}[1d]) > 0
          ) unless on (platform) increase(talon_media_fetches_total{outcome="done"}[3h]) > 0
        for: 5m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/PlatformFailing.md }

      # A long wait alone is a busy queue. In a stalled one nothing has started or ended either, for
      # longer than a job may run under the default policy.
      - alert: QueueStalled
        expr: |
          group by (queue) (
            talon_media_oldest_waiting_seconds > 1200
              and resets(talon_media_oldest_waiting_seconds[20m]) == 0
              and resets(talon_media_queue_depth[20m]) == 0
          ) unless on () talon:inhibited{alertname="QueueStalled"}
          or group by (queue) (ALERTS{alertname="QueueStalled", alertstate="firing"})
            unless on (queue) max_over_time(talon_media_oldest_waiting_seconds[2m]) <= 1200
        for: 5m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/QueueStalled.md }

      - alert: QueueDeep
        expr: |
          group by (queue) (talon_media_queue_depth >= 0.8 * talon_media_queue_limit)
            unless on () talon:inhibited{alertname="QueueDeep"}
          or group by (queue) (ALERTS{alertname="QueueDeep", alertstate="firing"})
            unless on (queue) max_over_time(talon_media_queue_depth[2m]) < 0.5 * talon_media_queue_limit
        for: 10m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/QueueDeep.md }
