rule_files: [storage.rules.yaml]
evaluation_interval: 30s

tests:
  - name: Postgres is replaced; later it dies, and the keeper after it
    interval: 30s
    input_series:
      - series: talon_postgres_up
        values: 1 0 1 1 0x5 stale _x5 1x3
    alert_rule_test:
      - { eval_time: 1m, alertname: PostgresDown, exp_alerts: [] }
      - eval_time: 4m
        alertname: PostgresDown
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/PostgresDown.md }
      - eval_time: 7m
        alertname: PostgresDown
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/PostgresDown.md }
      - { eval_time: 9m, alertname: PostgresDown, exp_alerts: [] }

  - name: Redis is down, which says nothing of its settings
    interval: 1m
    input_series:
      - series: talon_redis_up
        values: 1 0 1 0x4 1x2
      - series: talon_redis_noeviction
        values: 1 0 1 0x4 1x2
    alert_rule_test:
      - { eval_time: 2m, alertname: RedisDown, exp_alerts: [] }
      - eval_time: 6m
        alertname: RedisDown
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/RedisDown.md }
      - { eval_time: 6m, alertname: RedisMayEvict, exp_alerts: [] }
      - { eval_time: 9m, alertname: RedisDown, exp_alerts: [] }

  - name: Redis fills, hovers and empties
    interval: 1m
    input_series:
      - series: talon_redis_up
        values: 1x12
      - series: talon_redis_max_bytes
        values: 100x12
      - series: talon_redis_used_bytes
        values: 10 95 10 95x3 85 85 10x3
    alert_rule_test:
      - { eval_time: 2m, alertname: RedisNearlyFull, exp_alerts: [] }
      - eval_time: 6m
        alertname: RedisNearlyFull
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/RedisNearlyFull.md }
      - eval_time: 8m
        alertname: RedisNearlyFull
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/RedisNearlyFull.md }
      - { eval_time: 10m, alertname: RedisNearlyFull, exp_alerts: [] }

  - name: somebody turns eviction on
    interval: 1m
    input_series:
      - series: talon_redis_up
        values: 1x8
      - series: talon_redis_noeviction
        values: 1 0x4 1x2
    alert_rule_test:
      - eval_time: 4m
        alertname: RedisMayEvict
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/RedisMayEvict.md }
      - { eval_time: 7m, alertname: RedisMayEvict, exp_alerts: [] }

  - name: a 40 GB disk fills and is cleared
    interval: 1m
    input_series:
      - series: talon_disk_size_bytes
        values: 40e9x25
      - series: talon_disk_free_bytes
        values: 30e9 10e9 5e9x13 4e8x3 20e9x3
    alert_rule_test:
      - { eval_time: 5m, alertname: DiskFilling, exp_alerts: [] }
      - eval_time: 14m
        alertname: DiskFilling
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/DiskFilling.md }
      - { eval_time: 14m, alertname: DiskFull, exp_alerts: [] }
      - eval_time: 19m
        alertname: DiskFull
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: rules/runbooks/DiskFull.md }
      - { eval_time: 22m, alertname: DiskFull, exp_alerts: [] }
      - { eval_time: 22m, alertname: DiskFilling, exp_alerts: [] }

  - name: a tenth of a large disk is plenty
    interval: 1m
    input_series:
      - series: talon_disk_size_bytes
        values: 320e9x15
      - series: talon_disk_free_bytes
        values: 32e9x15
    alert_rule_test:
      - { eval_time: 15m, alertname: DiskFilling, exp_alerts: [] }
