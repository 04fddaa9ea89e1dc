package room

import (
	"math/rand/v2"
	"slices"
	"time"

	"example.com/uttt/web/internal/pairing"
	"example.com/uttt/web/internal/store"
)

const (
	// interval is the time between automatic rounds, in which to read the standings.
	interval = 15 * time.Second
	// breather is the time to see an arena game's end before the next begins.
	breather = 3 * time.Second
	// rematchWait is how long two who have just met wait for someone else.
	rematchWait = 20 * time.Second
	// busyRecheck is how often those who are at a game elsewhere are looked for again.
	busyRecheck = 5 * time.Second
)

// step moves a room's tournament on as far as it can go now, and sets when it is next
// due. It returns the boards that begin, which leave out those who are busy, and does no I/O.
func (r *Room) step(busy []pairing.Entrant) []pairing.Board {
	t := r.Tournament
	t.Due = time.Time{}
	r.watchGames()
	if len(busy) > 0 {
		t.dueBy(r.Now.Add(busyRecheck))
	}
	idle := len(t.Playing()) == 0
	free := slices.DeleteFunc(r.Field(), func(e pairing.Entrant) bool { return slices.Contains(busy, e) })
	switch {
	case t.Stage == store.Ending || r.playedOut():
		if idle {
			t.Stage, t.Ends, t.Next, t.Paused = store.Over, r.Now, time.Time{}, time.Time{}
		}
	case r.Now.Before(t.Starts):
		t.dueBy(t.Starts)
	case !t.Paused.IsZero():
	case t.Format == pairing.Arena:
		t.dueBy(t.Ends)
		return r.stepArena(free)
	case idle:
		return r.stepRound(free)
	}
	return nil
}

func (t *Tournament) dueBy(at time.Time) {
	if t.Due.IsZero() || at.Before(t.Due) {
		t.Due = at
	}
}

// playedOut reports whether no more games will begin.
func (r *Room) playedOut() bool {
	t := r.Tournament
	switch t.Format {
	case pairing.Arena:
		return r.TimeLeft() == 0
	case pairing.RoundRobin:
		return r.RoundsLeft() == 0 && len(r.Field()) >= 2 // with fewer, someone may yet come back
	}
	return r.RoundsLeft() == 0
}

// TimeLeft is how much longer an arena pairs people.
func (r *Room) TimeLeft() time.Duration {
	t, at := r.Tournament, r.Now
	if !t.Paused.IsZero() {
		at = t.Paused
	}
	return max(t.Ends.Sub(at), 0)
}

func (r *Room) stepRound(field []pairing.Entrant) []pairing.Board {
	t := r.Tournament
	if t.Next.IsZero() && t.Automatic {
		t.Next = r.Now.Add(interval)
	}
	switch {
	case r.Now.Before(t.Next):
		t.dueBy(t.Next)
		return nil
	case t.Next.IsZero(), len(field) < 2, t.Format == pairing.RoundRobin && pairing.RoundsLeft(field, t.history()) == 0:
		return nil
	}
	t.Round, t.Next = t.Round+1, time.Time{}
	if t.Format == pairing.RoundRobin {
		return pairing.PairRoundRobin(field, t.history())
	}
	// Neighbours join together, and should not always meet first.
	rand.Shuffle(len(field), func(i, j int) { field[i], field[j] = field[j], field[i] })
	return pairing.PairSwiss(field, t.history(), r.RoundsLeft())
}

func (r *Room) stepArena(field []pairing.Entrant) []pairing.Board {
	t := r.Tournament
	last := map[pairing.Entrant]store.Bout{}
	for _, b := range t.Bouts {
		last[b.Board[0]], last[b.Board[1]] = b, b
	}
	// waited also has the tournament looked at when the wait will be up.
	waited := func(e pairing.Entrant, wait time.Duration) bool {
		until := last[e].Ended.Add(wait)
		if r.Now.Before(until) {
			t.dueBy(until)
		}
		return !r.Now.Before(until)
	}
	waiting := slices.DeleteFunc(slices.Clone(field), func(e pairing.Entrant) bool {
		b, played := last[e]
		return played && b.Playing() || !waited(e, breather)
	})
	slices.SortStableFunc(waiting, func(a, b pairing.Entrant) int { return last[a].Ended.Compare(last[b].Ended) })
	boards := pairing.PairArena(waiting, t.history(), func(e pairing.Entrant) bool { return len(field) == 2 || waited(e, rematchWait) })
	if len(boards) > 0 {
		t.Round = 1
	}
	return boards
}
