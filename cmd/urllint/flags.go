package main

import (
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/urllint/urllint/cmd/urllint/internal/project"
)

const usage = `usage: urllint [flags] [packages, directories or .go files]   (default ./...)
Finds URL encoding mistakes. Exits 0 if clean, 1 on findings, 2 on errors.
  -strict               also report values that merely could need escaping
  -enable a,b           report only these rules
  -disable a,b          do not report these rules
  -tests                also report findings in _test.go files
  -tags a,b             build tags, as for go build
  -whole-packages       let a .go file stand for its whole package
  -fix                  apply the safe fixes, then report what is left
  -unsafe-fixes         also fix values that might be encoded already
  -diff                 print the fixes as a unified diff and write nothing
  -format FORMAT        text (default), json, sarif or github
  -config FILE          read settings from FILE instead of .urllint.yml
  -baseline FILE        report only findings that FILE does not record
  -write-baseline FILE  record today's findings in FILE

  urllint rules | explain RULE   list the rules, or explain one
  urllint encode | decode        escape or unescape text for one part of a URL
  urllint normalize | equal      normalise URLs, or compare two
  urllint lsp | version          serve an editor, or print the version
  go vet -vettool=$(which urllint) ./...

Silence one finding with:  //urllint:ignore RULE reason
`

// options is the command line of a lint run.
type options struct {
	overrides     project.Overrides
	args          []string
	tags          string
	format        string
	writeBaseline string
	fix, diff     bool
	wholePackages bool
	version       bool
}

func (o *options) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("urllint", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	o.overrides.RegisterFlags(flags)
	flags.StringVar(&o.tags, "tags", "", "")
	flags.StringVar(&o.format, "format", "text", "")
	flags.StringVar(&o.writeBaseline, "write-baseline", "", "")
	flags.BoolVar(&o.fix, "fix", false, "")
	flags.BoolVar(&o.diff, "diff", false, "")
	flags.BoolVar(&o.wholePackages, "whole-packages", false, "")
	flags.BoolVar(&o.version, "version", false, "")
	flags.Func("baseline", "", func(path string) error {
		o.overrides.Baseline = &path
		return nil
	})
	return flags
}

// parse accepts flags after packages too, up to a "--".
func (o *options) parse(args []string) error {
	var rest []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, rest = args[:i], args[i+1:]
	}
	for flags := o.flags(); ; args = flags.Args()[1:] {
		if err := flags.Parse(args); err != nil {
			return err
		}
		if flags.NArg() == 0 {
			break
		}
		o.args = append(o.args, flags.Arg(0))
	}
	o.args = append(o.args, rest...)

	switch {
	case formats[o.format] == nil:
		return errors.New("-format must be text, json, sarif or github")
	case o.diff && o.format != "text":
		return errors.New("-diff prints a diff, so it cannot go with -format " + o.format)
	case o.writeBaseline != "" && (o.fix || o.diff || o.format != "text" || o.overrides.Baseline != nil):
		return errors.New("-write-baseline cannot go with -fix, -diff, -format or -baseline")
	}
	return nil
}

// targets returns the arguments for the driver. A directory cannot stand for
// a file's package, because it takes in the packages below it.
func (o *options) targets() []string {
	targets, seen := slices.Clone(o.args), make(map[string]bool)
	for _, arg := range o.args {
		dir := filepath.Dir(arg)
		if !o.wholePackages || filepath.Ext(arg) != ".go" || seen[dir] {
			continue
		}
		seen[dir] = true
		siblings, _ := os.ReadDir(dir) // the driver will say what is wrong with arg
		for _, file := range siblings {
			if name := file.Name(); !file.IsDir() && filepath.Ext(name) == ".go" && name[0] != '.' && name[0] != '_' {
				targets = append(targets, filepath.Join(dir, name))
			}
		}
	}
	return targets
}
