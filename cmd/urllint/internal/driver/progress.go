package driver

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// A ProgressLine shows how far a run has come, once it has taken a second.
type ProgressLine struct {
	mu          sync.Mutex
	out         io.Writer // nil when nothing is to be shown
	timer       *time.Timer
	done, total int
	width       int // of the text on show
}

// StartProgress returns a line that is drawn on f only if that is a terminal.
func StartProgress(f *os.File) *ProgressLine {
	if !term.IsTerminal(int(f.Fd())) || os.Getenv("TERM") == "dumb" {
		return new(ProgressLine)
	}
	return startProgress(f)
}

func startProgress(out io.Writer) *ProgressLine {
	p := &ProgressLine{out: out}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer = time.AfterFunc(time.Second, p.draw)
	return p
}

// Update is for Options.Progress.
func (p *ProgressLine) Update(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done, p.total = max(p.done, done), total
}

// Stop erases the line. Call it before printing anything else.
func (p *ProgressLine) Stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.out != nil && p.width > 0 {
		_, _ = fmt.Fprintf(p.out, "\r%s\r", strings.Repeat(" ", p.width))
	}
	p.out = nil
}

func (p *ProgressLine) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.out == nil {
		return
	}
	text := "listing packages"
	if p.total > 0 {
		text = fmt.Sprintf("analysed %d of %d packages", p.done, p.total)
	}
	p.width = max(p.width, len(text))
	_, _ = fmt.Fprintf(p.out, "\r%-*s", p.width, text)
	p.timer.Reset(100 * time.Millisecond)
}
