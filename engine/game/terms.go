package game

// A Source is where a game came from.
type Source string

// The sources.
const (
	// FromMenu is a game at one device, against the computer or a friend.
	FromMenu Source = "menu"
	// FromLink is a game whose second seat goes to whoever opens its link.
	FromLink Source = "link"
)

// Terms are what a game is played under, settled when it is made. With the zero
// Terms, the seats say where it came from.
type Terms struct {
	Source Source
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
}

// Policy is the one place that turns the kind of a game into what is allowed.
func (g *Game) Policy() Policy {
	opponent := g.Opponent()
	if source := g.Terms.Source; source == FromMenu || source == "" && opponent != Link {
		return Policy{BothSeats: opponent == Friend, Help: true}
	}
	return Policy{Remote: true, Consent: true, Help: g.Over()}
}
