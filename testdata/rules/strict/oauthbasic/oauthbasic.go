package oauthbasic

import "net/http"

func Revoke(r *http.Request, clientID, clientSecret string) {
	r.SetBasicAuth(clientID, clientSecret) // want `oauth-basic: .*without form encoding`
}
