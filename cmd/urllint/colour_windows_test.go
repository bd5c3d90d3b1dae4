package main

import (
	"os"
	"testing"
)

func TestOnlyAConsoleGetsColour(t *testing.T) {
	file, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	if enableColour(file) {
		t.Error("escape sequences would be written to a device that shows them as text")
	}
}
