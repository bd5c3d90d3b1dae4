package wholeurlescape

import "net/url"

// PathEscape leaves "=" and "&" alone, so the pairs survive; the message must claim something that is true.
func pairs(u *url.URL, v url.Values) {
	u.RawQuery = url.PathEscape(v.Encode()) // want `double-encode|whole-url-escape`
}
