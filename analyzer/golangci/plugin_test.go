package golangci

import (
	"reflect"
	"strings"
	"testing"

	"github.com/urllint/urllint/analyzer"
)

type settings = map[string]any

func TestSettings(t *testing.T) {
	for _, test := range []struct {
		settings any
		want     analyzer.Config
	}{
		{nil, analyzer.Config{}},
		{
			settings{"strict": true, "apis": []any{settings{"name": "example.com/p.Find", "role": "takes-text", "param": 1}}},
			analyzer.Config{Strict: true, APIs: []analyzer.API{{Name: "example.com/p.Find", Role: analyzer.TakesText, Param: 1}}},
		},
	} {
		test.want.LeaveNolint, test.want.OmitRelated = true, true
		if got, err := New(test.settings); err != nil || !reflect.DeepEqual(got, plugin{test.want}) {
			t.Errorf("%v: got %+v, %v", test.settings, got, err)
		}
	}
}

func TestBadSettings(t *testing.T) {
	for want, bad := range map[string]settings{
		`urllint settings: unknown key "stritc"`: {"stritc": true},
		`urllint settings: unknown rule "nope"`:  {"disable": []any{"nope"}},
		"issues.new-from-rev":                    {"baseline": "baseline.json"},
	} {
		if _, err := New(bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %s", bad, err, want)
		}
	}
}
