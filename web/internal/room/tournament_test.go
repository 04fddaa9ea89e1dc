package room

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

func TestRoundsRunByThemselvesUnlessPaused(t *testing.T) {
	m := meet(t, 4)
	m.start("rounds=3&auto=1")
	m.join(5)
	m.finishGames()
	m.pass(interval - time.Second)
	m.want(store.Running, 1, 0)
	m.pass(time.Second)
	m.want(store.Running, 2, 2)
	if m.room().GameOf(pupil(5).Player) == "" {
		t.Error("the latecomer has no game")
	}

	m.do(m.Pause(t.Context(), m.id, host, true))
	m.finishGames()
	m.pass(time.Hour)
	m.want(store.Running, 2, 0)
	m.do(m.SetOwnState(t.Context(), m.id, pupil(1).Player, "left"))
	m.do(m.SetOwnState(t.Context(), m.id, pupil(2).Player, "resting"))
	m.do(m.Pause(t.Context(), m.id, host, false))
	m.pass(interval)
	m.want(store.Running, 3, 1)
	m.finishGames()
	m.pass(0)
	m.want(store.Over, 3, 0)
	if due := must(m.store.DueRooms(t.Context()))(t); len(due) > 0 || len(m.room().Standings()) != 5 {
		t.Errorf("%v are due, and the table is %v", due, m.room().Standings())
	}
}

func TestARoundRobinEndsWhenAllHaveMet(t *testing.T) {
	m := meet(t, 3)
	m.start("format=round-robin&auto=1")
	m.join(4)
	for range 5 {
		m.finishGames()
		m.pass(interval)
	}
	r := m.room()
	for _, line := range r.Standings() {
		if r.UnderWay() || line.Won+line.Lost != 3 || line.Points != float64(line.Won) {
			t.Fatalf("it is %s with %+v", r.Tournament.Stage, r.Standings())
		}
	}
}

func TestNoShowsLoseAndSitOut(t *testing.T) {
	m := meet(t, 8)
	m.start("variant=classic")
	bouts := m.room().Tournament.Bouts
	arrive := func(b store.Bout, side engine.Side) { m.hub.Arrive(b.Game, pupil(int(b.Board[side])).Player) }
	arrive(bouts[0], engine.Second)
	m.do(m.act(int(bouts[1].Board[engine.First]), play.Move("5")))
	arrive(bouts[3], engine.First) // who only thinks for long
	m.pass(noShow - time.Second)
	m.want(store.Running, 1, 4)

	m.started = m.store.Now() // as after a restart, when pages have yet to reconnect
	m.pass(recheck - time.Second)
	m.want(store.Running, 1, 4)
	m.pass(recheck)
	m.want(store.Running, 1, 1)
	r := m.room()
	for i, want := range []string{"0-1 resting in", "1-0 in resting", "* resting resting", "* in in"} {
		b := r.Tournament.Bouts[i]
		if got := fmt.Sprint(b.Result, " ", r.Member(b.Board[0]).State, " ", r.Member(b.Board[1]).State); got != want {
			t.Errorf("bout %d is %q, want %q", i, got, want)
		}
	}
}

func TestAGameThatNoLongerExistsHoldsUpNothing(t *testing.T) {
	m := meet(t, 2)
	m.start("rounds=1")
	m.do(m.store.Delete(t.Context(), must(m.store.Load(t.Context(), m.room().GameOf(pupil(1).Player)))(t)))
	m.pass(noShow)
	m.want(store.Over, 1, 0)
}

func TestAnArena(t *testing.T) {
	m := meet(t, 4)
	m.start("format=arena&minutes=10&clock=10%2B0&starts=2026-09-07T10:30&zone=%2B01:00")
	m.pass(30*time.Minute - time.Second)
	m.want(store.Running, 0, 0)
	m.pass(time.Second)
	m.want(store.Running, 1, 2)

	first := m.room().Tournament.Bouts[0]
	m.do(m.resign(first))
	m.pass(breather)
	m.want(store.Running, 1, 1) // the two wait for someone else
	m.pass(rematchWait - breather)
	if again := m.room().Tournament.Playing()[1]; again.Board[0] != first.Board[1] || again.Board[1] != first.Board[0] {
		t.Errorf("%v is followed by %v", first.Board, again.Board)
	}
	m.finishGames()
	m.pass(breather)
	m.want(store.Running, 1, 2)

	m.finishGames()
	m.do(m.Pause(t.Context(), m.id, host, true))
	left := m.room().TimeLeft()
	m.pass(time.Hour)
	m.want(store.Running, 1, 0)
	m.do(m.Pause(t.Context(), m.id, host, false))
	if m.want(store.Running, 1, 2); m.room().TimeLeft() != left {
		t.Errorf("%v is left after the pause, want %v", m.room().TimeLeft(), left)
	}
	m.pass(left)
	m.want(store.Running, 1, 2) // games that began in time still count
	for _, b := range m.room().Tournament.Playing() {
		m.do(m.Settle(t.Context(), m.room(), host, b.Game, "draw"))
	}
	m.want(store.Over, 1, 0)
}

func TestNextWeek(t *testing.T) {
	m := meet(t, 4)
	ctx, newDevice := t.Context(), Visitor{Player: "wiped"}
	m.refuses(m.Join(ctx, m.room(), newDevice, Joining{Name: "pupil 3", Returning: true}), "nickname-taken")
	m.do(m.SetOwnState(ctx, m.id, pupil(2).Player, "resting"))
	m.do(m.IssuePass(ctx, m.id, host, 4))
	pass := m.room().Members[3].Pass.Code
	m.pass(7 * 24 * time.Hour)
	m.wantField("[]")
	m.refuses(m.UsePass(ctx, m.id, newDevice, pass), "wrong-pass")
	for _, number := range []int{1, 2} {
		m.do(m.Attend(ctx, m.room(), pupil(number).Player))
	}
	m.refuses(m.Join(ctx, m.room(), newDevice, Joining{Name: "pupil 3"}), WasHere)
	m.do(m.Join(ctx, m.room(), newDevice, Joining{Name: "pupil 3", Returning: true}))
	m.wantField("[1 2 3]")

	m.start("clock=3d")
	m.pass(24 * time.Hour)
	m.wantField("[1 2 3]")
	m.do(m.clearAway(ctx))
	m.want(store.Running, 1, 1)
	m.passed.Add(int64(disuse))
	m.do(m.clearAway(ctx))
	if _, err := m.Look(ctx, m.code); !errors.Is(err, store.ErrNoRoom) {
		t.Errorf("an abandoned room gives %v", err)
	}
}

func TestBotsJoinOnlyWhereTheyAreLetIn(t *testing.T) {
	m, bot := meet(t, 1), Visitor{Player: "u-ada", Username: "Ada[bot]"}
	m.refuses(m.Join(t.Context(), m.room(), bot, Joining{}), "no-bots-here")
	m.do(m.Configure(t.Context(), m.id, host, Settings{Name: "7B", Bots: true, MadeNames: true}))
	m.do(m.Join(t.Context(), m.room(), bot, Joining{Name: "Human"}))
	if name := m.room().Members[1].Name; name != bot.Username {
		t.Errorf("the bot is called %q", name)
	}
	m.pass(24 * time.Hour)
	m.wantField("[2]")
	m.do(m.Configure(t.Context(), m.id, host, Settings{Name: "7B"}))
	m.wantField("[]")
}
