package account

import (
	"context"
	"errors"

	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// Rename gives an account another name, in its games too. Its devices stay signed in.
// Like Close and Reopen, it leaves the caller to check who asks.
func (s *Service) Rename(ctx context.Context, player, username string) error {
	return s.alter(ctx, player, func(tx *store.Tx, a store.Account) error {
		read := name.Username
		if a.Bot {
			read = name.Bot
		}
		username, err := read(username)
		if err != nil {
			return err
		}
		return tx.Rename(ctx, player, username)
	})
}

// Close signs an account out everywhere, keeps it from signing in, and gives up its
// games against people. The name stays taken.
func (s *Service) Close(ctx context.Context, player string) error {
	err := s.alter(ctx, player, func(tx *store.Tx, a store.Account) error {
		if a.Moderator {
			return refusal.New("close-moderator")
		}
		if err := tx.SetClosed(ctx, player, true); err != nil {
			return err
		}
		return tx.RemoveOtherDevices(ctx, player, "")
	})
	if err != nil {
		return err
	}
	return s.leaveGames(ctx, player)
}

// Reopen lets a closed account sign in again.
func (s *Service) Reopen(ctx context.Context, player string) error {
	return s.store.SetClosed(ctx, player, false)
}

// alter changes an account, and wakes the pages that may show it.
func (s *Service) alter(ctx context.Context, player string, change func(*store.Tx, store.Account) error) error {
	var games []string
	err := s.store.Transact(ctx, func(tx *store.Tx) error {
		a, err := tx.HoldAccount(ctx, player)
		if err != nil {
			return err
		}
		if games, err = tx.UnfinishedGameIDs(ctx, player); err != nil {
			return err
		}
		return change(tx, a)
	})
	s.announce(player, games...)
	return err
}

// leaveGames ends a player's games against people, so that nobody waits for them.
func (s *Service) leaveGames(ctx context.Context, player string) error {
	ids, err := s.store.UnfinishedGameIDs(ctx, player)
	if err != nil {
		return err
	}
	for _, id := range ids {
		g, err := s.store.Load(ctx, id)
		if err == nil && g.Policy().Remote && !g.Over() {
			err = s.play.Delete(ctx, play.Request{ID: id, Player: player})
		}
		if err != nil && !errors.Is(err, refusal.NoGame) {
			return err
		}
	}
	return nil
}
