# Postgres, Redis and the disk, as the keeper sees them.
groups:
  - name: storage
    rules:
      # The shortest wait of all that are "down", as it is the cause of most others.
      - alert: PostgresDown
        expr: |
          group(talon_postgres_up == 0)
          or group(ALERTS{alertname="PostgresDown", alertstate="firing"})
            unless on () talon_postgres_up == 1
        for: 1m
        labels: { severity: critical }
        annotations: { runbook: rules/runbooks/PostgresDown.md }

      # A level, not a forecast: a month end's uploads and the first backup both look like a trend.
      # A disk with 20 GiB free is not filling, however large it is.
      - alert: DiskFilling
        expr: |
          group(talon_disk_free_bytes < clamp_max(talon_disk_size_bytes * 0.15, 20 * 2^30))
            unless on () talon:inhibited{alertname="DiskFilling"}
          or group(ALERTS{alertname="DiskFilling", alertstate="firing"})
            unless on () talon_disk_free_bytes > clamp_max(talon_disk_size_bytes * 0.17, 22 * 2^30)
        for: 10m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/DiskFilling.md }

      - alert: DiskFull
        expr: |
          group(talon_disk_free_bytes < 512 * 2^20 and talon_disk_size_bytes > 0)
          or group(ALERTS{alertname="DiskFull", alertstate="firing"})
            unless on () talon_disk_free_bytes > 2^30
        for: 1m
        labels: { severity: critical }
        annotations: { runbook: rules/runbooks/DiskFull.md }

  # Left out, as the group `media` is, where media is switched off.
  - name: redis
    rules:
      - alert: RedisDown
        expr: |
          group(talon_redis_up == 0)
          or group(ALERTS{alertname="RedisDown", alertstate="firing"})
            unless on () talon_redis_up == 1
        for: 2m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/RedisDown.md }

      - record: talon:redis_used:ratio
        expr: talon_redis_used_bytes / (talon_redis_max_bytes > 0) and talon_redis_up == 1

      - alert: RedisNearlyFull
        expr: |
          group(talon:redis_used:ratio > 0.9)
          or group(ALERTS{alertname="RedisNearlyFull", alertstate="firing"})
            unless on () talon:redis_used:ratio < 0.8
        for: 2m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/RedisNearlyFull.md }

      - alert: RedisMayEvict
        expr: |
          group(talon_redis_noeviction == 0 and talon_redis_up == 1)
          or group(ALERTS{alertname="RedisMayEvict", alertstate="firing"})
            unless on () talon_redis_noeviction == 1
        for: 2m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/RedisMayEvict.md }
