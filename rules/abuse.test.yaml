rule_files: [abuse.rules.yaml]
evaluation_interval: 1m

tests:
  - name: an impatient client taps thirty times past the limit
    interval: 1m
    input_series:
      - series: talon_link_requests_total{outcome="limit"}
        values: 0+10x3 30x20
    alert_rule_test:
      - { eval_time: 15m, alertname: ReissueAbuse, exp_alerts: [] }

  - name: a script keeps asking
    interval: 1m
    input_series:
      - series: talon_link_requests_total{outcome="limit"}
        values: 0+30x20
    alert_rule_test:
      - eval_time: 15m
        alertname: ReissueAbuse
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/ReissueAbuse.md }

  - name: a scanner passes, among a trickle of cut-off links
    interval: 1m
    input_series:
      - series: talon_link_misses_total
        values: 0+2x4 1000+1000x4 5000+2x20
    alert_rule_test:
      - { eval_time: 14m, alertname: TokenGuessing, exp_alerts: [] }
      - { eval_time: 17m, alertname: TokenGuessing, exp_alerts: [] }

  - name: lasting guessing, with a pause in it
    interval: 1m
    input_series:
      - series: talon_link_misses_total
        values: 0+600x15 9000x45
    alert_rule_test:
      - eval_time: 13m
        alertname: TokenGuessing
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/TokenGuessing.md }
      - eval_time: 25m
        alertname: TokenGuessing
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { runbook: rules/runbooks/TokenGuessing.md }
      - { eval_time: 50m, alertname: TokenGuessing, exp_alerts: [] }
