package api

import (
	"errors"
	"maps"
	"slices"
	"time"

	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

type event struct {
	Type      string     `json:"type" doc:"game, challenge or seek, each with the field of that name; ready; or ping."`
	Game      *gameState `json:"game,omitempty"`
	Challenge *seek      `json:"challenge,omitempty"`
	Seek      *seek      `json:"seek,omitempty"`
}

func (d *Door) gameEvent(c *call, g store.Game) event {
	return event{Type: "game", Game: new(d.stateOf(c, g))}
}

func seekEvent(c *call, s store.Seek) event {
	if s.Challenge() {
		return event{Type: "challenge", Challenge: new(seekOf(c, s))}
	}
	return event{Type: "seek", Seek: new(seekOf(c, s))}
}

// untold is no game's revision.
const untold = -1

// errEnded is how a stream says that there is no more to tell.
var errEnded = errors.New("ended")

// keepUp calls tell at first, after every wake-up, and when all has been quiet for a while. It sends
// what that returns, until the caller leaves, the server stops or the token is revoked.
func (d *Door) keepUp(s *stream[event], changed <-chan *live.Wakeup, tell func(*live.Wakeup) ([]event, error)) error {
	var own <-chan *live.Wakeup
	if s.Player != "" {
		var stop func()
		own, stop = d.Hub.Watch(live.Player(s.Player))
		defer stop()
	}
	quiet := time.NewTimer(heartbeat)
	defer quiet.Stop()
	for wakeup, pinging := new(live.Wakeup), false; ; {
		if s.Player != "" {
			if _, _, err := d.Accounts.Bearer(s.ctx, s.token); errors.Is(err, store.ErrBadToken) && s.begun {
				return nil
			} else if err != nil {
				return err
			}
		}
		events, ending := tell(wakeup)
		if pinging && len(events) == 0 {
			events = []event{{Type: "ping"}}
		}
		if len(events) > 0 {
			if err := s.send(events...); err != nil {
				return err
			}
			quiet.Reset(heartbeat)
		}
		if errors.Is(ending, errEnded) {
			return nil
		} else if ending != nil {
			return ending
		}
		wakeup, pinging = new(live.Wakeup), false
		select {
		case wakeup = <-changed:
		case <-own:
		case <-quiet.C:
			pinging = true
		case <-s.ctx.Done():
			return nil
		case <-d.Closing:
			return nil
		}
	}
}

func (d *Door) streamGame(c *call, in *OfGame, s *stream[event]) error {
	follower, err := d.Play.Follow(c.ctx, in.ID, c.actor())
	if err != nil {
		return err
	}
	defer follower.Stop()
	told := untold
	return d.keepUp(s, follower.Changed, func(wakeup *live.Wakeup) ([]event, error) {
		switch err := follower.CatchUp(wakeup); {
		case errors.Is(err, refusal.NoGame):
			return nil, errEnded
		case err != nil || follower.Game.Revision == told:
			return nil, err
		case follower.Game.Over():
			return []event{d.gameEvent(c, follower.Game)}, errEnded
		}
		told = follower.Game.Revision
		return []event{d.gameEvent(c, follower.Game)}, nil
	})
}

// An agenda is what one stream has been told of its account's affairs.
type agenda struct {
	*Door
	*call
	ready bool
	seeks map[string]store.SeekEnding
	games map[string]*appointment
}

// An appointment is a game at which the stream keeps its player present.
type appointment struct {
	revision int
	leave    func()
}

func (d *Door) streamEvents(c *call, _ *struct{}, s *stream[event]) error {
	a := &agenda{Door: d, call: c, games: map[string]*appointment{}}
	defer func() {
		for _, at := range a.games {
			at.leave()
		}
	}()
	defer d.arrive(c, presenceTopic(c))()
	return d.keepUp(s, nil, func(*live.Wakeup) ([]event, error) { return a.news() })
}

func presenceTopic(c *call) string {
	if c.Bot {
		return live.Bots
	}
	return live.Online
}

func (d *Door) arrive(c *call, topic string) (leave func()) {
	if c.actor() == "" {
		return func() {}
	}
	return d.Hub.Arrive(topic, c.Player)
}

// news tells of games before seeks, so that a seek never leads to a game that has not been told.
func (a *agenda) news() ([]event, error) {
	seeks, games, err := a.Lobby.Affairs(a.ctx, a.Player)
	if err != nil {
		return nil, err
	}
	ofGames, err := a.newsOfGames(games)
	if err != nil {
		return nil, err
	}
	ofSeeks, err := a.newsOfSeeks(seeks)
	events := slices.Concat(ofGames, ofSeeks)
	if !a.ready {
		a.ready, events = true, append(events, event{Type: "ready"})
	}
	return events, err
}

func (a *agenda) newsOfGames(unfinished []store.Game) (events []event, err error) {
	gone := maps.Clone(a.games)
	for _, g := range unfinished {
		delete(gone, g.ID)
		if a.games[g.ID] == nil {
			a.games[g.ID] = &appointment{untold, a.arrive(a.call, g.ID)}
		}
		if at := a.games[g.ID]; at.revision != g.Revision {
			at.revision, events = g.Revision, append(events, a.gameEvent(a.call, g))
		}
	}
	for id, at := range gone {
		at.leave()
		delete(a.games, id)
		if g, err := a.Play.Look(a.ctx, id); err == nil {
			events = append(events, a.gameEvent(a.call, g))
		} else if !errors.Is(err, refusal.NoGame) {
			return nil, err
		}
	}
	return events, nil
}

func (a *agenda) newsOfSeeks(seeks []store.Seek) (events []event, err error) {
	told := a.seeks
	a.seeks = map[string]store.SeekEnding{}
	for _, s := range seeks {
		if ending, known := told[s.ID]; (!known || ending != s.Ending) && (a.ready || s.Ending == store.SeekOpen) {
			events = append(events, seekEvent(a.call, s))
		}
		a.seeks[s.ID] = s.Ending
		delete(told, s.ID)
	}
	for id, ending := range told {
		if ending != store.SeekOpen {
			continue
		}
		if s, err := a.Lobby.Look(a.ctx, id, a.Player); err == nil {
			events = append(events, seekEvent(a.call, s))
		} else if !errors.Is(err, store.ErrNoSeek) {
			return nil, err
		}
	}
	return events, nil
}
