package unescapeduserinfo

import "net/url"

func Clone(token string) string {
	return "https://" + token + "@git.example.com/app.git" // want `unescaped-userinfo`
}

func Escaped(token string) string {
	return "https://" + url.User(token).String() + "@git.example.com/app.git"
}
