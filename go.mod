module github.com/urllint/urllint

go 1.26.0

require golang.org/x/tools v0.53.0

require (
	golang.org/x/net v0.65.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)
