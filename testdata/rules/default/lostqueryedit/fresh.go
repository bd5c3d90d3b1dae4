package lostqueryedit

import (
	"net/http"
	"net/url"
)

func neverRead(name string) {
	query := url.Values{"page": {"1"}}
	query.Set("name", name) // want `lost-query-edit: .*never sent`
	http.Get("https://example.com/people")
}

func afterEncoding(name string) {
	query := make(url.Values)
	address := "https://example.com/people?" + query.Encode()
	query.Set("name", name) // want `lost-query-edit: .*never sent`
	http.Get(address)
}

func posted(name string) {
	query := url.Values{}
	query.Set("name", name)
	http.PostForm("https://example.com/people", query)
}
