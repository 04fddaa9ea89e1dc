package site

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/prometheus/client_golang/prometheus"

	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/limit"
	"example.com/uttt/web/internal/nodetest"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/workers"
)

// These tests see what a client cannot: the searches run, and a write that is stuck.
// Package web tests the pages through the real server.

type door struct {
	http.Handler
	pool   *workers.Pool
	cookie string
}

func newDoor(t *testing.T) *door {
	db, log, pool, router := nodetest.SQLite(t, t.TempDir()), nodetest.Log(t), workers.NewPool(1), chi.NewRouter()
	s := &Site{
		Languages: identity.NewLanguages(nil, ""),
		Play:      play.New(db, nodetest.Hub(t, db), pool, log), Cookies: identity.NewCookies([]byte("key"), nil), Gate: limit.NewGate(1),
		Log: log, OpenStreams: prometheus.NewGauge(prometheus.GaugeOpts{}),
	}
	t.Cleanup(s.Play.Close)
	s.Route(router)
	return &door{Handler: router, pool: pool}
}

func (d *door) post(path, form string) *httptest.ResponseRecorder {
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, path, strings.NewReader(form))
	r.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Cookie": {d.cookie}}
	d.ServeHTTP(w, r)
	if cookie, _, set := strings.Cut(w.Header().Get("Set-Cookie"), ";"); set {
		d.cookie = cookie
	}
	return w
}

func TestARefusalRunsNoSearch(t *testing.T) {
	d := newDoor(t)
	for form, boards := range map[string]int{"level=hard&side=o&%zz": 0, "level=hard&side=o&move=5-5": 0, "level=hard&side=o&moves=1-9&move=5-5": 1} {
		w := d.post("/games", form)
		if shown := strings.Count(w.Body.String(), `id="board"`); w.Code != http.StatusUnprocessableEntity || shown != boards {
			t.Errorf("%s got %d, with %d boards", form, w.Code, shown)
		}
	}
	for _, work := range d.pool.Work() {
		if work.Searches > 0 {
			t.Errorf("%d searches ran for %v", work.Searches, work.Priority)
		}
	}
}

// A pipe is a connection that takes an event only when it is read.
type pipe struct {
	*httptest.ResponseRecorder
	ctx    context.Context
	events chan string
}

func (p pipe) SetWriteDeadline(time.Time) error { return nil }

func (p pipe) Write(event []byte) (int, error) {
	select {
	case p.events <- string(event):
		return len(event), nil
	case <-p.ctx.Done():
		return 0, p.ctx.Err()
	}
}

func (d *door) watch(t *testing.T, game string) (until func(plies int) (events int)) {
	p := pipe{httptest.NewRecorder(), t.Context(), make(chan string)}
	var watching sync.WaitGroup
	watching.Go(func() {
		d.ServeHTTP(p, httptest.NewRequestWithContext(t.Context(), http.MethodGet, game+"/events", nil))
	})
	t.Cleanup(watching.Wait)
	return func(plies int) (events int) {
		for events = 1; !strings.Contains(<-p.events, `data-ply="`+strconv.Itoa(plies)+`"`); {
			events++
		}
		return events
	}
}

func TestAWatcherWhoNeverReadsHoldsUpNobody(t *testing.T) {
	// Not t.Fatal, whose clean-up would be held up too.
	defer time.AfterFunc(time.Minute, func() { panic("the game is held up") }).Stop()
	d := newDoor(t)
	game := d.post("/games", "variant=gomoku&opponent=friend").Header().Get("Location")
	stuck, reading := d.watch(t, game), d.watch(t, game)
	stuck(0)
	const moves = 8
	for ply := range moves {
		if code := d.post(game+"/move", "move=a"+strconv.Itoa(ply+1)+"&version="+strconv.Itoa(ply)).Code; code != http.StatusSeeOther {
			t.Fatalf("move %d got %d", ply+1, code)
		}
		reading(ply + 1)
	}
	if events := stuck(moves); events > 2 {
		t.Errorf("%d events were kept for the watcher: want the one in hand, and the newest", events)
	}
}
