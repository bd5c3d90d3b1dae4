// Package house shows nothing of what it does: the test's configuration describes it.
package house

var table map[string]string

func Segment(text string) string { return table[text] }

func Value(text string) string { return table[text] }

func Next() string { return table["next"] }

func Undescribed() string { return table["other"] }

type Code string

type Client struct{}

func (*Client) Param(key, value string) {}

func (*Client) Open(target string) {}
