package lobby

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/nodetest"
	"example.com/uttt/web/internal/pgtest"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// running has a service's loop run for as long as meanwhile does.
func running(t *testing.T, loop func(context.Context), meanwhile func()) {
	ctx, stop := context.WithCancel(t.Context())
	var looping sync.WaitGroup
	defer looping.Wait()
	defer stop()
	looping.Go(func() { loop(ctx) })
	meanwhile()
}

// twoNodes returns nodes on one database, and players spread over both whom both know to be online.
func twoNodes(t *testing.T, players int) (nodes [2]node, seats []game.Seat) {
	url := pgtest.Database(t)
	nodes = [2]node{onPostgres(t, url), onPostgres(t, url)}
	for i := range players {
		seats = append(seats, nodes[i%2].member(fmt.Sprintf("Player%c", 'a'+i)))
	}
	nodetest.Eventually(t, "both nodes count everyone", func() bool {
		return nodes[0].hub.Others(live.Online, "") == players && nodes[1].hub.Others(live.Online, "") == players
	})
	return nodes, seats
}

// Everyone seeks, takes, challenges and withdraws on both nodes at once.
func TestRacingNodesPairNobodyTwiceOrAgainstABlock(t *testing.T) {
	nodes, seats := twoNodes(t, 8)
	ctx, n, made := t.Context(), nodes[0], 0
	for i := 0; i < len(seats); i += 2 {
		n.check(n.Relate(ctx, seats[i].Player, seats[i+1].Name, store.Blocks))
	}
	for round := range uint64(4) {
		var racers sync.WaitGroup
		for i := range 2 * len(seats) {
			racers.Go(func() {
				random, n, seat := rand.New(rand.NewPCG(round, uint64(i))), nodes[i%2], seats[i/2]
				for range 3 {
					if err := n.dither(random, seat, seats); err != nil && refusal.Code(err) == "" {
						t.Error(err)
					}
				}
			})
		}
		racers.Wait()
		for i, seat := range seats {
			games := n.games(seat)
			if len(games) > 1 {
				t.Fatalf("%s is at %d games", seat.Name, len(games))
			}
			for _, g := range games {
				if _, blocked := g.SideOf(seats[i^1].Player); blocked {
					t.Fatalf("%s met %s", seat.Name, seats[i^1].Name)
				}
				made++
			}
		}
		for _, seat := range seats {
			for _, g := range n.games(seat) {
				n.act(g.ID, seat, (*game.Game).Abort)
			}
		}
	}
	if made < 8 {
		t.Errorf("only %d seats were filled", made)
	}
}

// dither does one thing in the lobby.
func (n node) dither(random *rand.Rand, seat game.Seat, seats []game.Seat) error {
	ctx, w := n.t.Context(), wish(seat, []string{"1+0", "3+2"}[random.IntN(2)])
	o, err := n.Overview(ctx, seat.Player)
	switch open, choice := slices.Concat(o.Seeks, o.Own), random.IntN(6); {
	case err != nil:
	case choice == 0:
		_, err = n.Challenge(ctx, w, seats[random.IntN(len(seats))].Name)
	case choice == 1 && len(o.Own) > 0:
		_, err = n.Withdraw(ctx, o.Own[0].ID, seat.Player)
	case choice < 4 && len(open) > 0:
		_, err = n.Accept(ctx, open[random.IntN(len(open))].ID, seat)
	default:
		_, err = n.Seek(ctx, w)
	}
	return err
}

// A node that dies while it pairs commits nothing, and the other finishes the job.
func TestAnotherNodePairsWhatOneFailedTo(t *testing.T) {
	nodes, seats := twoNodes(t, 2)
	dying, n := nodes[0], nodes[1]
	dying.log = slog.New(slog.DiscardHandler)
	dying.play.OnBegin(func(context.Context, *store.Tx, *store.Game) (func(), error) { return nil, errors.New("cut off") })
	first, second := dying.seek(wish(seats[0], "3+2")), dying.seek(wish(seats[1], "3+2"))
	if n.ended(store.SeekOpen, first, second); len(n.games(seats[0])) > 0 {
		t.Fatal("half a pairing was kept")
	}
	running(t, n.Run, func() { nodetest.Eventually(t, "they are paired", func() bool { return len(n.games(seats[0])) == 1 }) })
	n.ended(store.SeekPaired, first, second)
}
