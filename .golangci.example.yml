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
        # The plugin obeys .urllint.yml and its baseline. A key of that file
        # (docs/configuration.md) that is given here overrides it.
        settings: {}

# By default golangci-lint shows one finding per line, and three with the same text.
issues:
  uniq-by-line: false
  max-issues-per-linter: 0
  max-same-issues: 0
