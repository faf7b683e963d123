rule_files: [causes.rules.yaml, media.rules.yaml, services.rules.yaml, storage.rules.yaml]
evaluation_interval: 1m
group_eval_order: [storage, redis, causes, media, services]

tests:
  - name: the guard is replaced, and later dies, which hides the workers too
    interval: 1m
    input_series:
      - series: up{job="egress", instance="egress"}
        values: 1 0 1 1 0x6 1x3
      - series: up{job="worker", instance="worker"}
        values: 1 0 1 1 0x6 1x3
    alert_rule_test:
      - { eval_time: 2m, alertname: EgressDown, exp_alerts: [] }
      - eval_time: 9m
        alertname: EgressDown
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/EgressDown.md }
      - { eval_time: 9m, alertname: WorkersMissing, exp_alerts: [] }
      - { eval_time: 9m, alertname: ServiceDown, exp_alerts: [] }
      - { eval_time: 12m, alertname: EgressDown, exp_alerts: [] }
      - { eval_time: 12m, alertname: WorkersMissing, exp_alerts: [] }

  - name: a worker is replaced, and later dies
    interval: 1m
    input_series:
      - series: up{job="worker", instance="worker"}
        values: 1x14
      - series: up{job="worker", instance="worker-2"}
        values: 1 0 0 1 0x6 1x3
    alert_rule_test:
      - { eval_time: 2m, alertname: WorkersMissing, exp_alerts: [] }
      - eval_time: 9m
        alertname: WorkersMissing
        exp_alerts:
          - exp_labels: { severity: warning, job: worker, instance: worker-2 }
            exp_annotations: { runbook: rules/runbooks/WorkersMissing.md }
      - { eval_time: 9m, alertname: ServiceDown, exp_alerts: [] }
      - { eval_time: 12m, alertname: WorkersMissing, exp_alerts: [] }

  - name: one platform only fails; others fail now and then, or by their users' mistakes
    interval: 4m
    input_series:
      - series: talon_media_fetches_total{platform="youtube", outcome="failed"}
        values: 0 0 1 2 3 4 5x70
      - series: talon_media_fetches_total{platform="youtube", outcome="done"}
        values: 0x65 1x10
      - series: talon_media_fetches_total{platform="vk", outcome="failed"}
        values: 0+1x76
      - series: talon_media_fetches_total{platform="vk", outcome="done"}
        values: 0 0 1x30 2x30 3x12
      - series: talon_media_fetches_total{platform="tiktok", outcome="user_error"}
        values: 0+2x76
      - series: talon_media_fetches_total{platform="tiktok", outcome="failed"}
        values: 0 0 1 2x73
      - series: talon_media_fetches_total{platform="other", outcome="failed"}
        values: 0+2x76
    alert_rule_test:
      - { eval_time: 22m, alertname: PlatformFailing, exp_alerts: [] }
      - eval_time: 32m
        alertname: PlatformFailing
        exp_alerts:
          - exp_labels: { severity: warning, platform: youtube }
            exp_annotations: { runbook: rules/runbooks/PlatformFailing.md }
      - eval_time: 250m
        alertname: PlatformFailing
        exp_alerts:
          - exp_labels: { severity: warning, platform: youtube }
            exp_annotations: { runbook: rules/runbooks/PlatformFailing.md }
      - { eval_time: 270m, alertname: PlatformFailing, exp_alerts: [] }

  - name: one platform turns the server away, which is one alert; another does so now and then
    interval: 4m
    input_series:
      - series: talon_media_blocks_total{platform="instagram"}
        values: 0 0 1 2 3 4 5 6x70
      - series: talon_media_fetches_total{platform="instagram", outcome="failed"}
        values: 0 0 1 2 3 4 5 6x70
      - series: talon_media_fetches_total{platform="instagram", outcome="done"}
        values: 0x65 1x11
      - series: talon_media_blocks_total{platform="youtube"}
        values: 0+1x76
      - series: talon_media_fetches_total{platform="youtube", outcome="done"}
        values: 0+1x76
      - series: talon_media_blocks_total{platform="other"}
        values: 0+2x76
    alert_rule_test:
      - { eval_time: 15m, alertname: PlatformBlocking, exp_alerts: [] }
      - eval_time: 25m
        alertname: PlatformBlocking
        exp_alerts:
          - exp_labels: { severity: warning, platform: instagram }
            exp_annotations: { runbook: rules/runbooks/PlatformBlocking.md }
      - { eval_time: 45m, alertname: PlatformFailing, exp_alerts: [] }
      - eval_time: 250m
        alertname: PlatformBlocking
        exp_alerts:
          - exp_labels: { severity: warning, platform: instagram }
            exp_annotations: { runbook: rules/runbooks/PlatformBlocking.md }
      - { eval_time: 270m, alertname: PlatformBlocking, exp_alerts: [] }

  - name: nobody takes the tracks, while the videos wait long but move
    interval: 1m
    input_series:
      - series: talon_media_oldest_waiting_seconds{queue="music"}
        values: 0+60x35 0x10
      - series: talon_media_queue_depth{queue="music"}
        values: 2x35 0x10
      - series: talon_media_oldest_waiting_seconds{queue="video"}
        values: 0+60x46
      - series: talon_media_queue_depth{queue="video"}
        values: 40-0.5x46
    alert_rule_test:
      - { eval_time: 22m, alertname: QueueStalled, exp_alerts: [] }
      - eval_time: 30m
        alertname: QueueStalled
        exp_alerts:
          - exp_labels: { severity: warning, queue: music }
            exp_annotations: { runbook: rules/runbooks/QueueStalled.md }
      - { eval_time: 42m, alertname: QueueStalled, exp_alerts: [] }

  - name: a burst passes, and later the queue stays nearly full
    interval: 1m
    input_series:
      - series: talon_media_queue_depth{queue="music"}
        values: 30x5 3x3 25x14 20x4 10x5
      - series: talon_media_queue_limit{queue="music"}
        values: 30x36
      - series: talon_media_queue_depth{queue="video"}
        values: 30x36
      - series: talon_media_queue_limit{queue="video"}
        values: 60x36
    alert_rule_test:
      - { eval_time: 5m, alertname: QueueDeep, exp_alerts: [] }
      - { eval_time: 15m, alertname: QueueDeep, exp_alerts: [] }
      - eval_time: 22m
        alertname: QueueDeep
        exp_alerts:
          - exp_labels: { severity: warning, queue: music }
            exp_annotations: { runbook: rules/runbooks/QueueDeep.md }
      - eval_time: 29m
        alertname: QueueDeep
        exp_alerts:
          - exp_labels: { severity: warning, queue: music }
            exp_annotations: { runbook: rules/runbooks/QueueDeep.md }
      - { eval_time: 35m, alertname: QueueDeep, exp_alerts: [] }

  - name: Redis is down, which explains the rest
    interval: 1m
    input_series:
      - series: talon_redis_up
        values: 1x2 0x47 1x14
      - series: up{job="worker", instance="worker"}
        values: 1x2 0x47 1x14
      - series: talon_media_fetches_total{platform="youtube", outcome="failed"}
        values: 0x3 1+1x9 10x50
      - series: talon_media_oldest_waiting_seconds{queue="music"}
        values: 0x3 60+60x47 0x12
      - series: talon_media_queue_depth{queue="music"}
        values: 0x3 30x47 0x12
      - series: talon_media_queue_limit{queue="music"}
        values: 30x64
    alert_rule_test:
      - { eval_time: 45m, alertname: WorkersMissing, exp_alerts: [] }
      - { eval_time: 45m, alertname: PlatformFailing, exp_alerts: [] }
      - { eval_time: 45m, alertname: QueueStalled, exp_alerts: [] }
      - { eval_time: 45m, alertname: QueueDeep, exp_alerts: [] }
      - { eval_time: 60m, alertname: PlatformFailing, exp_alerts: [] }

  - name: Redis is full, which explains the rest
    interval: 1m
    input_series:
      - series: talon_redis_up
        values: 1x64
      - series: talon_redis_used_bytes
        values: 1x2 100x47 1x14
      - series: talon_redis_max_bytes
        values: 100x64
      - series: talon_media_fetches_total{platform="youtube", outcome="failed"}
        values: 0x3 1+1x9 10x50
      - series: talon_media_oldest_waiting_seconds{queue="music"}
        values: 0x3 60+60x47 0x12
      - series: talon_media_queue_depth{queue="music"}
        values: 0x3 30x47 0x12
      - series: talon_media_queue_limit{queue="music"}
        values: 30x64
    alert_rule_test:
      - { eval_time: 45m, alertname: PlatformFailing, exp_alerts: [] }
      - { eval_time: 45m, alertname: QueueStalled, exp_alerts: [] }
      - { eval_time: 45m, alertname: QueueDeep, exp_alerts: [] }
      - { eval_time: 60m, alertname: PlatformFailing, exp_alerts: [] }

  - name: the guard is down, which explains the rest
    interval: 1m
    input_series:
      - series: up{job="egress", instance="egress"}
        values: 1x2 0x47 1x14
      - series: talon_media_fetches_total{platform="youtube", outcome="failed"}
        values: 0x3 1+1x9 10x50
      - series: talon_media_oldest_waiting_seconds{queue="music"}
        values: 0x3 60+60x47 0x12
      - series: talon_media_queue_depth{queue="music"}
        values: 0x3 30x47 0x12
      - series: talon_media_queue_limit{queue="music"}
        values: 30x64
    alert_rule_test:
      - { eval_time: 45m, alertname: PlatformFailing, exp_alerts: [] }
      - { eval_time: 45m, alertname: QueueStalled, exp_alerts: [] }
      - { eval_time: 45m, alertname: QueueDeep, exp_alerts: [] }
      - { eval_time: 60m, alertname: PlatformFailing, exp_alerts: [] }
