package bridge

import (
	"context"
	"fmt"
	"net/http"
)

// The bridge has one challenge of its own open at a time.

// declined stands in place of a challenge's ID once the opponent has said no.
const declined = "declined"

func (b *bridge) challenge(ctx context.Context) error {
	if b.asked == declined {
		return fmt.Errorf("%s declined the challenge", b.Challenge)
	}
	if b.Challenge == "" || b.asked != "" || b.met >= b.Count || !b.ready || !b.hasRoom() {
		return nil
	}
	var c challenge
	wish := map[string]any{"username": b.Challenge, "variant": b.Variants[0], "clock": b.Clock, "rated": b.Rated}
	err := b.site.call(ctx, http.MethodPost, "/challenges", wish, &c)
	b.asked = c.ID
	b.noteAnswer(ctx, &c)
	return err
}

// noteAnswer counts the game that our challenge has led to, having made sure that it has a table.
func (b *bridge) noteAnswer(ctx context.Context, c *challenge) {
	if c.ID != b.asked || c.Status == "open" {
		return
	}
	if b.asked = ""; c.Status == declined {
		b.asked = declined
	}
	if c.Game != "" {
		b.met++
		b.seat(ctx, &game{ID: c.Game, terms: c.terms, Revision: -1})
	}
}

// recallChallenge asks what became of our challenge while no stream was open.
func (b *bridge) recallChallenge(ctx context.Context) {
	if b.asked == "" {
		return
	}
	c := challenge{ID: b.asked} // If the site has forgotten it, it has ended.
	_ = b.site.call(ctx, http.MethodGet, "/challenges/"+b.asked, nil, &c)
	b.noteAnswer(ctx, &c)
}
