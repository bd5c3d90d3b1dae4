package vet

import "testing"

func TestCacheWorkaroundIsForAffectedVersionsOnly(t *testing.T) {
	for version, want := range map[string]bool{
		"": false, "go1.25.9": false, "go1.26rc1": true, "go1.26.0": true, "go1.26.8": true, "go1.27.3": false, "go1.28.0": false,
	} {
		if got := confusesCache(version); got != want {
			t.Errorf("confusesCache(%q) = %t, want %t", version, got, want)
		}
	}
}
