package decodedreuse

import (
	"crypto/hmac"
	"crypto/sha256"
	"net/http"
)

func sign(key []byte, r *http.Request) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(r.URL.Path)) // want `decoded-reuse: .*get one signature`
	return mac.Sum(nil)
}

func signEscaped(key []byte, r *http.Request) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(r.URL.EscapedPath()))
	return mac.Sum(nil)
}
