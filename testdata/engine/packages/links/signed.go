package links

import (
	"crypto/hmac"
	"crypto/sha256"
)

func Sign(message string, key []byte) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte("https://example.com/alarm?message=" + message))
	return mac.Sum(nil)
}
