package play

import (
	"context"
	"slices"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/store"
)

// MostRemoteGames bounds the unfinished games of one player that are looked at.
const MostRemoteGames = 100

// UnderWay reports whether a game's players are due at it now.
func UnderWay(g *store.Game) bool {
	return g.Terms.Clock.Live() && !g.Over() && !g.Unaccepted() && !g.Paused() && (g.Running() || g.Policy().Paired)
}

// Sitting returns the ID of a game other than except that keeps a player from being paired
// for one with a clock, or "". No person is at two live games at once, though they may have
// many of days a move. The answer holds only under [store.Tx.HoldLobby].
func Sitting(ctx context.Context, tx *store.Tx, seat game.Seat, wanted game.Clock, except string) (string, error) {
	if !wanted.Live() || seat.Account && name.IsBot(seat.Name) {
		return "", nil
	}
	games, err := tx.RemoteGames(ctx, seat.Player, MostRemoteGames)
	if i := slices.IndexFunc(games, func(g store.Game) bool { return g.ID != except && UnderWay(&g) }); i >= 0 {
		return games[i].ID, nil
	}
	return "", err
}
