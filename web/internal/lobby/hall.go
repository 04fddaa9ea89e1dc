package lobby

import (
	"context"
	"errors"
	"slices"

	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/store"
)

// maxListed is as many seeks as anyone would read.
const maxListed = 12

// A Hall is who is about, as one player sees it.
type Hall struct {
	// Others counts those who are online besides the player.
	Others int
	// Seeks are those that the player could take, or could with an account.
	Seeks []store.Seek
}

// Hall returns who is about.
func (s *Service) Hall(ctx context.Context, player string) (Hall, error) {
	seeks, err := s.store.SeeksFor(ctx, player, 4*maxListed)
	seeks = slices.DeleteFunc(seeks, func(seek store.Seek) bool { return !s.Online(seek.Owner.Player) })
	return Hall{Others: s.hub.Others(live.Online, player), Seeks: seeks[:min(len(seeks), maxListed)]}, err
}

// An Overview is all that the lobby has to show a player.
type Overview struct {
	Hall
	Circle
	// Own are the open seeks that the player has made or is invited by.
	Own []store.Seek
	// Bots are the usernames of some that are online.
	Bots []string
	// Rated is set if their last seek was.
	Rated bool
}

// Overview returns the lobby as a player sees it.
func (s *Service) Overview(ctx context.Context, player string) (o Overview, err error) {
	if o.Hall, err = s.Hall(ctx, player); err != nil {
		return o, err
	}
	if o.Circle, err = s.circle(ctx, player); err != nil {
		return o, err
	}
	if o.Own, err = s.store.SeeksOf(ctx, player); err != nil {
		return o, err
	}
	if o.Bots, err = s.Bots(ctx); err != nil {
		return o, err
	}
	o.Bots = slices.DeleteFunc(o.Bots, func(bot string) bool { return slices.Contains(o.Blocked, bot) })
	last, err := s.store.LastSeek(ctx, player)
	if o.Rated = last.Rated; errors.Is(err, store.ErrNoSeek) {
		return o, nil
	}
	return o, err
}
