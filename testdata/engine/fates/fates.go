package fates

import (
	"fmt"
	"log/slog"
	"net/url"
	"sync"
)

func Count(hits map[string]int, term string) {
	key := fmt.Sprintf("search?q=%s", term)
	hits[key]++
}

func Remember(cache *sync.Map, term string) { cache.Store("/search?q="+term, true) }

func Trace(term string) { slog.Info("asked", slog.String("ref", "/search?q="+term)) }

type Failure struct{ Term string }

func (f Failure) Error() string { return "https://example.com/search?q=" + f.Term }

func Anchor(term string) url.URL { return url.URL{Fragment: "/search?q=" + term} }

func CountAndLink(hits map[string]int, term string) string {
	ref := "/search?q=" + term // want `unescaped-query`
	hits[ref]++
	return ref
}
