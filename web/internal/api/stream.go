package api

import (
	"encoding/json"
	"net/http"
	"time"
)

// Lines is the type of a stream: a JSON object on each line.
const Lines = "application/x-ndjson"

const (
	// heartbeat lets a bot see a dead connection while it still has time on its clock.
	heartbeat = 5 * time.Second
	// sendTimeout is how long a caller has to take a line before it is dropped.
	sendTimeout = 10 * time.Second
)

// A stream is an answer that is sent a line at a time.
type stream[Line any] struct {
	*call
	begun bool
}

// runStream counts a stream among the live connections, in place of the requests in hand.
func (d *Door) runStream(c *call, run func() error) error {
	closed, err := d.Limits.Stream(c.request, c.asker())
	if err != nil {
		return err
	}
	defer closed()
	d.OpenStreams.Add(+1)
	defer d.OpenStreams.Add(-1)
	if c.request.Method == http.MethodHead {
		return nil
	}
	return run()
}

func (s *stream[Line]) begin() {
	if !s.begun {
		s.begun = true
		s.leaveGate()
		s.response.Header().Set("Content-Type", Lines)
		s.response.Header().Set("X-Accel-Buffering", "no") // for nginx
	}
}

func (s *stream[Line]) send(lines ...Line) error {
	s.begin()
	control := http.NewResponseController(s.response)
	if err := control.SetWriteDeadline(time.Now().Add(sendTimeout)); err != nil {
		return err
	}
	for _, line := range lines {
		if err := json.NewEncoder(s.response).Encode(line); err != nil {
			return err
		}
	}
	if err := control.Flush(); err != nil {
		return err
	}
	return control.SetWriteDeadline(time.Time{})
}

// breakOff keeps the answer's end from being written, so that a part is not taken for the whole.
func (s *stream[Line]) breakOff() {
	_ = http.NewResponseController(s.response).SetWriteDeadline(time.Unix(0, 0)) // it fails if the connection has gone already
}
