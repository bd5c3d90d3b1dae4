package unescapedquery

func Identifier(userID string) string {
	return "https://example.com/?user=" + userID // want `unescaped-query: .*"a&b" arrives as "a"`
}

func Filtered(field string) string {
	return "https://example.com/?" + field + "=1" // want `unescaped-query`
}

func Fragment(section string) string {
	return "https://example.com/manual#" + section // want `unescaped-query: .*"a%41" arrives as "aA"`
}

func Sentence(word string) string {
	return "Look it up at https://example.com/?q=" + word // want `unescaped-query`
}

func WholeQuery(query string) string { return "https://example.com/?" + query }
