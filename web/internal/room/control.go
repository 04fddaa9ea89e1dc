package room

import (
	"context"
	"slices"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/pairing"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// The host's controls only note what is wanted. The step that follows every change does it.

// Start begins a tournament, or announces it if it starts later.
func (s *Service) Start(ctx context.Context, id string, v Visitor, p Plan) error {
	return s.command(ctx, id, v, func(e *edit) error { return e.start(v, p) })
}

func (e *edit) start(v Visitor, p Plan) error {
	if err := p.check(&e.Room, v); err != nil {
		return err
	}
	t := store.Tournament{
		Room: e.ID, Number: 1, Format: p.Format, Variant: p.Variant.ID, Setup: p.Setup, Clock: p.Clock.String(), Rated: p.Rated,
		Rounds: p.Rounds, Minutes: p.Minutes, Automatic: p.Automatic, Stage: store.Running, Due: e.Now,
	}
	if e.Tournament != nil {
		t.Number = e.Tournament.Number + 1
	}
	if t.Number > mostTournaments {
		return refusal.New("too-many-tournaments", "most", mostTournaments)
	}
	e.Tournament = &Tournament{Tournament: t}
	e.Tournament.schedule(slices.MaxFunc([]time.Time{e.Now, p.Starts}, time.Time.Compare))
	return e.saveTournament()
}

func (t *Tournament) schedule(start time.Time) {
	if t.Starts = start; t.Format == pairing.Arena {
		t.Ends = start.Add(time.Duration(t.Minutes) * time.Minute)
	} else {
		t.Next = start
	}
}

func (e *edit) saveTournament() error { return e.tx.PutTournament(e.ctx, e.Tournament.Tournament) }

// control is a command for the tournament that is under way.
func (s *Service) control(ctx context.Context, id string, v Visitor, apply func(*edit, *Tournament) error) error {
	return s.command(ctx, id, v, func(e *edit) error {
		if !e.UnderWay() {
			return refusal.New("not-under-way")
		}
		if err := apply(e, e.Tournament); err != nil {
			return err
		}
		return e.saveTournament()
	})
}

// Next starts the next round now, or a tournament before its time. If round is not 0 and
// has been paired, it does nothing: a second press must not start a second round.
func (s *Service) Next(ctx context.Context, id string, v Visitor, round int) error {
	return s.control(ctx, id, v, func(e *edit, t *Tournament) error {
		switch playing := len(t.Playing()); {
		case e.Now.Before(t.Starts):
			t.schedule(e.Now)
		case t.Format == pairing.Arena, round != 0 && round <= t.Round:
			return nil
		case playing > 0:
			return refusal.New("round-not-over", "count", playing)
		case len(e.Field()) < 2:
			return errTooFew
		default:
			t.Next = e.Now
		}
		t.Paused = time.Time{}
		return nil
	})
}

// SetAutomatic says whether rounds follow each other without the host.
func (s *Service) SetAutomatic(ctx context.Context, id string, v Visitor, automatic bool) error {
	return s.control(ctx, id, v, func(_ *edit, t *Tournament) error {
		t.Automatic = automatic
		t.cancelNext()
		return nil
	})
}

func (t *Tournament) cancelNext() {
	if t.Round > 0 {
		t.Next = time.Time{}
	}
}

// Pause stops or resumes pairing, an arena's time, and the clocks of games that are not rated.
func (s *Service) Pause(ctx context.Context, id string, v Visitor, paused bool) error {
	if _, err := s.play.Sweep(ctx); err != nil {
		return err
	}
	return s.control(ctx, id, v, func(e *edit, t *Tournament) error {
		switch {
		case paused == !t.Paused.IsZero(), e.Now.Before(t.Starts):
			return nil
		case paused:
			t.Paused = e.Now
			t.cancelNext()
		case t.Format == pairing.Arena:
			t.Ends, t.Paused = t.Ends.Add(e.Now.Sub(t.Paused)), time.Time{}
		default:
			t.Paused = time.Time{}
		}
		if t.Rated { // a host who plays could think for free
			return nil
		}
		for _, b := range t.Playing() { // without a clock too, to begin the wait for a first move afresh
			if err := s.play.Pause(ctx, e.tx, b.Game, paused); err != nil {
				return err
			}
		}
		return nil
	})
}

// End finishes a tournament now. A game in which both have moved is a draw, and any other has
// no result. Rated games are played out first.
func (s *Service) End(ctx context.Context, id string, v Visitor) error {
	return s.command(ctx, id, v, (*edit).end)
}

func (e *edit) end() error {
	if !e.UnderWay() {
		return nil
	}
	e.Tournament.Stage = store.Ending
	return e.saveTournament()
}

var errRatedGames = refusal.New("rated-games-go-on")

// Verdicts name the results that a host can give a game, by [engine.Outcome].
var Verdicts = []string{engine.Ongoing: "void", engine.FirstWins: "first", engine.SecondWins: "second", engine.Draw: "draw"}

// Settle ends a game of the room by the host's word. It leaves alone one that has ended.
func (s *Service) Settle(ctx context.Context, r *Room, v Visitor, gameID, verdict string) error {
	if !r.HostedBy(v) {
		return errNotHost
	}
	verdict, err := choose("result", verdict, Verdicts...)
	if err != nil {
		return err
	}
	if r.Tournament == nil || !slices.ContainsFunc(r.Tournament.Bouts, func(b store.Bout) bool { return !b.Bye() && b.Game == gameID }) {
		return refusal.NoGame
	}
	if r.Tournament.Rated {
		return errRatedGames
	}
	if err := s.rule(ctx, ruling{gameID, engine.Outcome(slices.Index(Verdicts, verdict)), game.Ruling}); err != nil {
		return err
	}
	s.tendOrLog(ctx, r.ID)
	return nil
}
