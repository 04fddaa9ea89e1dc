package account

import (
	"context"
	"errors"
	"iter"
	"time"

	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/store"
)

// Delete removes an account for good, if the password is its own. Its games in progress
// are given up, and opponents keep theirs without the name.
func (s *Service) Delete(ctx context.Context, c Caller, password string) error {
	if err := s.checkPassword(ctx, c, c.Session.Account, password, errWrongPassword); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx) // or closing the tab would leave it half done
	if err := s.leaveGames(ctx, c.Player); err != nil {
		return err
	}
	defer s.hub.Notify(live.Deletions, nil)
	return s.alter(ctx, c.Player, func(tx *store.Tx, _ store.Account) error { return tx.Erase(ctx, c.Player) })
}

// An Export is all that is stored of a player, apart from secrets.
type Export struct {
	// Tables holds rows by the name of their table.
	Tables map[string][]map[string]any
	// Games are loaded one at a time, since there may be any number.
	Games iter.Seq2[ExportedGame, error]
}

// An ExportedGame is a game as its player takes it away.
type ExportedGame struct {
	ID string `json:"id"`
	// Side is "x", "o" or "both".
	Side    string    `json:"side"`
	Created time.Time `json:"created_at"`
	Updated time.Time `json:"updated_at"`
	Record  string    `json:"record"`
}

// Export returns all that a player has.
func (s *Service) Export(ctx context.Context, player string) (Export, error) {
	tables, err := s.store.Export(ctx, player)
	if err != nil {
		return Export{}, err
	}
	ids, err := s.store.ListedGameIDs(ctx, player)
	return Export{tables, func(yield func(ExportedGame, error) bool) {
		for _, id := range ids {
			g, err := s.store.Load(ctx, id)
			if errors.Is(err, store.ErrNotFound) {
				continue
			} else if err != nil {
				yield(ExportedGame{}, err)
				return
			}
			if !yield(ExportedGame{id, sideOf(&g, player), g.Created, g.Updated, g.Record().String()}, nil) {
				return
			}
		}
	}}, err
}

func sideOf(g *store.Game, player string) string {
	switch {
	case g.Seats[0].Player != player:
		return "o"
	case g.Seats[1].Player != player:
		return "x"
	}
	return "both"
}
