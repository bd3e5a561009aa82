auth:
  admins: [admin@example.test]
  proxy: {header: X-Forwarded-Email, secret: "${PROXY_SECRET}"}
titles: first-message # the relay makes one model call a turn, and so must Parley
providers:
  - id: mock
    kind: openai-chat
    base_url: ${MODEL_URL}/v1
    models: [{id: mock, context_window: 32000}, {id: embed-768}]
agents:
  - {id: bench, name: Bench, model: mock/mock, instructions: Be brief.}
