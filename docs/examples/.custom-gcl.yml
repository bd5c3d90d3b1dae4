# With this file in your repository, `golangci-lint custom` builds ./bin/custom-gcl,
# a golangci-lint that has urllint in it.
version: v2.15.0
name: custom-gcl
destination: ./bin
plugins:
  - module: github.com/urllint/urllint
    import: github.com/urllint/urllint/analyzer/golangci
    # A clone of urllint. If the go command can fetch the module,
    # write `version: TAG_OR_COMMIT` in place of this line.
    path: ../urllint
