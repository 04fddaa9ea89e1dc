package play

import (
	"context"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// claimAfter is how long a player must have been gone for a claim against them.
const claimAfter = 30 * time.Second

// Seen counts a player as present at a game for a while, where their absence could be
// claimed. It serves those who play by plain requests, with no connection to show for it.
func (s *Service) Seen(g *store.Game, player string, while time.Duration) {
	if _, seated := g.SideOf(player); seated && g.Policy().Claims && !g.Over() {
		time.AfterFunc(while, s.hub.Arrive(g.ID, player))
	}
}

// UntilClaim returns how long a player must wait to claim a game if their opponent stays
// away: 0 if they may now. possible is false if the opponent is here, or there are no claims.
func (s *Service) UntilClaim(g *store.Game, player string) (wait time.Duration, possible bool) {
	side, seated := g.SideOf(player)
	if !seated || !g.Running() || !g.Policy().Claims {
		return 0, false
	}
	opponent := g.Seats[side.Other()].Player
	if s.hub.Present(g.ID, opponent) {
		return 0, false
	}
	return max(claimAfter-s.hub.AbsentFor(g.ID, opponent), 0), true
}

// Claimable reports whether a player may claim a game now.
func (s *Service) Claimable(g *store.Game, player string) bool {
	wait, possible := s.UntilClaim(g, player)
	return possible && wait == 0
}

// Claim ends a game whose other player has left, as a win or else a draw.
func (s *Service) Claim(ctx context.Context, r Request, win bool) (store.Game, error) {
	r.anyVersion = true
	return s.change(ctx, r.ID, func(g *store.Game) error {
		return r.apply(g, false, func(_ *game.Game, side engine.Side) error {
			if g.CanClaim() == nil && !s.Claimable(g, r.Player) {
				return refusal.New("claim-too-soon", "seconds", int(claimAfter/time.Second))
			}
			return g.Claim(side, win)
		})
	})
}

// Abort calls off a game in which a side has yet to move.
func (s *Service) Abort(ctx context.Context, r Request) (store.Game, error) {
	r.anyVersion = true
	return s.Act(ctx, r, (*game.Game).Abort)
}
