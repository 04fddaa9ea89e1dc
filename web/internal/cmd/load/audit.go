package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
)

// An auditor plays game after game through any outage, and holds the server to
// all that it has said.
type auditor struct {
	client *client
	level  engine.Level
	// live plays through the page's socket instead of by posts. page is that, while it is open.
	live bool
	page *page
	// rivals, unless nil, play rated games in place of client.
	rivals *rivals
	events *tally
	games  []*table
	// turns counts moves that were acknowledged and, against the computer, answered.
	turns atomic.Int64
}

func (a *auditor) play(ctx context.Context, stop *atomic.Bool) error {
	for !stop.Load() {
		if a.rivals != nil {
			if err := a.playRated(ctx); err != nil {
				return err
			}
			continue
		}
		var t *table
		err := a.insist(ctx, func() (err error) {
			t, err = a.client.create(ctx, a.level, randomGame(0))
			return err
		})
		if err != nil {
			return err
		}
		a.games = append(a.games, t)
		for !t.over() && !stop.Load() {
			if err := a.turn(ctx, t); err != nil {
				return err
			}
			sleep(ctx, rand.N(breath))
		}
		a.closePage()
	}
	return nil
}

// breath is the longest pause between turns.
const breath = 20 * time.Millisecond

func (a *auditor) closePage() {
	if a.page != nil {
		a.page.close()
		a.page = nil
	}
}

func (a *auditor) move(ctx context.Context, t *table, m engine.Move) (err error) {
	if !a.live {
		return t.play(ctx, m)
	}
	if a.page == nil {
		if a.page, err = t.visit(ctx, t.path); err != nil {
			return err
		}
	}
	if err = t.playOn(ctx, a.page, m); err != nil {
		a.closePage()
	}
	return err
}

func (a *auditor) answer(ctx context.Context, t *table) error {
	if !a.live {
		return a.insist(ctx, func() error { return t.awaitAnswer(ctx) })
	}
	if a.page != nil {
		if err := t.awaitAnswerOn(ctx, a.page); !a.excuse(err) {
			return err
		}
		a.closePage()
	}
	// A quick answer is saved with its move, so it must be there already.
	var stored game.History
	err := a.insist(ctx, func() (err error) {
		stored, err = t.stored(ctx)
		return err
	})
	if err == nil && (stored.Len() != t.known.Len()+1 || !strings.HasPrefix(stored.String(), t.known.String())) {
		err = fmt.Errorf("the server acknowledged %q and owes an answer, but has %q", t.known, stored)
	}
	t.known = stored
	return err
}

func (a *auditor) turn(ctx context.Context, t *table) error {
	m := randomMove(t.known)
	failure := a.move(ctx, t, m)
	switch {
	case failure == nil:
		a.events.add("moves acknowledged")
	case !a.excuse(failure):
		return fmt.Errorf("after %q, a move: %w", t.known, failure)
	case errors.Is(failure, errUnchanged):
		if err := a.verify(ctx, t, nil); err != nil {
			return err
		}
		sleep(ctx, retryDelay)
	default:
		// A write whose reply was lost may still be on its way to the disk.
		sleep(ctx, 10*retryDelay)
		if err := a.verify(ctx, t, &m); err != nil {
			return err
		}
	}
	if t.computerToMove() {
		if err := a.answer(ctx, t); err != nil {
			return err
		}
	}
	if failure == nil {
		a.turns.Add(1)
	}
	return nil
}

const retryDelay = 30 * time.Millisecond

// excuse counts a failure, if it is one that an outage may cause.
func (a *auditor) excuse(err error) bool {
	for _, reason := range []error{errNoReply, errStreamEnded, errSocketEnded, errUnchanged, errUncertain} {
		if errors.Is(err, reason) {
			a.events.add(fmt.Sprintf("%q", reason))
			return true
		}
	}
	return false
}

func (a *auditor) insist(ctx context.Context, attempt func() error) error {
	err := attempt()
	for deadline := time.Now().Add(patience); a.excuse(err) && time.Now().Before(deadline) && sleep(ctx, retryDelay); {
		err = attempt()
	}
	return err
}

// verify compares the server's record with what is known, and catches up with it.
func (a *auditor) verify(ctx context.Context, t *table, doubtful *engine.Move) error {
	var stored game.History
	err := a.insist(ctx, func() (err error) {
		stored, err = t.stored(ctx)
		return err
	})
	if err != nil {
		return fmt.Errorf("read the record: %w", err)
	}
	if !t.explains(stored, doubtful) {
		return fmt.Errorf("the server acknowledged %q, and now has %q", t.known, stored)
	}
	if stored.Len() > t.known.Len() {
		a.events.add("moves saved with their reply lost")
	}
	t.known = stored
	return nil
}

// explains reports whether stored is just the known moves, or those with a move
// whose fate was in doubt and perhaps the answer to it.
func (t *table) explains(stored game.History, doubtful *engine.Move) bool {
	extra, most := stored.Len()-t.known.Len(), 2
	if t.level == friend {
		most = 1
	}
	if !strings.HasPrefix(stored.String(), t.known.String()) {
		return false
	}
	return extra == 0 || doubtful != nil && extra <= most && stored.Move(t.known.Len()) == *doubtful
}
