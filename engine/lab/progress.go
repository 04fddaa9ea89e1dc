package lab

import (
	"fmt"
	"io"
	"os"
	"time"
)

// A progressLine rewrites itself on a terminal. Anywhere else it adds a line
// now and then.
type progressLine struct {
	w        io.Writer
	terminal bool
	shown    time.Time
}

func newProgressLine(w io.Writer) *progressLine {
	line := &progressLine{w: w, shown: time.Now()}
	if file, ok := w.(*os.File); ok {
		info, err := file.Stat()
		line.terminal = err == nil && info.Mode()&os.ModeCharDevice != 0
	}
	return line
}

const progressWidth = 79

func (l *progressLine) show(text string) {
	switch since := time.Since(l.shown); {
	case l.terminal && since > 100*time.Millisecond:
		fmt.Fprintf(l.w, "\r%-*s", progressWidth, text)
	case since > 10*time.Second:
		fmt.Fprintln(l.w, text)
	default:
		return
	}
	l.shown = time.Now()
}

func (l *progressLine) erase() {
	if l.terminal {
		fmt.Fprintf(l.w, "\r%*s\r", progressWidth, "")
	}
}
