package room

import (
	"fmt"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/nodetest"
	"example.com/uttt/web/internal/pgtest"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/workers"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

var host = Visitor{Player: "host"}

func pupil(number int) Visitor { return Visitor{Player: fmt.Sprint("pupil-", number)} }

// A meeting is a room on a node whose time passes only when it is told to.
type meeting struct {
	*Service
	t        *testing.T
	id, code string
	passed   *atomic.Int64
}

func (m meeting) on(db *store.Store) meeting {
	db.Now = func() time.Time {
		return time.Date(2026, 9, 7, 9, 0, 0, 0, time.UTC).Add(time.Duration(m.passed.Load()))
	}
	hub, log := nodetest.Hub(m.t, db), nodetest.Log(m.t)
	games := play.New(db, hub, workers.NewPool(1), log)
	m.t.Cleanup(games.Close)
	m.Service = New(db, hub, games, nil, log)
	return m
}

func meetOn(t *testing.T, db *store.Store, pupils int) meeting {
	m := meeting{t: t, passed: new(atomic.Int64)}.on(db)
	m.code = must(m.Create(t.Context(), host, Spec{Settings: Settings{Name: "7B"}}))(t)
	m.id = m.room().ID
	for number := 1; number <= pupils; number++ {
		m.join(number)
	}
	return m
}

func meet(t *testing.T, pupils int) meeting {
	return meetOn(t, nodetest.SQLite(t, t.TempDir()), pupils)
}

func (m meeting) do(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m meeting) refuses(err error, code string) {
	m.t.Helper()
	if refusal.Code(err) != code {
		m.t.Fatalf("got %v, want %s", err, code)
	}
}

func (m meeting) room() *Room {
	m.t.Helper()
	return new(must(m.Look(m.t.Context(), m.code))(m.t))
}

func (m meeting) join(number int) {
	m.t.Helper()
	m.do(m.Join(m.t.Context(), m.room(), pupil(number), Joining{Name: fmt.Sprint("Pupil ", number)}))
}

func (m meeting) start(query string) {
	m.t.Helper()
	m.do(m.Start(m.t.Context(), m.id, host, must(ReadPlan(must(url.ParseQuery(query))(m.t).Get))(m.t)))
}

// pass tends what is due now, lets time pass, and tends what has fallen due.
func (m meeting) pass(d time.Duration) {
	m.t.Helper()
	m.do(m.sweep(m.t.Context()))
	m.passed.Add(int64(d))
	m.do(m.sweep(m.t.Context()))
}

func (m meeting) act(number int, action play.Action) error {
	r, err := m.Look(m.t.Context(), m.code)
	if err != nil {
		return err
	}
	g, err := m.play.Look(m.t.Context(), r.GameOf(pupil(number).Player))
	if err == nil {
		_, err = m.play.Act(m.t.Context(), play.Request{ID: g.ID, Player: pupil(number).Player, Version: fmt.Sprint(g.Version)}, action)
	}
	return err
}

func (m meeting) resign(b store.Bout) error { return m.act(int(b.Board[1]), (*game.Game).Resign) }

func (m meeting) finishGames() {
	m.t.Helper()
	for _, b := range m.room().Tournament.Playing() {
		m.do(m.resign(b))
	}
}

// want checks the tournament's stage, its round and how many games are being played.
func (m meeting) want(stage store.Stage, round, playing int) {
	m.t.Helper()
	if t := m.room().Tournament; t.Stage != stage || t.Round != round || len(t.Playing()) != playing {
		m.t.Fatalf("it is %s in round %d with %d games, want %s in %d with %d", t.Stage, t.Round, len(t.Playing()), stage, round, playing)
	}
}

func (m meeting) wantField(field string) {
	m.t.Helper()
	if got := fmt.Sprint(m.room().Field()); got != field {
		m.t.Fatalf("the field is %s, want %s", got, field)
	}
}
