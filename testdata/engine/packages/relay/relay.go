package relay

import (
	"strings"

	"engine/packages/links"
)

func Find(term string) string { return links.Index{}.Find(strings.ToLower(term)) }
