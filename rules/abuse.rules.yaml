# The limits hold whether or not anybody is told, so only what is large and lasting is reported.
groups:
  - name: abuse
    rules:
      # Staff hear of each account that meets the limit. This is for taps that go on regardless.
      - alert: ReissueAbuse
        expr: sum(increase(talon_link_requests_total{outcome="limit"}[1h])) > 100
        for: 5m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/ReissueAbuse.md }

      # Only misses under /d/ and /f/ count. A scanner's burst leaves the window before `for` ends.
      - alert: TokenGuessing
        expr: |
          sum(increase(talon_link_misses_total[3m])) > 180
          or group(ALERTS{alertname="TokenGuessing", alertstate="firing"})
            and on () sum(increase(talon_link_misses_total[30m])) > 180
        for: 10m
        labels: { severity: warning }
        annotations: { runbook: rules/runbooks/TokenGuessing.md }
