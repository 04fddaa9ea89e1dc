package game

import "time"

// A Source is where a game came from.
type Source string

// The sources.
const (
	// FromMenu is a game at one device, against the computer or a friend.
	FromMenu Source = "menu"
	// FromLink is a game whose second seat goes to whoever opens its link.
	FromLink Source = "link"
	// FromLobby is a game between two who sought one.
	FromLobby Source = "lobby"
	// FromChallenge is a game that one player asked of another by name.
	FromChallenge Source = "challenge"
	// FromRoom is a game of a tournament.
	FromRoom Source = "room"
)

// Terms are what a game is played under, settled when it is made. With the zero
// Terms, the seats say where it came from.
type Terms struct {
	Source Source
	Clock  Clock
	Rated  bool
	// Event is the ID of whatever the game is a part of, such as a tournament.
	Event string
	// Listed is set if that event is open to the public.
	Listed bool
}

// A Policy is what a game's terms allow as it stands.
type Policy struct {
	// Remote players are at a device each, so they have names and presence, and
	// each has the game on a list of their own.
	Remote bool
	// BothSeats are one player's, who moves for each side in turn.
	BothSeats bool
	// Consent is needed for an undo, and can make a draw. Nothing is redone, and
	// a result is final.
	Consent bool
	// Help is the engine's: hints, analysis and review.
	Help bool
	// Strict play has no undo, and its players may not analyse its position meanwhile.
	Strict bool
	// Paired players were brought together by the site, which keeps their game even
	// if both delete it.
	Paired bool
	// Public games may be listed for anyone to see.
	Public bool
	// Binding games were arranged by a host. Their players cannot abort, ask for a rematch
	// or change their names, and one who does not turn up loses.
	Binding bool
	// Claims can be made against a player who has left.
	Claims bool
	// FirstMove, unless 0, is how long the game waits for each side's first move.
	FirstMove time.Duration
}

// Policy is the one place that turns the kind of a game into what is allowed.
func (g *Game) Policy() Policy {
	opponent, terms := g.Opponent(), &g.Terms
	if terms.Source == FromMenu || terms.Source == "" && opponent != Link {
		return Policy{BothSeats: opponent == Friend, Help: true}
	}
	p := Policy{Remote: true, Consent: true, Help: g.Over(), Strict: terms.Rated, Claims: terms.Clock.Live()}
	switch terms.Source {
	case FromLobby, FromChallenge:
		p.Paired, p.Public = true, true
	case FromRoom:
		p.Paired, p.Public, p.Binding, p.Strict = true, terms.Listed, true, true
	default:
		return p
	}
	switch {
	case !terms.Clock.Live():
		p.FirstMove = terms.Clock.start()
	case p.Binding:
		p.FirstMove = 90 * time.Second // a class has to find its screens
	case g.Unaccepted():
		p.FirstMove = time.Minute
	default:
		p.FirstMove = 30 * time.Second
	}
	return p
}
