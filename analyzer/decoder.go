package analyzer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A decoder walks YAML nodes and keeps the first error. Decoding straight into
// structs would name Go types in errors, and lose the line of a bad value.
type decoder struct {
	where func(*yaml.Node) string
	err   error
}

// keys holds the reader of each key that a mapping may have.
type keys map[string]func(value *yaml.Node)

func (d *decoder) fail(n *yaml.Node, err error) {
	if d.err == nil && err != nil {
		d.err = fmt.Errorf("%s: %w", d.where(n), err)
	}
}

func (d *decoder) mismatch(n *yaml.Node, want string) {
	got := fmt.Sprintf("%q", content(n).Value)
	switch content(n).Kind {
	case yaml.SequenceNode:
		got = "a list"
	case yaml.MappingNode:
		got = "keys with values"
	}
	d.fail(n, fmt.Errorf("want %s, not %s", want, got))
}

func (d *decoder) mapping(node *yaml.Node, allowed keys, required ...string) {
	n := content(node)
	names := strings.Join(slices.Sorted(maps.Keys(allowed)), ", ")
	if n.Kind != yaml.MappingNode && !isNull(n) {
		d.mismatch(node, "keys ("+names+") with values")
		return
	}
	seen := make(map[string]bool)
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := pair[0], pair[1]
		switch read, ok := allowed[key.Value]; {
		case !ok:
			d.fail(key, fmt.Errorf("unknown key %q; the keys here are %s", key.Value, names))
		case seen[key.Value]:
			d.fail(key, fmt.Errorf("key %q is given twice", key.Value))
		default:
			read(value)
		}
		seen[key.Value] = true
	}
	for _, name := range required {
		if !seen[name] {
			d.fail(node, fmt.Errorf("key %q is missing", name))
		}
	}
}

func list[T any](d *decoder, node *yaml.Node, item func(*yaml.Node) T) []T {
	n := content(node)
	if n.Kind != yaml.SequenceNode && !isNull(n) {
		d.mismatch(node, "a list such as [a, b]")
	}
	var items []T
	for _, child := range n.Content {
		if d.err == nil {
			items = append(items, item(child))
		}
	}
	return items
}

func (d *decoder) scalar(n *yaml.Node, into any, want string) {
	if content(n).Kind != yaml.ScalarNode || n.Decode(into) != nil {
		d.mismatch(n, want)
	}
}

func (d *decoder) text(n *yaml.Node, check func(string) error) (s string) {
	d.scalar(n, &s, "one value")
	d.fail(n, check(s))
	return s
}

// content looks through documents and aliases.
func content(n *yaml.Node) *yaml.Node {
	switch n.Kind {
	case yaml.DocumentNode:
		return n.Content[0]
	case yaml.AliasNode:
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool { return n.ShortTag() == "!!null" }
