package imports

type namesake struct{}

func (namesake) QueryEscape(string) string { return "fixed" }

func shadowed(url namesake, name string) string {
	return "https://example.com/" + url.QueryEscape(name)
}
