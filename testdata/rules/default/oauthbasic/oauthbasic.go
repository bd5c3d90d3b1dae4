package oauthbasic

import (
	"net/http"
	"net/url"
)

func Introspect(r *http.Request, clientID, clientSecret string) {
	r.SetBasicAuth(url.QueryEscape(clientID), url.QueryEscape(clientSecret))
}

func Revoke(r *http.Request, clientID, clientSecret string) {
	r.SetBasicAuth(clientID, clientSecret) // want `oauth-basic: .*decodes "a\+b" reads "a b"`
}

func Refresh(r *http.Request, id, secret string) {
	r.SetBasicAuth(url.PathEscape(id), url.QueryEscape(secret)) // want `oauth-basic: url.PathEscape\(id\) is sent without form encoding`
	r.SetBasicAuth(url.QueryEscape(id), "")
}

func SignIn(r *http.Request, user, password string) { r.SetBasicAuth(user, password) }

func Token(r *http.Request) (string, error) {
	_, clientSecret, _ := r.BasicAuth()
	return url.QueryUnescape(clientSecret)
}

func Authorize(r *http.Request, check func(id, secret string)) {
	clientID, clientSecret, _ := r.BasicAuth() // want `oauth-basic: .*"p@ss" is tried as "p%40ss"`
	check(clientID, clientSecret)
}

func Admit(r *http.Request, check func(user, password string)) {
	user, password, _ := r.BasicAuth()
	check(user, password)
}
