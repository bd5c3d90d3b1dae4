package plusforspace

import (
	"crypto/hmac"
	"crypto/sha256"
	"net/url"
	"strings"
)

func sign(key []byte, v url.Values) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(v.Encode())) // want `plus-for-space: .*signed text`
	return mac.Sum(nil)
}

func signCorrected(key []byte, v url.Values) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(strings.ReplaceAll(v.Encode(), "+", "%20")))
	return mac.Sum(nil)
}
