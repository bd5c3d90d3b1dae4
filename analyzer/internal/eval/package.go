// Package eval evaluates Go expressions to shapes.
package eval

// Package holds what the evaluator knows of one package.
type Package struct{}
