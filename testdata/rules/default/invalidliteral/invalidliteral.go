package invalidliteral

import (
	"fmt"
	"net/http"
	"net/url"
)

func mistakes(page int) {
	http.Get("https://example.com/?q=red shoes")                            // want `invalid-literal: .*space in its query`
	http.Get(fmt.Sprintf("https://example.com/?q=red shoes&page=%d", page)) // want `invalid-literal: .*space in its query`
	http.Get("https://example.com/sale/50%")                                // want `invalid-literal: .*starts no escape`
	http.Get("https://example.com/red%2520shoes")                           // want `invalid-literal: .*"a b" arrives as "a%20b"`
	http.Get("https://example.com/caf%E9")                                  // want `invalid-literal: .*"%E9", which is not UTF-8`
	http.Get("https://example.com%3A8443/")                                 // want `invalid-literal: .*"%3A" in its host`
	http.Get("https://https://example.com/")                                // want `invalid-literal: .*two schemes`
	http.Get("https://example.com/?next=https://example.org/?a=1&b=2")      // want `invalid-literal: .*arrives as "/a\?b=1"`
}

func correct() {
	http.Get("https://example.com/?q=red%20shoes")
	http.Get("https://example.com/red shoes")
	http.Get("https://example.com/sale/50%25")
	http.Get("https://example.com/caf%C3%A9")
	http.Get("http://[fe80::1%25en0]/")
	http.Get("https://example.com/archive/https://example.org/")
	http.Get("https://example.com/?next=%2Fsearch%3Fq%3Dred%2520shoes")
}

const pattern = "https://example.com/users/%s"

func formatted(name string) { http.Get(fmt.Sprintf(pattern, url.PathEscape(name))) }
