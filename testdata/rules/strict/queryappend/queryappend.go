package queryappend

import "net/url"

func Page(u *url.URL) string {
	return u.String() + "?page=2" // want `query-append: .*may have a query`
}

type Provider struct{ CallbackURL string }

func (p Provider) Callback() string {
	return p.CallbackURL + "?step=2" // want `query-append: .*may have a query`
}
