package app

import (
	"net/http"

	"engine/packages/links"
)

// The text that is signed has its values raw by definition, in whichever package it is made.
func signature(r *http.Request, key []byte) []byte { return links.Sign(r.FormValue("message"), key) }
