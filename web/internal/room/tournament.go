package room

import (
	"context"
	"fmt"
	"slices"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/pairing"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// A Tournament is one with its bouts, in the order of pairing.
type Tournament struct {
	store.Tournament
	Bouts []store.Bout
}

// Rules returns the variant and the clock of a tournament's games.
func Rules(t store.Tournament) (variant.Variant, game.Clock, error) {
	v, err := variant.Lookup(t.Variant)
	clock, badClock := game.ParseClock(t.Clock)
	if err != nil || badClock != nil {
		// Not wrapped: it would pass for a refusal of the player's input.
		return v, clock, fmt.Errorf("a tournament has the variant %q and the clock %q", t.Variant, t.Clock)
	}
	return v, clock, nil
}

func withBouts(ctx context.Context, from reader, row store.Tournament) (*Tournament, error) {
	bouts, err := from.Bouts(ctx, row.Room, row.Number)
	return &Tournament{row, bouts}, err
}

// Playing returns the bouts whose games have yet to end.
func (t *Tournament) Playing() []store.Bout {
	return t.boutsWhere(store.Bout.Playing)
}

// Current returns the bouts of the round, or those of an arena that are being played.
func (t *Tournament) Current() []store.Bout {
	if t.Format == pairing.Arena {
		return t.Playing()
	}
	return t.boutsWhere(func(b store.Bout) bool { return b.Round == t.Round })
}

func (t *Tournament) boutsWhere(matches func(store.Bout) bool) (bouts []store.Bout) {
	for _, b := range t.Bouts {
		if matches(b) {
			bouts = append(bouts, b)
		}
	}
	return bouts
}

// LastBout returns a member's latest.
func (t *Tournament) LastBout(m store.Member) (store.Bout, bool) {
	for _, b := range slices.Backward(t.Bouts) {
		if slices.Contains(b.Board[:], pairing.Entrant(m.Number)) {
			return b, true
		}
	}
	return store.Bout{}, false
}

func (t *Tournament) history() []pairing.Bout {
	bouts := make([]pairing.Bout, len(t.Bouts))
	for i, b := range t.Bouts {
		bouts[i] = b.Bout
	}
	return bouts
}

// Standings ranks everyone who has played in the tournament, or is about to.
func (r *Room) Standings() []pairing.Standing {
	var field []pairing.Entrant
	if r.UnderWay() {
		field = r.Field()
	}
	return pairing.Standings(r.Tournament.Format, field, r.Tournament.history())
}

// RoundsLeft counts the rounds that have yet to be paired. A round robin's changes with its field.
func (r *Room) RoundsLeft() int {
	t := r.Tournament
	if t.Format == pairing.RoundRobin {
		return pairing.RoundsLeft(r.Field(), t.history())
	}
	return t.Rounds - t.Round
}

// mostTournaments is how many a room keeps.
const mostTournaments = 1000

// Past returns a room's tournaments that are over, the newest first.
func (s *Service) Past(ctx context.Context, r *Room) ([]store.Tournament, error) {
	all, err := s.store.Tournaments(ctx, r.ID, mostTournaments)
	return slices.DeleteFunc(all, func(t store.Tournament) bool { return t.Stage != store.Over || t.Round == 0 }), err
}

var errNoTournament = refusal.New("no-tournament")

// Recall returns a room with the tournament of a number in place of its latest. 0 is the latest.
func (s *Service) Recall(ctx context.Context, r Room, number int) (Room, error) {
	if r.Tournament == nil || number > r.Tournament.Number {
		return r, errNoTournament
	} else if number == 0 || number == r.Tournament.Number {
		return r, nil
	}
	all, err := s.store.Tournaments(ctx, r.ID, mostTournaments)
	if err != nil {
		return r, err
	}
	i := slices.IndexFunc(all, func(t store.Tournament) bool { return t.Number == number })
	if i < 0 {
		return r, errNoTournament
	}
	r.Tournament, err = withBouts(ctx, s.store, all[i])
	return r, err
}

// Games returns the games of some bouts by ID, without any that have been deleted.
func (s *Service) Games(ctx context.Context, bouts []store.Bout) (map[string]store.Game, error) {
	games := map[string]store.Game{}
	for _, b := range bouts {
		if b.Bye() {
			continue
		}
		switch g, err := s.store.Load(ctx, b.Game); {
		case err == nil:
			games[b.Game] = g
		case refusal.Code(err) == "":
			return nil, err
		}
	}
	return games, nil
}
