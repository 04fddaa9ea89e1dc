package lobby

import (
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/nodetest"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/room"
	"example.com/uttt/web/internal/store"
)

// offerRematch has two players finish a game and the first ask for another. It returns the finished one.
func (n node) offerRematch(first, second game.Seat) string {
	n.t.Helper()
	old := n.must(n.Accept(n.t.Context(), n.seek(wish(first, "3+2")).ID, second)).Game
	n.act(old, first, (*game.Game).Resign)
	_, err := n.play.Rematch(n.t.Context(), old, first.Player, nil)
	n.check(err)
	return old
}

// A class is a room with some members.
type class struct {
	node
	rooms *room.Service
	room  room.Room
}

var teacher = room.Visitor{Player: "teacher"}

func (n node) class(rooms *room.Service, members ...game.Seat) class {
	n.t.Helper()
	ctx := n.t.Context()
	code, err := rooms.Create(ctx, teacher, room.Spec{Settings: room.Settings{Name: "7B"}})
	n.check(err)
	r, err := rooms.Look(ctx, code)
	n.check(err)
	for _, seat := range members {
		n.check(rooms.Join(ctx, &r, room.Visitor{Player: seat.Player}, room.Joining{Name: strings.TrimPrefix(seat.Player, store.AccountPrefix)}))
	}
	return class{n, rooms, r}
}

func (c class) start(format string) error {
	plan, err := room.ReadPlan(url.Values{"format": {format}, "clock": {"3+2"}}.Get)
	if err != nil {
		return err
	}
	return c.rooms.Start(c.t.Context(), c.room.ID, teacher, plan)
}

func (n node) rooms() *room.Service { return room.New(n.store, n.hub, n.play, nil, n.log) }

func (n node) underWay(seat game.Seat) []store.Game {
	return slices.DeleteFunc(n.games(seat), func(g store.Game) bool { return !play.UnderWay(&g) })
}

func (n node) wantAt(source game.Source, seats ...game.Seat) {
	n.t.Helper()
	for _, seat := range seats {
		if games := n.underWay(seat); len(games) != 1 || games[0].Terms.Source != source {
			n.t.Fatalf("%s is at %d games, and not just at one from the %s", seat.Player, len(games), source)
		}
	}
}

func TestARematchWaitsUntilBothAreFree(t *testing.T) {
	for busy, code := range map[string]string{"ann": "offer-closed", "bob": "already-playing"} {
		n, ctx := alone(t), t.Context()
		ann, bob, cat := n.guest("ann"), n.guest("bob"), n.guest("cat")
		old := n.must(n.Accept(ctx, n.seek(wish(ann, "3+2")).ID, bob)).Game
		n.act(old, ann, (*game.Game).Resign)
		seek := n.seek(wish(game.Seat{Player: busy}, "1+0"))
		offered, err := n.play.Rematch(ctx, old, ann.Player, nil)
		n.check(err)
		other := n.must(n.Accept(ctx, seek.ID, cat)).Game

		_, byButton := n.play.AnswerRematch(ctx, old, bob.Player, true)
		_, byActing := n.play.Act(ctx, play.Request{ID: offered.ID, Player: bob.Player, Version: "0"}, (*game.Game).ProposeDraw)
		if refusal.Code(byButton) != code || refusal.Code(byActing) != code {
			t.Fatalf("with %s busy, accepting gave %v, and acting %v", busy, byButton, byActing)
		}
		n.act(other, cat, (*game.Game).Abort)
		_, err = n.play.AnswerRematch(ctx, old, bob.Player, true)
		n.check(err)
		n.wantAt(game.FromLobby, ann, bob)
	}
}

func TestARoundEndsSeeksAndLeavesOutWhoeverIsPlaying(t *testing.T) {
	for _, format := range []string{"swiss", "round-robin", "arena"} {
		n := alone(t)
		ann, bob, cat, dan := n.guest("ann"), n.guest("bob"), n.guest("cat"), n.guest("dan")
		n.must(n.Accept(t.Context(), n.seek(wish(ann, "1+0")).ID, dan))
		live, slow := n.seek(wish(bob, "5+3")), n.seek(wish(cat, "3d"))
		n.check(n.class(n.rooms(), ann, bob, cat).start(format))
		n.wantAt(game.FromLobby, ann)
		n.wantAt(game.FromRoom, bob, cat)
		n.ended(store.SeekBusy, live)
		n.ended(store.SeekOpen, slow)
	}
}

func TestARoundThatLacksPlayersBeginsOnceTheyAreFree(t *testing.T) {
	n := alone(t)
	ann, bob, cat := n.guest("ann"), n.guest("bob"), n.guest("cat")
	other := n.must(n.Accept(t.Context(), n.seek(wish(ann, "1+0")).ID, cat)).Game
	c := n.class(n.rooms(), ann, bob)
	n.check(c.start("swiss"))
	n.wantAt(game.FromLobby, ann)
	n.act(other, ann, (*game.Game).Abort)
	n.elapsed.Add(int64(5 * time.Second))
	running(t, c.rooms.Run, func() { nodetest.Eventually(t, "the round begins", func() bool { return len(n.games(bob)) == 1 }) })
	n.wantAt(game.FromRoom, ann, bob)
}

// Ann accepts a rematch, is paired in a room and has her seek taken, all at once.
func TestARematchARoundAndASeekRaceForOnePlayer(t *testing.T) {
	nodes, seats := twoNodes(t, 4)
	ctx, n, rooms := t.Context(), nodes[0], [2]*room.Service{nodes[0].rooms(), nodes[1].rooms()}
	ann, bob, cat, dan := seats[0], seats[1], seats[2], seats[3]
	for round := range 12 {
		old, c := n.offerRematch(bob, ann), n.class(rooms[round%2], ann, cat)
		seek := n.seek(wish(ann, "5+3"))
		racers := []func() error{
			func() error { return c.start("swiss") },
			func() error { _, err := nodes[round/2%2].play.AnswerRematch(ctx, old, ann.Player, true); return err },
			func() error { _, err := nodes[1-round%2].Accept(ctx, seek.ID, dan); return err },
		}
		var racing sync.WaitGroup
		for _, race := range slices.Delete(racers, round%4, min(round%4+1, 3)) { // each two of them, or all
			racing.Go(func() {
				if err := race(); err != nil && refusal.Code(err) == "" {
					t.Error(err)
				}
			})
		}
		racing.Wait()
		if games := n.underWay(ann); len(games) != 1 {
			t.Fatalf("in round %d, Ann is at %d games", round, len(games))
		}
		n.check(c.rooms.Delete(ctx, c.room.ID, teacher))
		for _, g := range n.games(ann) {
			n.act(g.ID, ann, (*game.Game).Abort)
		}
	}
}
