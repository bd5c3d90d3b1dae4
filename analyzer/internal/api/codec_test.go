package api

import (
	"testing"

	"github.com/urllint/urllint/codec"
)

func TestCodecRowsHoldEveryByteThatASetWrites(t *testing.T) {
	for name, set := range map[string]*codec.Set{
		"RFC3986": codec.RFC3986, "Component": codec.Component, "RFC3986QueryValue": codec.RFC3986QueryValue,
		"GoQuery": codec.GoQuery, "FormValue": codec.FormValue, "GoSegment": codec.GoSegment,
		"RFC3986Segment": codec.RFC3986Segment, "GoPath": codec.GoPath, "RFC3986Path": codec.RFC3986Path,
	} {
		for c := range 256 {
			for _, b := range []byte(set.Encode(string([]byte{byte(c)}))) {
				if !builtIn(CodecPath)[name].Gives.Bytes.Has(b) {
					t.Errorf("%s writes %q, which its row does not hold", name, b)
				}
			}
		}
	}
	if codec.Form != FormMode {
		t.Errorf("codec.Form is %d, not %d", codec.Form, FormMode)
	}
}
