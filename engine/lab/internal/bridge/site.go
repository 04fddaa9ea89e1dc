package bridge

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

// The site's side of things, as docs/api.md describes it.

type player struct {
	Name string
	Bot  bool
}

type terms struct {
	Variant, Speed string
	Rated          bool
}

type game struct {
	terms
	ID, Position        string
	Version, Revision   int
	Moves, Legal        []string
	Over                bool
	Result, Termination string
	You, Turn           string
	YourTurn            bool `json:"your_turn"`
	Players             map[string]player
	Clock               *struct {
		X         int64  `json:"x_ms"`
		O         int64  `json:"o_ms"`
		Increment int64  `json:"increment_ms"`
		FirstMove *int64 `json:"first_move_ms"`
	}
	Offer *struct{ Kind, By string }
	// heard is when this state arrived.
	heard time.Time
}

// live reports whether the game is played at one sitting, against the clock.
func (t terms) live() bool { return t.Speed != untimed && t.Speed != "daily" }

const untimed = "untimed"

type challenge struct {
	terms
	ID, Status, Game string
	From             player
	Yours            bool
}

type event struct {
	Type      string
	Game      *game
	Challenge *challenge
}

// A problem is the site's refusal.
type problem struct {
	Status       int
	Code, Detail string
}

func (p *problem) Error() string { return p.Detail }

// refused returns the refusal in an error, unless the same request may succeed later.
func refused(err error) (p *problem, final bool) {
	p, found := errors.AsType[*problem](err)
	return p, found && p.Status < http.StatusTooManyRequests
}

type site struct{ url, token string }

const (
	// requestTimeout is short, since a repeat is safe and the clock runs.
	requestTimeout = 5 * time.Second
	retryPause     = 250 * time.Millisecond
	// silence is how long the stream may go without even a ping.
	silence = 15 * time.Second
)

func (s site) send(ctx context.Context, method, path, key string, body []byte) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.url+"/api/v1"+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + s.token}, "Content-Type": {"application/json"}, "Idempotency-Key": {key}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response.Body, nil
	}
	defer response.Body.Close()
	p := &problem{Status: response.StatusCode, Detail: s.url + " answered " + response.Status}
	_ = json.NewDecoder(response.Body).Decode(p) // A proxy's page is no JSON, and leaves it so.
	return nil, p
}

// try makes a request once. body and answer may be nil.
func (s site) try(ctx context.Context, method, path, key string, body map[string]any, answer any) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	var encoded []byte
	if body != nil {
		encoded, _ = json.Marshal(body) // It holds only texts, numbers and truths.
	}
	response, err := s.send(ctx, method, path, key, encoded)
	if err != nil {
		return err
	}
	defer response.Close()
	if answer == nil {
		answer = new(struct{})
	}
	return json.NewDecoder(response).Decode(answer)
}

// call repeats a request until it is answered or refused for good. Its key keeps it from acting twice.
func (s site) call(ctx context.Context, method, path string, body map[string]any, answer any) error {
	for key := rand.Text(); ; pause(ctx, retryPause) {
		err := s.try(ctx, method, path, key, body, answer)
		if _, final := refused(err); err == nil || final || ctx.Err() != nil {
			return err
		}
	}
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

// listen passes on the account's events until the stream fails.
func (s site) listen(ctx context.Context, events chan<- event) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(silence, func() { cancel(fmt.Errorf("nothing was heard for %v", silence)) })
	defer watchdog.Stop()
	stream, err := s.send(ctx, http.MethodGet, "/events", "", nil)
	if err != nil {
		return err
	}
	defer stream.Close()
	for lines := json.NewDecoder(stream); ; watchdog.Reset(silence) {
		var e event
		if err := lines.Decode(&e); err != nil {
			return err
		}
		if e.Game != nil {
			e.Game.heard = time.Now()
		}
		select {
		case events <- e:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
