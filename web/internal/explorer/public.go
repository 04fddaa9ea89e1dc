package explorer

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/symmetry"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/store"
)

// Count is the effect of a game's end. A public game's result is final, so only its
// deletion changes what it adds.
func (s *Service) Count(ctx context.Context, tx *store.Tx, g *store.Game) (after func(), err error) {
	if !g.Policy().Public || g.Outcome() == engine.Ongoing || g.Cursor == 0 || g.History.Setup() != "" {
		return nil, nil
	}
	h := g.History.Until(min(g.Cursor, Depth))
	return nil, tx.CountOpening(ctx, g.ID, store.Opening{Variant: h.Variant().ID, Moves: h.String(), Result: g.Outcome()}, branches(h))
}

// branches names each move of a history. The names are stored, so they must never change.
func branches(h game.History) []store.Branch {
	all := make([]store.Branch, h.Len())
	for ply := range all {
		c := symmetry.Of(h.Position(ply))
		all[ply] = store.Branch{Position: hash(h.Variant(), c), Move: h.Position(ply).FormatMove(c.To(h.Move(ply)))}
	}
	return all
}

func hash(v variant.Variant, c symmetry.Class) int64 {
	sum := sha256.Sum256([]byte(v.ID + " " + c.Key))
	return int64(binary.BigEndian.Uint64(sum[:]))
}

// forgottenAtALook bounds what a visitor waits for. After many games were deleted at
// once, [Service.ForgetAll] does the rest.
const forgottenAtALook = 8

func (s *Service) public(ctx context.Context, at place, p engine.Position) ([]Line, error) {
	_, _ = s.forget(ctx, forgottenAtALook) // the figures are worth showing while nothing can be written
	counted, err := s.store.BranchesFrom(ctx, hash(at.variant, at.Class))
	tallies := map[engine.Move]store.Tally{}
	for _, m := range p.Moves() {
		if tally, played := counted[p.FormatMove(at.To(m))]; played {
			tallies[at.To(m)] = tally
		}
	}
	return at.lines(tallies), err
}

// ForgetAll takes every deleted game out of the counts. Any number of nodes may do so at once.
func (s *Service) ForgetAll(ctx context.Context) error {
	for {
		if forgotten, err := s.forget(ctx, 100); err != nil || forgotten == 0 {
			return err
		}
	}
}

func (s *Service) forget(ctx context.Context, most int) (forgotten int, err error) {
	deleted, err := s.store.DeletedOpenings(ctx, most)
	if err != nil {
		return 0, err
	}
	for _, d := range deleted {
		v, err := variant.Lookup(d.Variant)
		if err != nil {
			return 0, damaged(err)
		}
		h, err := game.Replay(v, "", d.Moves)
		if err != nil {
			return 0, damaged(err)
		}
		if err := s.store.Transact(ctx, func(tx *store.Tx) error { return tx.UncountOpening(ctx, d, branches(h)) }); err != nil {
			return 0, fmt.Errorf("take a deleted game out of the explorer: %w", err)
		}
	}
	return len(deleted), nil
}

// damaged does not wrap its cause, which would pass for a refusal of the player's input.
func damaged(cause error) error { return fmt.Errorf("a stored opening is damaged: %s", cause.Error()) }
