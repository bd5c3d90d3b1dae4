package driver

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// A task is work on one package that is done at most once, when it is first wanted.
type task[T any] struct {
	started sync.Once
	wait    func() (T, error)
}

func newTask[T any](pkgPath string, work func() (T, error)) *task[T] {
	return &task[T]{wait: sync.OnceValues(func() (_ T, err error) {
		defer catchPanic(pkgPath, &err)
		return work()
	})}
}

// waitAll does one task of each node, in parallel. It returns only when all have
// ended, so that nothing outlives a failed or cancelled run.
func waitAll[T any](nodes []*node, pick func(*node) *task[T]) ([]T, error) {
	for _, n := range nodes {
		t := pick(n)
		t.started.Do(func() { go func() { _, _ = t.wait() }() })
	}
	var first error
	values := make([]T, len(nodes))
	for i, n := range nodes {
		var err error
		if values[i], err = pick(n).wait(); first == nil {
			first = err
		}
	}
	return values, first
}

// catchPanic, deferred, turns a panic into an error that names the package.
func catchPanic(pkgPath string, err *error) {
	if cause := recover(); cause != nil {
		failure := internalError(pkgPath, cause)
		failure.Stack = string(debug.Stack())
		*err = failure
	}
}

func internalError(pkgPath string, cause any) PackageError {
	return PackageError{Package: pkgPath, Message: oneLine(fmt.Sprint("internal error: ", cause)), Tooling: true}
}

// slots bounds how many packages are worked on at once.
type slots chan struct{}

func (s slots) take() (release func()) {
	s <- struct{}{}
	return func() { <-s }
}

// inParallel calls f for each index below count, one call to a core.
// A panic is passed on to the caller, who can say which package it was in.
func inParallel(count int, f func(i int)) {
	var next atomic.Int64
	var panicked atomic.Pointer[string]
	work := func() {
		defer func() {
			if cause := recover(); cause != nil {
				panicked.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
			}
		}()
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			f(i)
		}
	}
	var helpers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	if cause := panicked.Load(); cause != nil {
		panic(*cause)
	}
}
