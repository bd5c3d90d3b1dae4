package analyzer_test

import (
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/urllint/urllint/analyzer"
)

// repeat writes text n times, with the turn for each "#" and the next turn for each "@".
func repeat(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.NewReplacer("#", strconv.Itoa(i), "@", strconv.Itoa(i+1)).Replace(text))
	}
	return all.String()
}

// A hugeProgram puts a query escape in a path, once or at every step.
type hugeProgram struct {
	name      string
	size      int
	everyStep bool
	source    func(n int) string
}

const (
	startOfLink = "func F(x string, n int) string {\ns := \"https://h/\"\n"
	endOfLink   = "return s + \"/\" + url.QueryEscape(x)\n}\n"
)

var hugePrograms = []hugeProgram{
	{"concatenation", 10_000, false, func(n int) string {
		// go/parser refuses a single chain of 100,000 operands.
		const perStatement = 10_000
		return startOfLink + "d := strconv.Itoa(n)\n" + repeat(n/perStatement, "s = s"+repeat(perStatement/2, ` + "/p" + d`)+"\n") + endOfLink
	}},
	{"branches", 1000, false, func(n int) string {
		return startOfLink + repeat(n, "if n > # { s += \"/a#\" } else if n < -# { s += \"/b#\" }\n") + endOfLink
	}},
	{"cases", 1000, false, func(n int) string {
		return startOfLink + "switch n {\n" + repeat(n, "case #: s += \"a#\"\n") + "}\n" + endOfLink
	}},
	{"reassignments", 1000, false, func(n int) string {
		return startOfLink + repeat(n, "s = s + \"/a#\"\n") + endOfLink
	}},
	{"loops", 1000, false, func(n int) string {
		return startOfLink + repeat(n, "for range n { s += \"/a#\" }\n") + endOfLink
	}},
	{"builder", 1000, false, func(n int) string {
		return startOfLink + "var b strings.Builder\nb.WriteString(s)\n" + repeat(n, "b.WriteString(\"/a#\")\n") + "s = b.String()\n" + endOfLink
	}},
	{"chain of results", 1000, false, func(n int) string {
		return `func F(x string) string { return "https://h/" + f0(x) }` + "\n" +
			repeat(n, "func f#(x string) string { return f@(x) }\n") + fmt.Sprintf("func f%d(x string) string { return url.QueryEscape(x) }", n)
	}},
	{"chain of arguments", 1000, false, func(n int) string {
		return "func F(x string) { f0(url.QueryEscape(x)) }\n" +
			repeat(n, "func f#(x string) { f@(x) }\n") + fmt.Sprintf(`func f%d(x string) { http.Get("https://h/" + x) }`, n)
	}},
	{"mutual recursion", 100, false, func(n int) string {
		return "func F(x string) { f0(url.QueryEscape(x), 9) }\n" +
			repeat(n, "func f#(x string, n int) { if n > 0 { f@(x, n-1); f0(x, n-2) } }\n") +
			fmt.Sprintf(`func f%d(x string, n int) { http.Get("https://h/" + x); f0(x, n-1) }`, n)
	}},
	{"doubled result", 60, false, func(n int) string {
		return `func F(x string) string { return "https://h/" + url.QueryEscape(x) + "/" + f0("a") }` + "\n" +
			repeat(n, "func f#(x string) string { return f@(x) + f@(x) }\n") + fmt.Sprintf("func f%d(x string) string { return x }", n)
	}},
	{"doubled argument", 60, false, func(n int) string {
		return "func F(x string) { f0(url.QueryEscape(x)) }\n" +
			repeat(n, "func f#(x string) { f@(x + x) }\n") + fmt.Sprintf(`func f%d(x string) { http.Get("https://h/" + x) }`, n)
	}},
	{"doubled variable", 60, false, func(n int) string {
		return startOfLink + "d := strconv.Itoa(n)\n" + repeat(n, "d += d\n") + "s += d\n" + endOfLink
	}},
	{"nested loops", 100, false, func(n int) string {
		return startOfLink + repeat(n, "for range n { s += \"/a#\"\n") + repeat(n, "}\n") + endOfLink
	}},
	{"writers of one field", 1000, false, func(n int) string {
		return "type T struct{ f string }\n" + repeat(n, "func F#(t *T) { t.f = \"a#\" }\nfunc G#(t *T) string { return \"https://h/\" + t.f }\n") +
			startOfLink + endOfLink
	}},
	{"writers of a field in requests", 500, false, func(n int) string {
		return "type T struct{ f string }\n" + repeat(n, "func F#(t *T, x string) { t.f = x }\nfunc G#(t *T) { http.Get(\"https://h/a#/\" + url.PathEscape(t.f)); http.Get(t.f + \"/a#\") }\n") +
			startOfLink + endOfLink
	}},
	{"namesake methods", 300, false, func(n int) string {
		return repeat(n, "type I# interface{ Path(x string) string }\ntype T# struct{}\nfunc (T#) Path(x string) string { return \"/a#\" }\n"+
			"func G#(i I#) { http.Get(\"https://h\" + i.Path(\"a\")) }\n") + startOfLink + endOfLink
	}},
	{"interfaces of few types", 300, false, func(n int) string {
		return repeat(50, "type T# struct{}\nfunc (T#) Path(x string) string { return \"/a#\" }\n") +
			repeat(n, "type I# interface{ Path(x string) string }\nfunc G#(i I#) { http.Get(\"https://h\" + i.Path(\"a\")) }\n") + startOfLink + endOfLink
	}},
	{"long literal", 30_000, false, func(n int) string {
		return `func F(x string) { http.Get("https://h/" + url.QueryEscape(x) + "` + strings.Repeat("/ab%20", n) + "?" + strings.Repeat("k=v&", n) + `") }`
	}},
	{"long constant URL", 30_000, false, func(n int) string {
		return `func G() { http.Get("https://h` + strings.Repeat("/ab%20", n) + "?" + strings.Repeat("k=v&", n) + "\") }\n" + startOfLink + endOfLink
	}},
	{"long word", 300_000, false, func(n int) string {
		word := strings.Repeat("a", n/3)
		return `func G() { http.Get("https://` + word + "/?" + word + "=" + word + "\") }\n" + startOfLink + endOfLink
	}},
	{"long format", 1000, false, func(n int) string {
		return `func G(n int) { http.Get(fmt.Sprintf("https://h` + repeat(n, "/a#/%d") + `"` + repeat(n, ", n") + ")) }\n" + startOfLink + endOfLink
	}},
	{"chain that appends", 1000, false, func(n int) string {
		return "func G() { f0(\"a\") }\n" + repeat(n, "func f#(x string) { f@(x + \"/a#\") }\n") +
			fmt.Sprintf("func f%d(x string) { http.Get(\"https://h/\" + x) }\n", n) + startOfLink + endOfLink
	}},
	{"chain of requests", 300, false, func(n int) string {
		return "func G() { f0(\"a\") }\n" + repeat(n, "func f#(x string) { http.Get(\"https://h/a#/\" + x); f@(x) }\n") +
			fmt.Sprintf("func f%d(x string) {}\n", n) + startOfLink + endOfLink
	}},
	{"chain of variables", 1000, false, func(n int) string {
		return "var v0 = \"https://h\"\n" + repeat(n, "var v@ = v# + \"/a\"\n") + fmt.Sprintf("func G() { http.Get(v%d) }\n", n) + startOfLink + endOfLink
	}},
	{"recursive results", 300, false, func(n int) string {
		return "func G() { http.Get(f0(\"https://h\", 9)) }\n" +
			repeat(n, "func f#(x string, n int) string { if n > 0 { return f@(x + \"/a\", n-1) + f0(x, n-2) }; return x }\n") +
			fmt.Sprintf("func f%d(x string, n int) string { return f0(x, n-1) }\n", n) + startOfLink + endOfLink
	}},
	{"nested structs", 100, false, func(n int) string {
		return "type T0 struct{ s string }\n" + repeat(n, "type T@ struct{ a, b *T#; s string }\nfunc f@(t *T@) { f#(t.a); f#(t.b); t.s = t.a.s }\n") +
			fmt.Sprintf("func f0(t *T0) { http.Get(t.s) }\nfunc G(t *T%d) { f%[1]d(t) }\n", n) + startOfLink + endOfLink
	}},
	{"wide struct", 1000, false, func(n int) string {
		return "type T struct {\n" + repeat(n, "f# string\n") + "}\nfunc New() *T { return &T{\n" + repeat(n, "f#: \"a#\",\n") + "} }\n" +
			"func G(t *T) {\n" + repeat(n, "if t.f# == \"\" { t.f# = \"b\" }\nhttp.Get(t.f#)\n") + "}\n" + startOfLink + endOfLink
	}},
	{"variables across branches", 300, false, func(n int) string {
		return startOfLink + repeat(n, "v# := \"/a#\"\n") + repeat(n, "if n > # { v# = \"/b\" }\n") + repeat(n, "http.Get(s + v#)\n") + endOfLink
	}},
	{"objects across branches", 300, false, func(n int) string {
		return "type T struct{ f string }\n" + startOfLink + repeat(n, "t# := &T{s}\nif n > # { t#.f += \"b\" }\nhttp.Get(t#.f)\n") + endOfLink
	}},
	{"early returns", 1000, false, func(n int) string {
		return startOfLink + repeat(n, "if x == \"a#\" { return s + \"a#\" }\n") + endOfLink
	}},
	{"closures", 300, false, func(n int) string {
		return startOfLink + repeat(n, "f# := func(p string) { s += p; http.Get(s) }\nf#(\"/a#\")\n") + endOfLink
	}},
	{"query parameters", 1000, false, func(n int) string {
		return startOfLink + "q := url.Values{}\n" + repeat(n, "if n > # { q.Set(\"k#\", x) }\n") + "http.Get(s + \"?\" + q.Encode())\n" + endOfLink
	}},
	{"one value in many requests", 500, false, func(n int) string {
		return "func G(id string) {\n" + repeat(n, "http.Get(\"https://h/a#/\" + id)\n") + "}\n" + startOfLink + endOfLink
	}},
	{"captured variables", 1000, false, func(n int) string {
		return startOfLink + repeat(n, "v# := s + \"/a#\"\n") + "func() {\n" + repeat(n, "http.Get(v#)\n") + "}()\n" + endOfLink
	}},
	{"deferred calls", 500, false, func(n int) string {
		return startOfLink + repeat(n, "defer func() { http.Get(s + \"/a#\") }()\nif n == # { return s }\n") + endOfLink
	}},
	{"elements of one join", 1000, false, func(n int) string {
		return startOfLink + "var parts []string\n" + repeat(n, "parts = append(parts, \"a#\")\n") +
			"http.Get(s + path.Join(parts...))\nhttp.Get(s + strings.Join([]string{" + repeat(n, `"a#", `) + "}, \"/\"))\n" + endOfLink
	}},
	{"edits of one URL", 500, false, func(n int) string {
		return startOfLink + "u, _ := url.Parse(s)\n" +
			repeat(n, "if n > # { q := u.Query(); q.Set(\"k#\", x); u.RawQuery = q.Encode(); u.Path += \"/a#\" }\n") + "http.Get(u.String())\n" + endOfLink
	}},
	{"table", 1000, false, func(n int) string {
		return "var table = map[string]struct{ u string }{\n" + repeat(n, "\"k#\": {\"https://h/a#\"},\n") + "}\nvar list = []string{\n" + repeat(n, "\"https://h/a#\",\n") + "}\n" +
			"func G(k string, i int) { http.Get(table[k].u); http.Get(list[i]) }\n" + startOfLink + endOfLink
	}},
	{"landings of one helper", 300, true, func(n int) string {
		return "func link(x string) string { return \"https://h/\" + x }\nfunc send(u string) { http.Get(u) }\n" + repeat(n, "func F#(x string) { send(link(url.QueryEscape(x))) }\n")
	}},
	{"callers of one helper", 1000, true, func(n int) string {
		return `func get(x string) { http.Get("https://h/" + x) }` + "\n" + repeat(n, "func F#(x string) { get(url.QueryEscape(x)) }\n")
	}},
	{"fixes in one URL", 1000, true, func(n int) string {
		return startOfLink + repeat(n, "s += \"/\" + url.QueryEscape(x)\n") + "return s\n}"
	}},
	{"fixes in one file", 1000, true, func(n int) string {
		return repeat(n, "func F#(x string) string {\n// A comment.\ns := url.QueryEscape(x)\nreturn \"https://h/\" + s\n}\n")
	}},
	{"fixes in one function", 1000, true, func(n int) string {
		return "func F(x string) {\n" + repeat(n, "s# := url.QueryEscape(x)\nhttp.Get(\"https://h/\" + s#)\n") + "}"
	}},
}

func (p hugeProgram) check(b *build, size int) {
	want := 1
	if p.everyStep {
		want = size
	}
	found, fixes := 0, 0
	for _, finding := range b.lint(analyzer.Config{UnsafeFixes: true}) {
		if finding.Category != "query-escape-in-path" {
			b.tb.Fatalf("false alarm: %s", finding)
		}
		found, fixes = found+1, fixes+len(finding.SuggestedFixes)
	}
	if found != want || p.everyStep && fixes != want {
		b.tb.Errorf("got %d findings and %d fixes, want %d findings", found, fixes, want)
	}
}

// allocated checks the program at one size, and returns the bytes that took.
func (p hugeProgram) allocated(t *testing.T, size int) float64 {
	return p.allocatedBy(snippet(p.source(size)).compile(t), size)
}

func (p hugeProgram) allocatedBy(built *build, size int) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	p.check(built, size)
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

// Allocation stands for work, since it is the same on a busy machine.
func TestHugePrograms(t *testing.T) {
	for _, p := range hugePrograms {
		t.Run(p.name, func(t *testing.T) {
			if single, double := p.allocated(t, p.size), p.allocated(t, 2*p.size); double > 2.75*single {
				t.Errorf("twice the size allocates %.1f times as much", double/single)
			}
		})
	}
}

// A cost is the shortest time of some checks, and the bytes that one allocates.
type cost struct{ seconds, bytes float64 }

func (c *cost) measure(p hugeProgram, built *build, size int) {
	runtime.GC()
	start := time.Now()
	c.bytes = p.allocatedBy(built, size)
	c.seconds = min(c.seconds, time.Since(start).Seconds())
}

// Ten times the size should cost at most fifteen times the time and memory. Type-checking is not counted.
// The heap is collected only at a limit, as a small program would otherwise be spared that cost altogether.
func BenchmarkHugePrograms(b *testing.B) {
	const scale, tries = 10, 10
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(2 << 30))
	for _, p := range hugePrograms {
		b.Run(p.name, func(b *testing.B) {
			small, large := snippet(p.source(p.size)).compile(b), snippet(p.source(scale*p.size)).compile(b)
			for b.Loop() {
				// The sizes take turns, so that a busy spell of the machine does not fall on one alone.
				less, more := cost{seconds: math.Inf(1)}, cost{seconds: math.Inf(1)}
				for range tries {
					less.measure(p, small, p.size)
					more.measure(p, large, scale*p.size)
				}
				b.ReportMetric(more.seconds*1e9, "ns/op")
				b.ReportMetric(more.seconds/less.seconds, "x-time")
				b.ReportMetric(more.bytes/less.bytes, "x-bytes")
			}
		})
	}
}
