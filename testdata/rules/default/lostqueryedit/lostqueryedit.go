package lostqueryedit

import (
	"net/http"
	"net/url"
	"strconv"
)

func direct(r *http.Request) {
	r.URL.Query().Add("page", "2") // want `lost-query-edit`
}

func neverWrittenBack(u *url.URL) string {
	q := u.Query()
	q.Del("token") // want `lost-query-edit`
	return u.String()
}

func tooLate(u *url.URL) {
	q := u.Query()
	u.RawQuery = q.Encode()
	q.Set("page", "2") // want `lost-query-edit`
}

func writtenBack(u *url.URL) {
	q := u.Query()
	q.Set("page", "2")
	u.RawQuery = q.Encode()
}

func returned(u *url.URL) url.Values {
	q := u.Query()
	q.Del("token")
	return q
}

func nextTurn(u *url.URL, send func(string)) {
	q := u.Query()
	for page := range 3 {
		send(q.Encode())
		q.Set("page", strconv.Itoa(page))
	}
}
