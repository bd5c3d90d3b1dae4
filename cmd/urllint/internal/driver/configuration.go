package driver

import (
	"go/version"
	"iter"
	"slices"
	"strings"
)

// A configuration is what decides which of a package's files the go command takes.
type configuration struct {
	goos, goarch string
	cgo          bool
	tags         string // sorted, with commas
	release      string // such as go1.26
}

// ports lists each system with its architectures. Where a file allows several the first is
// taken, so those on which most code compiles come first.
var ports = []struct{ goos, goarchs string }{
	{"linux", "amd64 arm64 386 arm loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x"},
	{"darwin", "arm64 amd64"},
	{"windows", "amd64 arm64 386"},
	{"freebsd", "amd64 arm64 386 arm"},
	{"openbsd", "amd64 arm64 386 arm ppc64 riscv64"},
	{"netbsd", "amd64 arm64 386 arm"},
	{"dragonfly", "amd64"},
	{"solaris", "amd64"},
	{"illumos", "amd64"},
	{"aix", "ppc64"},
	{"android", "arm64 amd64 386 arm"},
	{"ios", "arm64 amd64"},
	{"js", "wasm"},
	{"wasip1", "wasm"},
	{"plan9", "amd64 386 arm"},
}

// The names that go/build reserves, including those that have no port.
var (
	systems       = strings.Fields("aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 windows zos")
	architectures = strings.Fields(`386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32 mips64p32le
		ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm`)
	notUnix   = strings.Fields("js nacl plan9 wasip1 windows zos")
	descended = map[string]string{"android": "linux", "illumos": "solaris", "ios": "darwin"}
)

func (b *buildSet) configuration() configuration {
	settings, tags := b.toolchain.settings, b.tags
	if tags == "" {
		tags = goFlag(settings["GOFLAGS"], "tags")
	}
	return configuration{
		goos: settings["GOOS"], goarch: settings["GOARCH"], cgo: settings["CGO_ENABLED"] == "1",
		tags: joinTags(splitTags(tags)), release: language(settings["GOVERSION"]),
	}
}

func splitTags(tags string) []string {
	return strings.FieldsFunc(tags, func(r rune) bool { return r == ',' || r == ' ' })
}

func joinTags(tags []string) string { return strings.Join(sortedSet(tags, strings.Compare), ",") }

// satisfies reports whether a build tag holds.
func (c configuration) satisfies(tag string) bool {
	switch {
	case tag == "cgo":
		return c.cgo
	case tag == "unix":
		return !slices.Contains(notUnix, c.goos)
	case strings.HasPrefix(tag, "go1."):
		return version.Compare(tag, c.release) <= 0
	}
	return tag == c.goos || tag == descended[c.goos] || tag == c.goarch || tag == "gc" || slices.Contains(splitTags(c.tags), tag)
}

// isSwitch reports whether a tag is the user's to turn on and off. Tags with dots are the toolchain's.
func isSwitch(tag string) bool {
	return !slices.Contains(systems, tag) && !slices.Contains(architectures, tag) && !strings.Contains(tag, ".") &&
		!slices.Contains([]string{"ignore", "unix", "gc", "gccgo"}, tag)
}

// toggled returns c with one switch the other way.
func (c configuration) toggled(tag string) configuration {
	tags := splitTags(c.tags)
	switch i := slices.Index(tags, tag); {
	case tag == "cgo":
		c.cgo = !c.cgo
	case i >= 0:
		c.tags = joinTags(slices.Delete(tags, i, i+1))
	default:
		c.tags = joinTags(append(tags, tag))
	}
	return c
}

// onEachPort yields c itself, c on its system's other architectures, and then c on other systems.
func (c configuration) onEachPort() iter.Seq[configuration] {
	all := []configuration{c}
	for _, own := range []bool{true, false} {
		for _, port := range ports {
			for goarch := range strings.FieldsSeq(port.goarchs) {
				if own == (port.goos == c.goos) {
					moved := c
					moved.goos, moved.goarch = port.goos, goarch
					moved.cgo = c.cgo && goarch != "wasm" && port.goos != "plan9"
					all = append(all, moved)
				}
			}
		}
	}
	return slices.Values(all)
}

func (c configuration) settings() map[string]string {
	cgo := "0"
	if c.cgo {
		cgo = "1"
	}
	return map[string]string{"GOOS": c.goos, "GOARCH": c.goarch, "CGO_ENABLED": cgo}
}

// name is the same on machines that differ only in their processor and C compiler.
func (c configuration) name() string { return strings.TrimSuffix(c.goos+","+c.tags, ",") }

// describe says what to set to get from host to c.
func (c configuration) describe(host configuration) string {
	var words []string
	for _, name := range []string{"GOOS", "GOARCH", "CGO_ENABLED"} {
		if value := c.settings()[name]; value != host.settings()[name] {
			words = append(words, name+"="+value)
		}
	}
	if c.tags != host.tags {
		words = append(words, "-tags="+c.tags)
	}
	return strings.Join(words, " ")
}
