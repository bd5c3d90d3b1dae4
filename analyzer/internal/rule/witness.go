package rule

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

// A step is one thing that happens to text on its way.
type step func(string) string

func decodeForm(text string) string    { return codec.DecodeLenient(text, codec.Form) }
func decodePercent(text string) string { return codec.DecodeLenient(text, codec.Percent) }

// readValue is what a server reads for k in "?k=text".
func readValue(text string) string {
	query, _, _ := strings.Cut("k="+text, "#")
	return codec.ParseForm(query)[0].Value
}

// readPath is what a server reads of "/text".
func readPath(text string) string {
	if end := strings.IndexAny(text, "?#"); end >= 0 {
		text = text[:end]
	}
	return decodePercent(text)
}

// encoderOf returns the step that made an encoded hole.
func encoderOf(h *shape.Hole) step {
	switch {
	case h.Coding == shape.QueryEscaped || h.Kind == shape.KindQuery:
		return codec.GoQuery.Encode
	case h.Coding == shape.HalfEscaped && strings.HasSuffix(h.From, `"+"`):
		return codec.GoQuery.Encode
	case h.Coding == shape.Escaped:
		return codec.RFC3986.Encode
	}
	return codec.GoSegment.Encode
}

// witness describes the first sample that the steps change, or returns "".
func witness(samples []string, steps ...step) string {
	for _, sample := range samples {
		text := sample
		for _, next := range steps {
			text = next(text)
		}
		if text != sample {
			return fmt.Sprintf("%q arrives as %q", sample, text)
		}
	}
	return ""
}

// samplesOf returns texts that a hole can hold: its own sample, or "a?b" for each risky byte.
func samplesOf(h *shape.Hole, risky string) []string {
	if h.Sample != "" && h.Bytes.With(h.Sample) == h.Bytes {
		return []string{h.Sample}
	}
	var samples []string
	for _, c := range []byte(risky) {
		if h.Bytes.Has(c) {
			samples = append(samples, "a"+string(c)+"b")
		}
	}
	return samples
}

// likelySamples returns the texts that a value of this name could well be and can hold, and then its other samples.
func likelySamples(name string, h *shape.Hole, risky string) []string {
	var likely []string
	for _, sample := range evidence.Samples(name) {
		if h.Sample == "" && h.Bytes.With(sample) == h.Bytes {
			likely = append(likely, sample)
		}
	}
	return append(likely, samplesOf(h, risky)...)
}

// inputsOf returns texts that an escaper can have been given.
func (c *checker) inputsOf(h *shape.Hole, risky string) []string {
	if h.Inner == nil {
		return samplesOf(&shape.Hole{Traits: shape.Traits{Bytes: shape.AnyByte}}, risky)
	}
	var samples []string
	for _, choice := range c.engine.Expand(h.Inner).Choices() {
		if text, ok := choice.Constant(); ok {
			samples = append(samples, text)
		} else if inner := choice.Sole(); inner != nil {
			samples = append(samples, likelySamples(c.inputName(h), inner, risky)...)
		} else {
			samples = append(samples, samplesOf(&shape.Hole{Traits: shape.Traits{Bytes: choice.Bytes()}}, risky)...)
		}
	}
	return samples
}

// samplesAmong returns those of the samples that a hole can hold.
func samplesAmong(h *shape.Hole, samples ...string) []string {
	return slices.DeleteFunc(samples, func(sample string) bool { return h.Bytes.With(sample) != h.Bytes })
}
