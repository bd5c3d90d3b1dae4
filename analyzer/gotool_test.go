package analyzer_test

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// writeTo writes the files of p under root.
func (p program) writeTo(tb testing.TB, root string) {
	tb.Helper()
	for name, text := range p {
		onDisk := filepath.Join(root, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(onDisk), 0o755), os.WriteFile(onDisk, []byte(text), 0o644)); err != nil {
			tb.Fatal(err)
		}
	}
}

// writeModule writes p, whose files are all in the module, for the go command. It returns the module's directory.
func (p program) writeModule(tb testing.TB, module string) string {
	tb.Helper()
	root := tb.TempDir()
	p.writeTo(tb, root)
	program{module + "/go.mod": "module " + module + "\n\ngo 1.26\n"}.writeTo(tb, root)
	return filepath.Join(root, module)
}

// goCommand returns what a subcommand that builds prints in dir.
func goCommand(dir, subcommand string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", append([]string{subcommand, "-ldflags=-s"}, args...)...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), "GOWORK=off", "GOFLAGS=", "GOPROXY=off"), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s %s: %w\n%s", subcommand, strings.Join(args, " "), err, &stderr)
	}
	return string(stdout), nil
}
