package lobby

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// maxContacts bounds those whom a player follows, and apart from them, those whom they block.
const maxContacts = 200

// other returns the account that a player has named, which must be somebody else's.
func (s *Service) other(ctx context.Context, player, username string) (store.Account, error) {
	username = strings.TrimPrefix(strings.TrimSpace(username), "@")
	if username == "" {
		return store.Account{}, refusal.New("no-username")
	}
	account, err := s.store.AccountNamed(ctx, username)
	switch {
	case errors.Is(err, store.ErrNoAccount):
		err = refusal.New("nobody-named", "name", engine.Quote(username, 30))
	case err == nil && account.Player == player:
		err = refusal.New("that-is-you")
	}
	return account, err
}

// Relate has a player follow or block an account, in place of the other.
func (s *Service) Relate(ctx context.Context, player, username string, r store.Relation) error {
	other, err := s.other(ctx, player, username)
	if err != nil {
		return err
	}
	return s.transact(ctx, func(tx *store.Tx) error { return s.relate(ctx, tx, player, other.Player, r) })
}

// relate also ends the challenges between two players, if one now blocks the other.
func (s *Service) relate(ctx context.Context, tx *store.Tx, player, other string, r store.Relation) error {
	contacts, err := tx.Contacts(ctx, player)
	if err != nil {
		return err
	}
	if alike := slices.DeleteFunc(contacts, func(c store.Contact) bool { return c.Relation != r || c.Player == other }); len(alike) >= maxContacts {
		return refusal.New("too-many-contacts", "most", maxContacts)
	}
	tx.AfterCommit(func() { s.hub.Notify(live.Player(player), nil) })
	if err := tx.Relate(ctx, player, other, r); err != nil || r != store.Blocks {
		return err
	}
	seeks, err := tx.SeeksOf(ctx, player)
	for _, seek := range seeks {
		switch other {
		case seek.Owner.Player:
			err = errors.Join(err, s.end(ctx, tx, &seek, store.SeekDeclined))
		case seek.Invited.Player:
			err = errors.Join(err, s.end(ctx, tx, &seek, store.SeekWithdrawn))
		}
	}
	return err
}

// Unrelate has a player stop following, or stop blocking, an account.
func (s *Service) Unrelate(ctx context.Context, player, username string, r store.Relation) error {
	other, err := s.other(ctx, player, username)
	if err != nil {
		return err
	}
	return s.store.Unrelate(ctx, player, other.Player, r)
}

// UnblockGuests ends all of a player's blocks of guests, who have no names to tell them apart by.
func (s *Service) UnblockGuests(ctx context.Context, player string) error {
	return s.store.UnblockGuests(ctx, player)
}

// RelationTo returns what a player has chosen to do about another.
func (s *Service) RelationTo(ctx context.Context, player, other string) (store.Relation, error) {
	return s.store.RelationTo(ctx, player, other)
}

// A Circle is those whom a player follows and blocks, by username.
type Circle struct {
	// Online and Offline are followed. One who blocks the player always seems offline.
	Online, Offline []string
	Blocked         []string
	BlockedGuests   int
}

func (s *Service) circle(ctx context.Context, player string) (circle Circle, err error) {
	contacts, err := s.store.Contacts(ctx, player)
	for _, c := range contacts {
		switch {
		case c.Username == "":
			circle.BlockedGuests++
		case c.Relation == store.Blocks:
			circle.Blocked = append(circle.Blocked, c.Username)
		case s.Online(c.Player) && !c.BlocksBack:
			circle.Online = append(circle.Online, c.Username)
		default:
			circle.Offline = append(circle.Offline, c.Username)
		}
	}
	return circle, err
}
