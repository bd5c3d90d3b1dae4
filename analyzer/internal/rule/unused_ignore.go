package rule

// UnusedIgnore is the page of the rule that judges ignore comments.
// It is not in All: its check needs the findings of every other rule first.
var UnusedIgnore = &Rule{
	Name:    "unused-ignore",
	Summary: "an ignore comment silences nothing, names no rule or gives no reason",
	Why: "An ignore comment that outlives its finding will hide the next mistake made in that place, " +
		"and one without a reason cannot be reviewed.\n\n" +
		"A comment is called unused only if its rule is enabled and the package type-checks. " +
		"One that silences a strict finding counts as used without `-strict` too. `//nolint` comments are not judged.",
	Bad: `func search(term string) (*http.Response, error) {
	//urllint:ignore unescaped-query callers pass an escaped term
	return http.Get("https://example.com/search?q=" + url.QueryEscape(term))
}`,
	Good: `func search(term string) (*http.Response, error) {
	return http.Get("https://example.com/search?q=" + url.QueryEscape(term))
}`,
}
