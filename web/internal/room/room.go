package room

import (
	"slices"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/pairing"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// A Room is a room as it stands at one time.
type Room struct {
	store.Room
	// Members holds everyone who has had a place, by number.
	Members []store.Member
	// Tournament is the latest, or nil if there has been none.
	Tournament *Tournament
	Now        time.Time
}

// HostedBy reports whether a visitor has the host's tools, as moderators do in a public room.
func (r *Room) HostedBy(v Visitor) bool { return v.Player == r.Host || v.Moderator && r.Listed }

// MemberOf returns a player's place, in whatever state.
func (r *Room) MemberOf(player string) (store.Member, bool) {
	return r.memberWhere(func(m store.Member) bool { return m.Player == player })
}

func (r *Room) memberWhere(matches func(store.Member) bool) (store.Member, bool) {
	if i := slices.IndexFunc(r.Members, matches); i >= 0 {
		return r.Members[i], true
	}
	return store.Member{}, false
}

// Inside returns a player's place, unless they have left it or been removed.
func (r *Room) Inside(player string) (store.Member, bool) {
	return r.memberWhere(func(m store.Member) bool { return m.Player == player && !m.Gone() })
}

// Member returns the one who plays as an entrant.
func (r *Room) Member(e pairing.Entrant) store.Member { return r.Members[e-1] }

func (r *Room) numbered(number int) (store.Member, error) {
	if number < 1 || number > len(r.Members) {
		return store.Member{}, refusal.New("no-member")
	}
	return r.Members[number-1], nil
}

// People returns the members who have not gone.
func (r *Room) People() []store.Member {
	return slices.DeleteFunc(slices.Clone(r.Members), store.Member.Gone)
}

// Knows reports whether the room's code is no secret from a visitor.
func (r *Room) Knows(v Visitor) bool {
	_, known := r.MemberOf(v.Player)
	return known || r.Listed || r.HostedBy(v)
}

var (
	errLocked  = refusal.New("room-locked")
	errRemoved = refusal.New("room-removed")
)

// Admits returns the reason, if any, that a visitor with the code may not see the room's
// people and results. While the door is open, anyone could join and see them.
func (r *Room) Admits(v Visitor) error {
	m, known := r.MemberOf(v.Player)
	switch {
	case r.HostedBy(v), r.Listed, known && !m.Gone():
		return nil
	case m.State == store.Removed:
		return errRemoved
	case r.Locked:
		return errLocked
	}
	return nil
}

// Door returns the reason, if any, that a visitor may not join.
func (r *Room) Door(v Visitor) error {
	m, known := r.MemberOf(v.Player)
	switch {
	case m.State == store.Removed:
		return errRemoved
	case r.Locked && !r.HostedBy(v):
		return errLocked
	case name.IsBot(v.Username) && !r.Bots:
		return refusal.New("no-bots-here")
	case r.UnderWay() && r.Tournament.Rated && v.Username == "":
		return refusal.New("room-needs-account")
	case known:
		return r.vacancy(0)
	}
	return r.vacancy(1)
}

// The most people that a room holds at once, and that it ever holds.
const (
	MostPeople = 200
	mostPlaces = 1000
)

func (r *Room) vacancy(newPlaces int) error {
	switch {
	case len(r.People()) >= MostPeople:
		return refusal.New("room-full", "most", MostPeople)
	case len(r.Members)+newPlaces > mostPlaces:
		return refusal.New("room-used-up", "most", mostPlaces)
	}
	return nil
}

// sitting is how long someone who has opened the room is taken to be at today's meeting.
const sitting = 6 * time.Hour

// Attending reports whether a member has come to this meeting: last week's class may not be
// this week's. A bot never opens the room, so it is taken to be there.
func (r *Room) Attending(m store.Member) bool {
	since := r.Now
	if r.UnderWay() {
		since = slices.MinFunc([]time.Time{since, r.Tournament.Starts}, time.Time.Compare)
	}
	return m.Seen.After(since.Add(-sitting)) || isBot(m)
}

func isBot(m store.Member) bool { return m.Account && name.IsBot(m.Name) }

// Field returns those who are ready to be paired, in the order of arrival.
func (r *Room) Field() (field []pairing.Entrant) {
	rated := r.UnderWay() && r.Tournament.Rated
	for _, m := range r.Members {
		if m.State == store.Ready && r.Attending(m) && (m.Account || !rated) && (r.Bots || !isBot(m)) {
			field = append(field, pairing.Entrant(m.Number))
		}
	}
	return field
}

// UnderWay reports whether a tournament has been started or announced, and is not over.
func (r *Room) UnderWay() bool { return r.Tournament != nil && r.Tournament.Stage != store.Over }

// JustEnded reports whether a tournament with any games has ended at this meeting.
func (r *Room) JustEnded() bool {
	t := r.Tournament
	return t != nil && t.Stage == store.Over && len(t.Bouts) > 0 && r.Now.Sub(t.Ends) < sitting
}

// GameOf returns the ID of the game that a player has to play here, or "".
func (r *Room) GameOf(player string) string {
	if m, inside := r.Inside(player); inside && r.UnderWay() {
		if b, _ := r.Tournament.LastBout(m); b.Playing() {
			return b.Game
		}
	}
	return ""
}

// Live reports whether the latest tournament is played at one sitting, and not by days a move.
func (r *Room) Live() bool {
	_, clock, _ := Rules(r.Tournament.Tournament) // if they are unreadable, it has no games
	return clock.Speed() != game.Daily
}

// Presence returns a test of whether a member has the room open, or their last game in it.
func (s *Service) Presence(r *Room) func(store.Member) bool {
	return func(m store.Member) bool {
		if s.hub.Present(Topic(r.ID), m.Player) || s.hub.Present(live.Bots, m.Player) {
			return true
		} else if r.Tournament == nil {
			return false
		}
		last, _ := r.Tournament.LastBout(m)
		return s.hub.Present(last.Game, m.Player)
	}
}
