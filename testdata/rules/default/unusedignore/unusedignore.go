package unusedignore

import "net/url"

func Silenced(filter string) string {
	//urllint:ignore unescaped-query callers pass escaped text
	return "https://example.com/?filter=" + filter
}

func Stale(filter string) string {
	/* want `unused-ignore` */ //urllint:ignore unescaped-query callers pass escaped text
	return "https://example.com/?filter=" + url.QueryEscape(filter)
}
