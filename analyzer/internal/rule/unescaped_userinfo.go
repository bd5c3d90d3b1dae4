package rule

import (
	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

var unescapedUserinfo = &Rule{
	Name:    "unescaped-userinfo",
	Summary: "a user name or password is joined into a URL without escaping",
	Why: "A password may hold any byte. In `scheme://user:password@host`, a `/`, `?` or `#` ends the host early and `%` " +
		"starts an escape, so the URL fails to parse or the login fails. Connection strings without a scheme, such as " +
		"MySQL's, take the password as it is and are not reported.\n\n" +
		"`-strict` adds user names and tokens that stand without a password.",
	Bad: `func Database(user, password string) string {
	return fmt.Sprintf("postgres://%s:%s@db.example.com/app", user, password)
}`,
	Good: `func Database(user, password string) string {
	return fmt.Sprintf("postgres://%s@db.example.com/app", url.UserPassword(user, password))
}`,
	Fix: "Wraps the value in `url.User(...).String()`, which escapes `:` and `@` and keeps a space apart from `+`. Unsafe " +
		"unless the value is proven to be plain text.",
	check: checkUnescapedUserinfo,
}

func checkUnescapedUserinfo(c *checker) {
	for l, h := range c.holesIn(shape.Userinfo) {
		site := c.blameValue(l)
		if site == nil || l.Operand == shape.Elsewhere || h.Doubt || !h.Coding.MayBeRaw() || !h.Bytes.Has('/') {
			continue
		}
		isPassword := l.State.Prev == ':'
		isPair := isPassword || l.Ahead.Next == ':'
		r := c.report(site, `%s is in the userinfo unescaped, so "a/b" ends the host early; use url.UserPassword`, show(site)).along(l)
		r.strictIf(!isPair || c.isLikelyToken(l, site) || l.State.Scheme == shape.SchemeOther && !isNamed(hint.IsCredential, site))
		if isPair {
			c.offerWrap(r, site, forUserinfo, h.Coding.IsRaw() && l.Passed == nil)
		}
	}
}
