package lobby

import (
	"log/slog"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/nodetest"
	"example.com/uttt/web/internal/pgtest"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/workers"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// A node is a service whose clock stands still until a test moves it. Nothing sweeps unasked.
type node struct {
	*Service
	t       *testing.T
	elapsed *atomic.Int64
}

var began = time.Now()

func serve(t *testing.T, db *store.Store) node {
	elapsed := new(atomic.Int64)
	db.Now = func() time.Time { return began.Add(time.Duration(elapsed.Load())) }
	// A sweep returns no error, but logs it.
	log := slog.New(slog.NewTextHandler(failing{t}, &slog.HandlerOptions{Level: slog.LevelError}))
	hub := nodetest.Hub(t, db)
	games := play.New(db, hub, workers.NewPool(1), log)
	t.Cleanup(games.Close)
	return node{New(db, hub, games, log), t, elapsed}
}

type failing struct{ t *testing.T }

func (f failing) Write(line []byte) (int, error) {
	f.t.Errorf("logged: %s", line)
	return len(line), nil
}

func onSQLite(t *testing.T, dir string) node { return serve(t, nodetest.SQLite(t, dir)) }

func onPostgres(t *testing.T, url string) node { return serve(t, nodetest.Postgres(t, url)) }

func alone(t *testing.T) node { return onSQLite(t, t.TempDir()) }

func onEachDatabase(t *testing.T, test func(*testing.T, node)) {
	nodetest.EachDatabase(t, func(t *testing.T, db *store.Store) { test(t, serve(t, db)) })
}

func (n node) check(err error) {
	n.t.Helper()
	if err != nil {
		n.t.Fatal(err)
	}
}

// pass moves the clock on, and sweeps.
func (n node) pass(d time.Duration) {
	n.elapsed.Add(int64(d))
	n.sweep(n.t.Context())
}

// guest returns one who is online.
func (n node) guest(player string) game.Seat {
	n.hub.Arrive(live.Online, player)
	return game.Seat{Player: player}
}

// absent returns an account that is not online.
func (n node) absent(username string) game.Seat {
	seat := game.Seat{Player: store.AccountPrefix + username, Name: username, Account: true}
	n.check(n.store.AddAccount(n.t.Context(), store.Account{Player: seat.Player, Username: username}))
	return seat
}

func (n node) member(username string) game.Seat {
	seat := n.absent(username)
	n.guest(seat.Player)
	return seat
}

func wish(seat game.Seat, clock string) Wish {
	c, _ := game.ParseClock(clock)
	return Wish{Seat: seat, Variant: variant.Default(), Clock: c}
}

func rated(w Wish) Wish {
	w.Rated = true
	return w
}

func (n node) must(seek store.Seek, err error) store.Seek {
	n.t.Helper()
	n.check(err)
	return seek
}

func (n node) seek(w Wish) store.Seek {
	n.t.Helper()
	return n.must(n.Seek(n.t.Context(), w))
}

func (n node) challenge(w Wish, invited game.Seat) store.Seek {
	n.t.Helper()
	return n.must(n.Challenge(n.t.Context(), w, invited.Name))
}

// ended fails unless each seek stands so now, and returns the last.
func (n node) ended(how store.SeekEnding, seeks ...store.Seek) (now store.Seek) {
	n.t.Helper()
	for _, seek := range seeks {
		if now = n.must(n.store.Seek(n.t.Context(), seek.ID)); now.Ending != how {
			n.t.Fatalf("%s's seek has the ending %q, want %q", seek.Owner.Player, now.Ending, how)
		}
	}
	return now
}

func (n node) refused(code string) func(store.Seek, error) {
	return func(_ store.Seek, err error) {
		n.t.Helper()
		if refusal.Code(err) != code {
			n.t.Fatalf("got %v, want the refusal %s", err, code)
		}
	}
}

func (n node) games(seat game.Seat) []store.Game {
	n.t.Helper()
	games, err := n.store.RemoteGames(n.t.Context(), seat.Player, play.MostRemoteGames)
	n.check(err)
	return games
}

func (n node) act(id string, seat game.Seat, action play.Action) {
	n.t.Helper()
	g, err := n.store.Load(n.t.Context(), id)
	n.check(err)
	_, err = n.play.Act(n.t.Context(), play.Request{ID: id, Player: seat.Player, Version: strconv.Itoa(g.Version)}, action)
	n.check(err)
}

func (n node) listed(seat game.Seat, want ...store.Seek) {
	n.t.Helper()
	hall, err := n.Hall(n.t.Context(), seat.Player)
	n.check(err)
	if !slices.EqualFunc(hall.Seeks, want, func(a, b store.Seek) bool { return a.ID == b.ID }) {
		n.t.Fatalf("%s is shown %d seeks, and not the %d wanted", seat.Player, len(hall.Seeks), len(want))
	}
}
