package manualparse

import (
	"net/http"
	"strings"
)

func links(res *http.Response) []string {
	return strings.Split(res.Header.Get("Link"), ",") // want `manual-parse: .*"</a\?ids=1,2>" is cut inside its URL`
}

func linksInMap(res *http.Response) []string {
	return strings.Split(res.Header["Link"][0], ",") // want `manual-parse: .*the Link header`
}

func methods(res *http.Response) []string { return strings.Split(res.Header.Get("Allow"), ",") }
