package unescapedpath

import "net/http"

// One unescaped byte in the constant makes Go encode the path afresh, so escaping the value is no fix.
func Voided(name string) {
	http.Get("https://example.com/my files/" + name) // want `unescaped-path`
	http.Get("https://example.com/café/" + name)     // want `unescaped-path`
	http.Get("https://example.com/" + name + "/a|b") // want `unescaped-path`
}
