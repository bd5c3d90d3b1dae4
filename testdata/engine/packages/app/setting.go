package app

import (
	"net/http"

	"engine/packages/links"
)

type account struct{ email string }

func NewAccount(email string) *account { return &account{email: email} }

// A field with one assignment is no more doubtful for going on to another package.
func (a *account) Profile() (*http.Response, error) {
	return links.Fetch("https://example.com/profile?email=" + a.email) // want `unescaped-query`
}
