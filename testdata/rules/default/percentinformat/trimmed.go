package percentinformat

import (
	"fmt"
	"net/url"
)

func explain(format string, args ...any) string {
	if len(args) == 0 {
		return format
	}
	if _, isCause := args[len(args)-1].(error); isCause {
		args = args[:len(args)-1]
	}
	return fmt.Sprintf(format, args...)
}

func Refusal(u *url.URL) string { return explain("no access to " + u.String()) }
