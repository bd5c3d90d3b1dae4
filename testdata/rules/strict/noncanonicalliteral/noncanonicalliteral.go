package noncanonicalliteral

import "net/http"

func spellings() {
	http.Get("https://example.com/caf%c3%a9") // want `noncanonical-literal: .*"%c3", whose canonical form is "%C3"`
	http.Get("https://example.com/%41bout")   // want `noncanonical-literal: .*"%41", whose canonical form is "A"`
	http.Get("https://bücher.example/")       // want `noncanonical-literal: .*"xn--bcher-kva.example"`
	http.Get("https://example.com/a%2Fb")     // want `noncanonical-literal: .*"%2F" in its path`
}

func canonical() {
	http.Get("https://example.com/caf%C3%A9")
	http.Get("https://xn--bcher-kva.example/")
	http.Get("https://example.com/?dir=a%2Fb")
}
