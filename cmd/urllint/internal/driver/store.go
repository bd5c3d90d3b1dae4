package driver

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/rogpeppe/go-internal/cache"
)

// DefaultCacheDir returns $URLLINT_CACHE, or else a directory in the user's cache
// directory. It is empty if the variable is "off" or the user has no such directory.
func DefaultCacheDir() string {
	switch dir := os.Getenv("URLLINT_CACHE"); dir {
	case "off":
		return ""
	case "":
		base, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		return filepath.Join(base, "urllint")
	default:
		return dir
	}
}

type digest = [sha256.Size]byte

// A hasher collects fields for a digest, keeping their boundaries.
type hasher struct{ data []byte }

// maxCollected bounds the bytes that wait to be digested.
const maxCollected = 16 << 10

func (h *hasher) text(fields ...string) *hasher {
	h.data = binary.AppendUvarint(h.data, uint64(len(fields)))
	for _, field := range fields {
		h.data = append(binary.AppendUvarint(h.data, uint64(len(field))), field...)
	}
	if len(h.data) > maxCollected {
		sum := h.sum()
		h.data = append(h.data[:0], sum[:]...)
	}
	return h
}

func (h *hasher) digests(fields ...digest) *hasher {
	for _, field := range fields {
		h.data = append(h.data, field[:]...)
	}
	return h
}

func (h *hasher) sum() digest { return sha256.Sum256(h.data) }

// A store is the cache on disk. It only ever saves time, so every failure is a miss.
type store struct {
	dir        string
	cache      *cache.Cache // nil if there is none
	executable digest       // part of every key: another build may analyse or encode differently
}

func openStore(dir string) *store {
	if dir == "" || os.MkdirAll(dir, 0o777) != nil {
		return &store{dir: dir}
	}
	opened, err := cache.Open(dir)
	if err != nil {
		return &store{dir: dir}
	}
	s := &store{dir: dir, cache: opened}
	if s.executable, err = s.hashExecutable(); err != nil {
		return &store{dir: dir}
	}
	return s
}

// A language server can outlive its program's file, and must not pass for the new one.
var programPath, programStamp = findProgram()

func findProgram() (path, stamp string) {
	path, _ = os.Executable() // Stat fails then
	if info, err := os.Stat(path); err == nil {
		stamp = stampOf(info)
	}
	return path, stamp
}

// isPinned reports whether checksums cover all of a program's source. Two machines that install
// it then agree on what it is, though its bytes hold their own paths.
func isPinned(info *debug.BuildInfo) bool {
	return !slices.ContainsFunc(append(info.Deps, &info.Main), func(m *debug.Module) bool { return cmp.Or(m.Replace, m).Sum == "" })
}

// hashExecutable identifies the running program. It reads it at most once for each time that it is installed.
func (s *store) hashExecutable() (digest, error) {
	if info, ok := debug.ReadBuildInfo(); ok && isPinned(info) {
		return sha256.Sum256([]byte(info.String())), nil
	}
	if _, stamp := findProgram(); stamp == "" || stamp != programStamp {
		return digest{}, errors.New("the program's file is gone")
	}
	key := new(hasher).text("executable", programPath, programStamp).sum()
	if known, ok := s.get(key); ok && len(known) == sha256.Size {
		return digest(known), nil
	}
	sum, err := cache.FileHash(programPath)
	if err == nil {
		s.put(key, sum[:])
	}
	return sum, err
}

func (s *store) action(key digest) cache.ActionID {
	return new(hasher).digests(s.executable, key).sum()
}

func (s *store) get(key digest) ([]byte, bool) {
	if s.cache == nil {
		return nil, false
	}
	data, _, err := s.cache.GetBytes(s.action(key))
	return data, err == nil
}

func (s *store) put(key digest, data []byte) {
	if s.cache != nil {
		_ = s.cache.PutBytes(s.action(key), data)
	}
}

// trim drops entries unused for five days. It looks at most once a day.
func (s *store) trim() {
	if s.cache != nil {
		_ = s.cache.Trim()
	}
}
