package web_test

import (
	"bytes"
	"net"
	"strings"
	"sync"
	"time"
)

// A fault is what a line does to the bytes on it. The zero fault is none.
type fault struct {
	// delay holds up each direction.
	delay time.Duration
	// silent holds everything back, and closes nothing.
	silent bool
	// down cuts every connection, and refuses new ones.
	down bool
	// losesReplies lets a request through, and cuts the line instead of its reply.
	losesReplies bool
	// noSockets is a proxy that knows nothing of WebSockets.
	noSockets bool
}

// A line is a bad connection to a site. Its own site is the way through it.
type line struct {
	*site
	mu    sync.Mutex
	fault fault
	open  []net.Conn
}

func (s *site) line() *line {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		s.t.Fatal(err)
	}
	l := &line{site: &site{t: s.t, url: "http://" + listener.Addr().String()}}
	s.t.Cleanup(func() {
		listener.Close()
		l.set(fault{down: true})
	})
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
			if err != nil {
				near.Close()
				continue
			}
			l.mu.Lock()
			l.open = append(l.open, near, far)
			l.mu.Unlock()
			go l.carry(near, far, false)
			go l.carry(far, near, true)
		}
	}()
	return l
}

func (l *line) set(f fault) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.fault = f; f.down {
		for _, conn := range l.open {
			conn.Close()
		}
		l.open = nil
	}
}

// await returns the line's fault once it is not silent.
func (l *line) await() fault {
	for ; ; time.Sleep(10 * time.Millisecond) {
		l.mu.Lock()
		f := l.fault
		l.mu.Unlock()
		if !f.silent {
			return f
		}
	}
}

func (l *line) carry(from, to net.Conn, replies bool) {
	defer from.Close()
	defer to.Close()
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		f, data := l.await(), buffer[:n]
		if err != nil || f.down || f.losesReplies && replies {
			return
		}
		if f.noSockets && !replies {
			data = bytes.ReplaceAll(data, []byte("Upgrade: websocket\r\n"), nil)
		}
		time.Sleep(f.delay)
		if _, err := to.Write(data); err != nil {
			return
		}
	}
}
