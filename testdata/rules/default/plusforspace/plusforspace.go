package plusforspace

import (
	"net/http"
	"net/url"
	"strings"
)

func mail(subject string) string {
	return "mailto:desk@example.com?subject=" + url.QueryEscape(subject) // want `plus-for-space: .*"a b" arrives as "a\+b"`
}

func password(secret string) string {
	return "redis://app:" + url.QueryEscape(secret) + "@cache.example.com" // want `plus-for-space: .*"a b" arrives as "a\+b"`
}

func enrol(v url.Values) string {
	return "otpauth://totp/app?" + v.Encode() // want `plus-for-space: .*"a b" arrives as "a\+b"`
}

func inline(text string) string {
	return "data:text/plain," + url.QueryEscape(text) // want `plus-for-space: .*"a b" arrives as "a\+b"`
}

func download(w http.ResponseWriter, name string) {
	w.Header().Set("Content-Disposition", "attachment; filename*=UTF-8''"+url.QueryEscape(name)) // want `plus-for-space: .*"a b" arrives as "a\+b"`
}

func corrected(v url.Values) string {
	return "mailto:desk@example.com?" + strings.ReplaceAll(v.Encode(), "+", "%20")
}

func web(subject string) string {
	return "https://example.com/contact?subject=" + url.QueryEscape(subject)
}
