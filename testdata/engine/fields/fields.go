package fields

import "net/url"

type request struct{ escaped, plain string }

func newRequest(term string) request {
	return request{
		escaped: url.QueryEscape(term), // want `double-encode`
		plain:   term,
	}
}

func (r request) encode(v url.Values) {
	v.Set("a", r.escaped)
	v.Set("b", r.plain)
}

type page struct{ link struct{ text string } }

func local(name string) string {
	var p page
	p.link.text = "https://example.com/users/"
	p.link.text += url.QueryEscape(name) // want `query-escape-in-path`
	return p.link.text
}

type ticket struct{ state string }

func tickets() []ticket { return []ticket{{state: "open"}, {"closed"}} }

func (t ticket) link() string { return "https://example.com/?state=" + t.state }
