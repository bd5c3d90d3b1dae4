// Package vet answers the calls that go vet -vettool and go fix -fixtool make.
package vet

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"go/version"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/urllint/urllint/cmd/urllint/internal/project"
)

// IsCall reports whether args are those of a call from the go command.
func IsCall(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return last == "-flags" || last == "-V=full" || strings.HasSuffix(last, ".cfg") && !strings.HasPrefix(last, "-")
}

// options are the flags that the go command passes on.
type options struct {
	overrides       project.Overrides
	json, fix, diff bool
}

// Main answers a call. When the call is to analyse a package, it exits unless there is an error.
func Main(args []string) error {
	var o options
	flags := flag.NewFlagSet("urllint", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	o.overrides.RegisterFlags(flags)
	flags.BoolVar(&o.json, "json", false, "print findings as JSON")
	flags.BoolVar(&o.diff, "diff", false, "with -fix, print a diff and write nothing")

	switch last := args[len(args)-1]; last {
	case "-flags":
		return describeFlags(flags)
	case "-V=full":
		return describeVersion()
	default:
		flags.BoolVar(&o.fix, "fix", false, "") // the go command passes it without being told of it
		err := flags.Parse(args[:len(args)-1])
		if err == nil && o.overrides.Config != "" {
			err = fmt.Errorf("go vet's cache cannot follow the file that -config names; set %s to its absolute path instead", project.ConfigVariable)
		}
		return analyse(last, o, err)
	}
}

func describeFlags(flags *flag.FlagSet) error {
	type description struct {
		Name  string
		Bool  bool
		Usage string
	}
	var list []description
	flags.VisitAll(func(f *flag.Flag) { list = append(list, description{f.Name, project.IsBoolFlag(f), f.Usage}) })
	return json.NewEncoder(os.Stdout).Encode(list)
}

// describeVersion prints what the go command keys its cache by. Beside the executable, that
// must cover every configuration file and baseline. This is also the one call that is made
// once per run, so it is the place to complain of them.
func describeVersion() error {
	if theirs := goVersion(); version.Compare(version.Lang(theirs), version.Lang(runtime.Version())) > 0 && version.IsValid(runtime.Version()) {
		return fmt.Errorf("this urllint was built with %s and cannot read the standard library of %s; build it again", runtime.Version(), theirs)
	}
	if path := os.Getenv(project.ConfigVariable); path != "" && !filepath.IsAbs(path) {
		return fmt.Errorf("%s must be an absolute path, because go vet runs urllint in each package's directory", project.ConfigVariable)
	}
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	dirs, err := mainModules()
	if err != nil {
		return err
	}
	files := []string{executable}
	for _, dir := range dirs {
		p, err := project.Load(dir, project.Overrides{})
		if err != nil {
			return err
		}
		files = append(files, p.Files...)
	}
	key := sha256.New()
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintf(key, "%q %x\n", file, sha256.Sum256(data))
	}
	_, err = fmt.Printf("urllint version devel buildID=%x\n", key.Sum(nil))
	return err
}

// mainModules returns the working directory, and the modules of its go.work if it has one.
func mainModules() ([]string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	out, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil { // GOPATH mode has no modules
		return []string{dir}, nil //nolint:nilerr // any other cause has already stopped go vet
	}
	return append(strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' }), dir), nil
}

// goVersion returns the version of the calling go command, which exports it to its tools.
func goVersion() string {
	release, _, _ := strings.Cut(os.Getenv("GOVERSION"), " ")
	return release
}
