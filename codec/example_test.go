package codec_test

import (
	"fmt"

	"github.com/urllint/urllint/codec"
)

func ExampleSet_Encode() {
	for _, set := range []*codec.Set{codec.Component, codec.FormValue, codec.RFC3986Path} {
		fmt.Println(set.Encode("R&D/café menu"))
	}
	// Output:
	// R%26D%2Fcaf%C3%A9%20menu
	// R%26D%2Fcaf%C3%A9+menu
	// R&D/caf%C3%A9%20menu
}

func ExampleSet_Append() {
	url := []byte("https://example.com/search?q=")
	url = codec.Component.Append(url, "C++ & Go")
	fmt.Println(string(url))
	// Output: https://example.com/search?q=C%2B%2B%20%26%20Go
}

func ExampleDecode() {
	fmt.Println(codec.Decode("caf%C3%A9+menu", codec.Form))
	fmt.Println(codec.Decode("caf%C3%A9+menu", codec.Percent))
	_, err := codec.Decode("caf%E9", codec.Percent)
	fmt.Println(err)
	// Output:
	// café menu <nil>
	// café+menu <nil>
	// invalid UTF-8 "%E9" at byte 3
}

func ExampleDecodeLenient() {
	const text = "caf%E9%20100%"
	fmt.Println(codec.DecodeLenient(text, codec.Percent))
	for flaw := range codec.Flaws(text) {
		fmt.Println(flaw.Offset, flaw.Kind)
	}
	// Output:
	// caf%E9 100%
	// 3 invalid UTF-8
	// 12 broken escape
}

func ExampleDecodeReplacing() {
	fmt.Printf("%+q\n", codec.DecodeReplacing("caf%E9%20100%", codec.Percent))
	// Output: "caf\ufffd 100%"
}

func ExampleDecodeRepeated() {
	fmt.Println(codec.DecodeRepeated("%25E2%2582%25AC", codec.Percent))
	// Output: € 2
}

func ExampleLayers() {
	fmt.Println(codec.Layers("100%"), codec.Layers("a%20b"), codec.Layers("a%2520b"))
	// Output: 0 1 2
}

func ExampleParseForm() {
	fmt.Printf("%q\n", codec.ParseForm("tag=b&q=red+shoes&tag=a%26b"))
	// Output: [{"tag" "b"} {"q" "red shoes"} {"tag" "a&b"}]
}

func ExampleNormalize() {
	fmt.Println(codec.Normalize("HTTPS://Example.com:443/a/../%7euser/x%2fy?", codec.Scheme))
	// Output: https://example.com/~user/x%2Fy? <nil>
}

func ExampleEquivalent() {
	fmt.Println(codec.Equivalent("http://example.com", "HTTP://example.com:80/"))
	fmt.Println(codec.Equivalent("http://example.com/a%2Fb", "http://example.com/a/b"))
	// Output:
	// true
	// false
}

func ExampleCompare() {
	fmt.Println(codec.Compare("http://h/~a?x=1", "http://H/%7Ea?x=2", codec.Scheme))
	// Output: [{query ?x=1 ?x=2}] <nil>
}

func ExampleHostToASCII() {
	fmt.Println(codec.HostToASCII("München.de"))
	// Output: xn--mnchen-3ya.de <nil>
}
