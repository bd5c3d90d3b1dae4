// Package program gets no fix, because with the one in package client the value would be escaped twice.
package program

import (
	"os"

	"rules/hardening/client"
)

func Run() {
	client.Get(os.Getenv("ORG")) // want `unescaped-path`
}
