package rule

import (
	"iter"
	"net/textproto"

	"github.com/urllint/urllint/analyzer/internal/api"
)

// redirects yields the targets that clients are sent to, by a call or by the Location header.
func (c *checker) redirects() iter.Seq[value] {
	return func(yield func(value) bool) {
		for _, call := range c.apiCalls {
			row := call.row()
			for _, param := range row.Takes {
				setsLocation := param.Use == api.Header && param.Index != api.Receiver && textproto.CanonicalMIMEHeaderKey(call.arg(0).constant()) == "Location"
				if target := call.arg(param.Index); (row.Redirects || setsLocation) && target.exists() && !yield(target) {
					return
				}
			}
		}
	}
}
