# Copy this to .golangci.yml. It needs a golangci-lint that was built with the
# urllint plugin: see docs/integrations.md and docs/examples/.custom-gcl.yml.
version: "2"

linters:
  enable:
    - urllint
  settings:
    custom:
      urllint:
        type: module
        description: Finds URL encoding mistakes.
        # The keys are those of .urllint.yml (docs/configuration.md). All are optional.
        settings:
          strict: false # true adds values that merely could need escaping
          tests: false # true reports findings in _test.go files too
          unsafe-fixes: false # true lets --fix escape values that might be encoded already
          disable: []
          exclude:
            - path: internal/legacy/**
              rules: [unescaped-query]
          apis:
            - name: example.com/shop/internal/links.Segment
              role: escapes-path

# By default golangci-lint shows one finding per line, and three with the same text.
issues:
  uniq-by-line: false
  max-issues-per-linter: 0
  max-same-issues: 0
