// Package hint reads identifier names. A name may tip a doubtful case; it never carries a finding alone.
package hint

import (
	"go/ast"
	"slices"
	"strings"
	"unicode"
)

// Name returns the identifier that best names the value of e, or "".
func Name(e ast.Node) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.ParenExpr:
		return Name(e.X)
	case *ast.StarExpr:
		return Name(e.X)
	case *ast.SliceExpr:
		return Name(e.X)
	case *ast.TypeAssertExpr:
		return Name(e.X)
	case *ast.IndexExpr:
		if key, ok := e.Index.(*ast.BasicLit); ok && len(key.Value) > 2 {
			return key.Value
		}
		return Name(e.X)
	case *ast.CallExpr:
		return callName(e)
	}
	return ""
}

// callName looks through id.String(), strings.TrimSpace(id), string(id) and Get("id").
func callName(call *ast.CallExpr) string {
	name := Name(call.Fun)
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && len(call.Args) == 0 && oneOf(name, "String ValueString") {
		return Name(method.X)
	}
	if len(call.Args) == 0 {
		return name
	}
	if key, ok := call.Args[0].(*ast.BasicLit); ok && len(call.Args) == 1 {
		return key.Value
	}
	if all := words(name); len(all) > 0 && oneOf(all[0], "string trim to replace sprint deref join") {
		return Name(call.Args[0])
	}
	return name
}

// words splits camelCase, ACRONYMCase and snake_case into lower-case words.
func words(name string) []string {
	var all []string
	runes := []rune(name)
	start := 0
	for i := 0; i <= len(runes); i++ {
		letter := i < len(runes) && unicode.IsLetter(runes[i])
		if letter && (i == start || !startsWord(runes, i)) {
			continue
		}
		if i > start {
			all = append(all, strings.ToLower(string(runes[start:i])))
		}
		if start = i; !letter {
			start++
		}
	}
	return all
}

func startsWord(runes []rune, i int) bool {
	if !unicode.IsUpper(runes[i]) {
		return false
	}
	rest := runes[i+1:]
	isPlural := len(rest) > 0 && rest[0] == 's' && (len(rest) == 1 || !unicode.IsLower(rest[1]))
	return unicode.IsLower(runes[i-1]) || len(rest) > 0 && unicode.IsLower(rest[0]) && !isPlural
}

// oneOf reports whether word is in a list of words separated by spaces.
func oneOf(word, list string) bool {
	for from := 0; word != ""; {
		i := strings.Index(list[from:], word)
		if i < 0 {
			break
		}
		start := from + i
		if end := start + len(word); (start == 0 || list[start-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
		from = start + 1
	}
	return false
}

// endsIn reports whether the noun that a name ends with is in the list.
func endsIn(name, list string) bool {
	all := words(name)
	for len(all) > 1 && oneOf(all[len(all)-1], "str string flag opt val value param raw text list") {
		all = all[:len(all)-1]
	}
	if len(all) == 0 {
		return false
	}
	last := all[len(all)-1]
	return oneOf(last, list) || oneOf(strings.TrimSuffix(last, "s"), list)
}

func mentions(name, list string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool { return oneOf(word, list) })
}

// IsURL reports whether the name suggests URL text.
func IsURL(name string) bool {
	return endsIn(name, "url uri endpoint href link baseurl apiurl rawurl urlstr") ||
		endsIn(name, "base prefix root") && mentions(name, "url uri api")
}

// IsRoute reports whether the name suggests URL structure rather than one value.
func IsRoute(name string) bool {
	return IsURL(name) || endsIn(name, "path route prefix suffix base root query params rest tail resource api host addr address method action")
}

// IsPath reports whether the name suggests a path without a host.
func IsPath(name string) bool { return endsIn(name, "path route prefix root dir") }

// HasSlashes reports whether the name suggests a value that is several segments on purpose.
func HasSlashes(name string) bool {
	return IsRoute(name) || endsIn(name, "repo repository ref branch image module package dir directory folder file key object slug fullname") ||
		mentions(name, "full")
}

// IsFreeText reports whether the name suggests text that a person chose.
func IsFreeText(name string) bool {
	return endsIn(name, "name title term query text email mail path label tag user username password message search filter keyword subject")
}

// IsToken reports whether the name suggests a number or a machine-made identifier, which seldom needs escaping.
func IsToken(name string) bool {
	return endsIn(name, "id uuid guid uid sha hash digest checksum number num page limit offset size count port "+
		"index arch os goos goarch lang locale format sort order direction type kind region ip apikey "+
		"role country status mode level currency unit") ||
		len(name) <= len("bvid") && strings.HasSuffix(name, "id") ||
		endsIn(name, "key") && mentions(name, "api access app") ||
		endsIn(name, "token") && !mentions(name, "page next continuation continue sync cursor resume")
}

// IsEncoded reports whether the name suggests text that is ready for a URL, or a function that makes it so.
func IsEncoded(name string) bool {
	return mentions(name, "escape escaped esc encode encoded enc urlencode urlencoded quote quoted sanitize sanitized sanitise slug slugify safe hex")
}

// IsDecoder reports whether the name suggests a function that decodes.
func IsDecoder(name string) bool { return mentions(name, "unescape decode urldecode unquote") }

// IsValidator reports whether the name suggests a function that checks its argument.
func IsValidator(name string) bool {
	return mentions(name, "valid validate check verify allowed match matches safe sane supported known")
}

// IsNormaliser reports whether the name suggests that a URL has been put in a canonical form.
func IsNormaliser(name string) bool {
	return mentions(name, "normalize normalise normalized normalised norm canonical canonicalize canon clean")
}

// IsHostname reports whether the name suggests a host without a port.
func IsHostname(name string) bool { return endsIn(name, "domain hostname fqdn") }

// IsAbsoluteURL reports whether the name suggests a URL with a scheme and a host.
func IsAbsoluteURL(name string) bool {
	return endsIn(name, "url origin referer referrer baseurl rawurl")
}

// IsTopLevelDomain tells the "com" of a host from the "json" of a file.
func IsTopLevelDomain(label string) bool {
	return oneOf(label, "com org net edu gov dev app cloud info biz xyz example test internal local") ||
		len(label) == 2 && !oneOf(label, "go js gz ts md sh py rb rs xz so") && unicode.IsLetter(rune(label[0]))
}

// IsMessage reports whether a function of this name writes a log line or makes an error.
func IsMessage(name string) bool {
	all := words(name)
	return slices.ContainsFunc(all, func(word string) bool {
		const verbs = "log print println debug trace info warn warning error fatal panic wrap skip"
		return oneOf(word, verbs) || oneOf(strings.TrimSuffix(word, "f"), verbs)
	})
}

// IsLogger reports whether a package of this name writes logs.
func IsLogger(name string) bool {
	return oneOf(name, "log slog klog glog zap zerolog logrus logr logger logging")
}

// IsRedirectURI reports whether the name suggests an OAuth redirect URI, which must match exactly.
func IsRedirectURI(name string) bool { return IsURL(name) && mentions(name, "redirect callback") }

// IsIP reports whether the name suggests an IP address of either version.
func IsIP(name string) bool { return endsIn(name, "ip") && !strings.Contains(name, "4") }

// IsQuery reports whether the name suggests an encoded query or form.
func IsQuery(name string) bool { return endsIn(name, "query querystring qs params form encode") }

// IsCredential tells the "user:password@" of a URL from the "name:tag@" of an image.
func IsCredential(name string) bool {
	return mentions(name, "user username login account pass password passwd pwd secret")
}

// IsKey reports whether a function of this name makes the key of a map or a cache.
func IsKey(name string) bool { return endsIn(name, "key") }
