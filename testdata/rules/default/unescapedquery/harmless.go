package unescapedquery

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"log"
	"net/url"
	"regexp"
	"strconv"
	"time"
)

func Numbers(page int, all bool) string {
	return fmt.Sprintf("https://example.com/?page=%v&all=%t&next=%s", page, all, strconv.Itoa(page+1))
}

func Digests(sum []byte) string {
	return "https://example.com/?a=" + hex.EncodeToString(sum) + "&b=" + base64.RawURLEncoding.EncodeToString(sum)
}

func Times(t time.Time) string {
	return "https://example.com/?from=" + t.UTC().Format(time.RFC3339) + "&day=" + t.Format(time.DateOnly)
}

type Colour string

const (
	Red  Colour = "red"
	Blue Colour = "blue"
)

func Paint(c Colour) string { return "https://example.com/?colour=" + string(c) }

var letters = regexp.MustCompile(`^[a-z]+$`)

func Validated(word string) string {
	if !letters.MatchString(word) {
		return ""
	}
	return "https://example.com/?word=" + word
}

func listing(state string) string { return "https://example.com/tickets?state=" + state }

func Listings() []string { return []string{listing("open"), listing("closed")} }

func Encoded(v url.Values) string { return "https://example.com/?" + v.Encode() }

func NotURLs(name string) (string, string, error) {
	log.Printf("GET /users?name=%s", name)
	return "SELECT * FROM users WHERE id=? AND name=" + name, "name=" + name, fmt.Errorf("no user at /users?name=%s", name)
}
