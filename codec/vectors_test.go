package codec_test

import (
	"encoding/json"
	"os"
	"reflect"
	"testing"

	"github.com/urllint/urllint/codec"
)

// readCases reads a JSON array of cases. Bare strings in it are comments.
func readCases[T any](t *testing.T, path string) []T {
	t.Helper()
	return parseCases[T](t, readJSON[[]json.RawMessage](t, path))
}

func parseCases[T any](t *testing.T, rows []json.RawMessage) (cases []T) {
	t.Helper()
	for _, row := range rows {
		if row[0] == '"' {
			continue
		}
		var c T
		if err := json.Unmarshal(row, &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

func readJSON[T any](t *testing.T, path string) (value T) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

type vector struct {
	Op, Mode, Input string
	Want            any // a string, nil for an error, or a list of pairs
}

func TestVectors(t *testing.T) {
	vectors := readCases[vector](t, "testdata/examples.json")
	if len(vectors) != 205 {
		t.Fatalf("read %d vectors, want 205", len(vectors))
	}
	levels := map[string]codec.Level{"escapes": codec.Escapes, "syntax": codec.Syntax, "scheme": codec.Scheme}
	for _, v := range vectors {
		if v.Op == "equivalent" || v.Op == "not-equivalent" {
			differences, err := codec.Compare(v.Input, v.Want.(string), levels[v.Mode])
			want := v.Op == "equivalent"
			if err != nil || (len(differences) == 0) != want || codec.Equivalent(v.Input, v.Want.(string)) != want {
				t.Errorf("%+v: got %v, %v", v, differences, err)
			}
		} else if got := v.run(t, levels[v.Mode]); !reflect.DeepEqual(got, v.Want) {
			t.Errorf("%+v: got %#v", v, got)
		}
	}
}

func (v vector) run(t *testing.T, level codec.Level) any {
	mode := map[string]codec.Mode{"percent": codec.Percent, "form": codec.Form}[v.Mode]
	switch v.Op {
	case "encode":
		set, ok := codec.Lookup(v.Mode)
		if !ok {
			t.Fatalf("no set is named %q", v.Mode)
		}
		return set.Encode(v.Input)
	case "decode":
		return nilOnError(codec.Decode(v.Input, mode))
	case "decode-lenient":
		return codec.DecodeLenient(v.Input, mode)
	case "decode-replace":
		return codec.DecodeReplacing(v.Input, mode)
	case "decode-repeat":
		text, _ := codec.DecodeRepeated(v.Input, mode)
		return text
	case "parse-query":
		return pairsAsJSON(codec.ParseForm(v.Input))
	case "normalize":
		return nilOnError(codec.Normalize(v.Input, level))
	case "host-to-ascii":
		return nilOnError(codec.HostToASCII(v.Input))
	}
	t.Fatalf("unknown operation %q", v.Op)
	return nil
}

func nilOnError(s string, err error) any {
	if err != nil {
		return nil
	}
	return s
}

func pairsAsJSON(pairs []codec.Pair) []any {
	list := []any{}
	for _, pair := range pairs {
		list = append(list, []any{pair.Name, pair.Value})
	}
	return list
}
