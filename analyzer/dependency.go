package analyzer

import "github.com/urllint/urllint/analyzer/internal/api"

// MakesURLs reports whether a third-party package that imports importPath is summarised.
// So is one that imports a summarised package. Any other third-party package, and the
// standard library, exports no facts, so a driver may skip its function bodies.
func MakesURLs(importPath string) bool { return api.MakesURLs(importPath) }
