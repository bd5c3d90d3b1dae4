package driver

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// An overlay is how the files that are analysed differ from those on the disk.
type overlay struct {
	replaced map[string][]byte
	removed  map[string]bool
	added    map[string]*directory // what the replaced files need in each directory above them
}

func newOverlay(replaced map[string][]byte, removed []string) *overlay {
	o := &overlay{replaced: replaced, removed: map[string]bool{}, added: map[string]*directory{}}
	for _, path := range removed {
		if _, ok := replaced[path]; !ok {
			o.removed[path] = true
		}
	}
	for file := range replaced {
		for path, dir := file, filepath.Dir(file); path != dir; path, dir = dir, filepath.Dir(dir) {
			d, known := o.added[dir]
			if !known {
				d = new(directory)
				o.added[dir] = d
			}
			if path == file {
				d.files = append(d.files, filepath.Base(path))
			} else {
				d.dirs = append(d.dirs, filepath.Base(path))
			}
			if known {
				break
			}
		}
	}
	return o
}

// goOverlayFile is the format of the go command's -overlay file. An empty replacement removes a file.
type goOverlayFile struct{ Replace map[string]string }

// adoptGoOverlay takes over an -overlay in GOFLAGS, so that this program and the go command see the same files.
func (r *run) adoptGoOverlay(workDir string) error {
	t, err := r.toolchainFor(&buildSet{dir: workDir, env: r.Env})
	if err != nil {
		return nil //nolint:nilerr // each module reports its own toolchain's trouble
	}
	name := goFlag(t.settings["GOFLAGS"], "overlay")
	if name == "" {
		return nil
	}
	text, err := os.ReadFile(absolute(workDir, name))
	var file goOverlayFile
	if err == nil {
		err = json.Unmarshal(text, &file)
	}
	if err != nil {
		return fmt.Errorf("the -overlay in GOFLAGS: %w", err)
	}
	replaced, removed := map[string][]byte{}, slices.Clone(r.Removed)
	for path, replacement := range file.Replace {
		if path = absolute(workDir, path); replacement == "" {
			removed = append(removed, path)
		} else if replaced[path], err = os.ReadFile(absolute(workDir, replacement)); err != nil {
			return fmt.Errorf("the -overlay in GOFLAGS: %w", err)
		}
	}
	r.substituted = maps.Clone(replaced)
	maps.Copy(replaced, r.Overlay)
	r.files = &fileSource{overlay: newOverlay(replaced, removed), memory: r.memory}
	r.Env = append(slices.Clone(r.Env), "GOFLAGS="+t.settings["GOFLAGS"]+" -overlay=")
	return nil
}

// goFlag returns the value that GOFLAGS gives a flag.
func goFlag(goFlags, name string) (value string) {
	for rest := strings.TrimSpace(goFlags); rest != ""; rest = strings.TrimSpace(rest) {
		separator := " "
		if rest[0] == '"' || rest[0] == '\'' {
			separator, rest = rest[:1], rest[1:]
		}
		var field string
		field, rest, _ = strings.Cut(rest, separator)
		if v, ok := strings.CutPrefix(strings.TrimLeft(field, "-"), name+"="); ok {
			value = v
		}
	}
	return value
}

// writeOverlay describes the overlay for the go command, in dir. go/packages would, but cannot remove files.
func (s *fileSource) writeOverlay(dir string) (string, error) {
	file := goOverlayFile{map[string]string{}}
	for path := range s.removed {
		file.Replace[path] = ""
	}
	for path, text := range s.unsaved() {
		file.Replace[path] = filepath.Join(dir, strconv.Itoa(len(file.Replace))+"-"+filepath.Base(path))
		if err := os.WriteFile(file.Replace[path], text, 0o600); err != nil {
			return "", err
		}
	}
	text, err := json.Marshal(file)
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, text, 0o600)
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
