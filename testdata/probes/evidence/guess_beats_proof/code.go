// Request data reaches a query. No name, and no call that checks nothing, may hide that.
package guessbeatsproof

import (
	"net/http"
)

type Fetcher interface{ FetchInfo(string) error }

func record(string) error   { return nil }
func isBlank(s string) bool { return s == "" }

func NotALogger(f Fetcher, r *http.Request) {
	f.FetchInfo("https://example.com/?q=" + r.FormValue("q")) // BUG
}

func LinkForKey(r *http.Request) string { return "https://example.com/?q=" + r.FormValue("q") } // BUG

func Blank(r *http.Request) {
	q := r.FormValue("q")
	if isBlank(q) {
		return
	}
	http.Get("https://example.com/?q=" + q) // BUG
}

func Recorded(r *http.Request) {
	q := r.FormValue("q")
	if err := record(q); err != nil {
		return
	}
	http.Get("https://example.com/?q=" + q) // BUG
}

type Term string

const All Term = "*"

func Converted(r *http.Request) { http.Get("https://example.com/?q=" + string(Term(r.FormValue("q")))) } // BUG
