# Everything is wrong in the mode "ill", and nothing in "well".
rule_files: [../../../docs/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="muster",mode="ill"}', values: 0+0x130 }
      - { series: 'muster_ticker_lag_seconds{mode="ill"}', values: 40+0x130 }
      - { series: 'muster_tickets_expired_total{mode="ill",reason="no_server"}', values: 0+1x130 }
      - { series: 'muster_tickets_expired_total{mode="ill",reason="timeout"}', values: 0+9x130 }
      - { series: 'muster_idle_servers{mode="ill"}', values: 0+0x130 }
      - { series: 'muster_players_waiting{mode="ill"}', values: 5+0x130 }
      - { series: 'muster_wait_seconds_count{mode="ill"}', values: 0+10x130 }
      - { series: 'muster_wait_seconds_bucket{mode="ill",le="60"}', values: 0+1x130 }
      - { series: 'muster_wait_seconds_bucket{mode="ill",le="300"}', values: 0+10x130 }
      - { series: 'muster_wait_seconds_bucket{mode="ill",le="+Inf"}', values: 0+10x130 }
      - { series: 'muster_webhook_backlog{mode="ill"}', values: 500+0x130 }
      - { series: 'muster_queue_closed{mode="ill"}', values: 1+0x130 }
      - { series: 'up{job="muster",mode="well"}', values: 1+0x130 }
      - { series: 'muster_ticker_lag_seconds{mode="well"}', values: 1+0x130 }
      - { series: 'muster_tickets_expired_total{mode="well",reason="no_server"}', values: 3+0x130 }
      - { series: 'muster_tickets_expired_total{mode="well",reason="timeout"}', values: 0+1x130 }
      - { series: 'muster_idle_servers{mode="well"}', values: 2+0x130 }
      - { series: 'muster_players_waiting{mode="well"}', values: 5+0x130 }
      - { series: 'muster_wait_seconds_count{mode="well"}', values: 0+10x130 }
      - { series: 'muster_wait_seconds_bucket{mode="well",le="60"}', values: 0+10x130 }
      - { series: 'muster_wait_seconds_bucket{mode="well",le="300"}', values: 0+10x130 }
      - { series: 'muster_wait_seconds_bucket{mode="well",le="+Inf"}', values: 0+10x130 }
      - { series: 'muster_webhook_backlog{mode="well"}', values: 4+0x130 }
      - { series: 'muster_queue_closed{mode="well"}', values: 0+0x130 }
    promql_expr_test:
      - expr: count by (mode) (ALERTS{alertstate="firing"})
        eval_time: 125m
        exp_samples: [{ labels: '{mode="ill"}', value: 8 }]
