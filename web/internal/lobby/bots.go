package lobby

import (
	"context"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/refusal"
)

// A bot plays only by challenge, and as many games at once as it likes.

var errBot = refusal.New("bots-do-not-seek")

// maxBots bounds those that are listed.
const maxBots = 50

func isBot(seat game.Seat) bool { return seat.Account && name.IsBot(seat.Name) }

// Bots returns the usernames of the bots that are online, in order.
func (s *Service) Bots(ctx context.Context) ([]string, error) {
	players := s.hub.Everyone(live.Bots)
	if len(players) == 0 {
		return nil, nil
	}
	return s.store.Usernames(ctx, players[:min(len(players), maxBots)])
}
