module github.com/urllint/urllint

go 1.26.0

require golang.org/x/tools v0.53.0

require (
	github.com/bmatcuk/doublestar/v4 v4.10.7
	github.com/golangci/plugin-module-register v0.1.2
	go.yaml.in/yaml/v3 v3.0.6
	golang.org/x/mod v0.43.0
	golang.org/x/net v0.65.0
	golang.org/x/text v0.45.0 // indirect
)
