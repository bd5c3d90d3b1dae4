package codec_test

import (
	"strings"
	"testing"

	"github.com/urllint/urllint/codec"
)

func TestNormalize(t *testing.T) {
	const same = ""
	for level, cases := range map[codec.Level]map[string]string{
		codec.Escapes: {
			"HTTP://H:80/../a b/é/{id}": same,
			"%25%32%35":                 "%2525",
		},
		codec.Syntax: {
			"http://H:80":           "http://h:80",
			"http://[0:0::A]:":      "http://[0:0::a]:",
			"mailto:a@B":            same,
			"http://MÜNCHEN.de":     "http://xn--mnchen-3ya.de",
			"http://h/a b/é?|#\"\\": "http://h/a%20b/%C3%A9?%7C#%22%5C",
		},
		codec.Scheme: {
			"":                                  same,
			"http://h/a/..%2Fb":                 same,
			"http://h/%3B%3D%2B%40%26?%26#%23":  same,
			"http://h/a//b/?b=1&a=[2]+3&&#x#":   same,
			"http://h/a/%2e%2E/b/.":             "http://h/b/",
			"http://h/../../a/..":               "http://h/",
			"http://h/a//../b/.../.c?/../#/./":  "http://h/a/b/.../.c?/../#/./",
			"../a/./b":                          same,
			"./a:b":                             same,
			"data:text/plain,a/../b":            same,
			"/a/..//host":                       "/.//host",
			"file:///a/../b":                    "file:///b",
			"//H:80":                            "//h:80",
			"HTTP://Us%65r:P%40ss@%45x.COM.?":   "http://User:P%40ss@ex.com./?",
			"http://@h":                         "http://@h/",
			"https://h:00443":                   "https://h/",
			"https://h:80/":                     same,
			"wss://h:000":                       "wss://h:0/",
			"ssh://H:":                          "ssh://h",
			"http://m%C3%BCnchen.de":            "http://xn--mnchen-3ya.de/",
			"http://faß。de":                     "http://xn--fa-hia.de/",
			"http+unix://%2ftmp%2fS/":           "http+unix://%2Ftmp%2Fs/",
			"http://[2001:DB8:0:0:0:0:0:1]:80":  "http://[2001:db8::1]/",
			"http://[FE80::1%25En%30]:8080":     "http://[fe80::1%25En0]:8080/",
			"x://[V1F.A:b]":                     "x://[v1f.a:b]",
			"MAILTO:A@X.org,B@Y.org?subject=Hi": "mailto:A@x.org,B@y.org?subject=Hi",
			"mailto:%22A@B,C%22@x":              same,
		},
	} {
		for input, want := range cases {
			if want == same {
				want = input
			}
			if got, err := codec.Normalize(input, level); err != nil || got != want {
				t.Errorf("Normalize(%q, %d) = %q, %v; want %q", input, level, got, err, want)
			}
		}
	}
}

func TestNormalizeRefuses(t *testing.T) {
	for input, want := range map[string]string{
		"http://h/a?b=%%341":                  `broken escape "%" at byte 13`,
		"127.0.0.1:80/a":                      `invalid scheme "127.0.0.1:"`,
		"%68ttp://h":                          "invalid scheme",
		"://h":                                "invalid scheme",
		"http://h:8o/":                        `invalid port "8o"`,
		"http://a b/":                         `" " is not allowed`,
		"http://::1/":                         `":" is not allowed`,
		"http://a.test\\@b.test/":             "backslash",
		"http://a.test／.b.test/":              `"/" is not allowed`,
		"http://é%21/":                        "escaped delimiter",
		"http://%E9/":                         "not UTF-8",
		"http://\u00AD/":                      "empty",
		"http://[::1/":                        "does not end in ']'",
		"http://[1.2.3.4]/":                   "IPv6",
		"http://[vx.a]/":                      "IPv6",
		"http://[fe80::1%10]/":                "zone",
		"http://[fe80::1%25a[]/":              `"[" is not allowed`,
		"http://" + strings.Repeat("é", 2049): "at most 4096 bytes",
	} {
		if got, err := codec.Normalize(input, codec.Scheme); got != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Normalize(%.40q) = %q, %v; want an error with %q", input, got, err, want)
		}
		if !codec.Equivalent(input, input) || codec.Equivalent(input, input+"%") {
			t.Errorf("%.40q must be equivalent to itself alone", input)
		}
	}
}

func TestCompareNamesThePart(t *testing.T) {
	const base = "x://u@h:1/p?q#f"
	for part, other := range map[string]string{
		"scheme": "y://u@h:1/p?q#f", "userinfo": "x://U@h:1/p?q#f", "host": "x://u@i:1/p?q#f", "port": "x://u@h/p?q#f",
		"path": "x://u@h:1/P?q#f", "query": "x://u@h:1/p?#f", "fragment": "x://u@h:1/p?q",
	} {
		if got, err := codec.Compare(base, other, codec.Scheme); err != nil || len(got) != 1 || got[0].Part != part {
			t.Errorf("%s: got %v, %v", part, got, err)
		}
	}
	if codec.Equivalent("x:/p", "x:///p") {
		t.Error("an empty host is not the same as none")
	}
}
