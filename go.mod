module github.com/urllint/urllint

go 1.26.0

require golang.org/x/tools v0.53.0
