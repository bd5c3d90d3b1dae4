- id: urllint
  name: urllint
  description: Find URL encoding mistakes in Go code.
  entry: urllint -whole-packages
  language: golang
  types: [go]
  exclude: (^|/)(testdata|vendor)/
  require_serial: true

- id: urllint-fix
  name: urllint-fix
  description: Find URL encoding mistakes in Go code, and apply the safe fixes.
  entry: urllint -whole-packages -fix
  language: golang
  types: [go]
  exclude: (^|/)(testdata|vendor)/
  require_serial: true
