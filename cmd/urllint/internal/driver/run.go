package driver

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
)

// A run is one attempt at what Options asks for.
type run struct {
	Options
	ctx    context.Context
	memory *memory
	store  *store
	files  *fileSource
	// Eager packages hold a slot while they wait for lazy ones, so each kind has its own.
	eagerSlots, lazySlots slots
	done                  atomic.Int64
	total                 int
	unlisted              map[string]bool // directories that the go command could not account for
}

func newRun(ctx context.Context, opts Options, m *memory) *run {
	cores := runtime.GOMAXPROCS(0)
	return &run{
		Options: opts, ctx: ctx, memory: m,
		unlisted: map[string]bool{},
		store:    m.open(opts.CacheDir),
		files:    &fileSource{overlay: opts.Overlay, memory: m},
		// One more than there are cores, as one is often waiting for facts.
		eagerSlots: make(slots, cores+1),
		lazySlots:  make(slots, cores),
	}
}

func (r *run) all() (*Result, error) {
	defer r.store.trim()
	targets, err := r.resolveArgs()
	if err != nil {
		return nil, err
	}
	result := &Result{Files: map[string]digest{}}
	builds := r.planBuilds(targets, result)
	listings, errs := make([]*listing, len(builds)), make([]error, len(builds))
	inParallel(len(builds), func(i int) { listings[i], errs[i] = r.list(builds[i]) })

	var graphs []*graph
	for i, b := range builds {
		if errs[i] != nil {
			r.fail(b, errs[i], result)
			continue
		}
		if err := b.checkWildcards(listings[i]); err != nil {
			return nil, err
		}
		g := newGraph(r, b, listings[i], false)
		graphs = append(graphs, g)
		r.total += len(g.eager)
	}
	for i, g := range graphs {
		graphs[i] = nil
		if err := g.report(result); err != nil {
			return nil, err
		}
	}
	if err := r.ctx.Err(); err != nil {
		return nil, err
	}
	r.noteSkipped(targets, result)
	result.sort()
	if len(result.Files) == 0 && len(result.Errors) == 0 &&
		!slices.ContainsFunc(result.Skipped, func(s Skip) bool { return s.Named }) {
		return nil, r.nothingFound(result.Skipped)
	}
	return result, nil
}

func (r *run) nothingFound(skipped []Skip) error {
	message := "no Go packages in " + strings.Join(r.args(), " ")
	if len(skipped) > 0 {
		return fmt.Errorf("%s: %s is %s", message, skipped[0].File, skipped[0].Reason)
	}
	return errors.New(message)
}

// noteSkipped accounts for the files that were asked for and are in no package.
// A package that could not be listed is accounted for by its error.
func (r *run) noteSkipped(targets []*target, result *Result) {
	for _, t := range targets {
		for _, file := range t.goFiles {
			if _, analysed := result.Files[file]; analysed || r.unlisted[filepath.Dir(file)] {
				continue
			}
			skip := Skip{File: file, Named: t.named, Reason: "excluded by build constraints"}
			switch {
			case t.module == "" && !t.named:
				skip.Reason = "outside any module (there is no go.mod above it)"
			case !r.Tests && strings.HasSuffix(file, "_test.go"):
				if !t.named {
					continue
				}
				skip.Reason = "a test file, and tests were not asked for"
			}
			result.Skipped = append(result.Skipped, skip)
		}
	}
}

func (r *run) finishedOne() {
	if done := int(r.done.Add(1)); r.Progress != nil {
		r.Progress(min(done, r.total), r.total)
	}
}

func (r *run) salt(dir string) string {
	if r.Salt == nil {
		return ""
	}
	return r.Salt(dir)
}

func moduleError(dir string, err error) PackageError {
	message := err.Error()
	// go/packages wraps the go command's own words in an account of the process.
	if _, stderr, ok := strings.Cut(message, "stderr: "); ok {
		message = stderr
	}
	lines := slices.DeleteFunc(strings.Split(message, "\n"), func(line string) bool {
		return strings.HasPrefix(line, "go: downloading ")
	})
	return PackageError{Package: dir, Message: oneLine(strings.Join(lines, " ")), Tooling: true}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
