package zones

import "time"

const events = "https://example.com/events?since="

func now() time.Time { return time.Now().UTC() }

func since(t time.Time) string { return events + t.Format(time.RFC3339) }

func Today() string { return since(now().Truncate(24 * time.Hour)) }

func Converted(t time.Time) string { return events + t.In(time.UTC).Format(time.RFC3339) }

func NewYear(year int) string {
	return events + time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC).Format(time.RFC3339)
}

type poller struct{ last time.Time }

func (p *poller) Next() string {
	link := events + p.last.Format(time.RFC3339)
	p.last = now()
	return link
}

func Local(t time.Time) string {
	return events + t.In(time.Local).Format(time.RFC3339) // want `unescaped-query`
}
