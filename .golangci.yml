version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - misspell
    - nolintlint
    - rowserrcheck
    - unconvert
  settings:
    errorlint:
      errorf: false # leaving a cause unwrapped is sometimes the point
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports point down the layers in docs/architecture.md.
    depguard:
      rules:
        features:
          files: ["**/internal/**", "!**/internal/api/**", "!**/internal/app/**", "!$test"]
          deny:
            - {pkg: github.com/parley-chat/parley/internal/api, desc: "api calls the features, and only app knows api"}
        agent:
          files: ["**/internal/agent/**", "!$test"]
          deny:
            - {pkg: github.com/parley-chat/parley/internal/store, desc: "the loop knows nothing of storage"}
        tool:
          files: ["**/internal/tool/**", "!$test"]
          deny:
            - {pkg: github.com/parley-chat/parley/internal/run, desc: "run hands tools what they need"}
        chat:
          files: ["**/internal/chat/**", "!$test"]
          deny:
            - {pkg: github.com/parley-chat/parley, desc: "the vocabulary depends on nothing of ours"}
  exclusions:
    presets: [std-error-handling] # Close, Flush, printing and the like

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
