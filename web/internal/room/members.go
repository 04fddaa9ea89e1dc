package room

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// A Joining is what someone gives at the door.
type Joining struct {
	Name string
	// MadeNames are the nicknames that the room may give out.
	MadeNames []string
	// Returning claims the place that has the name, if its holder is not at this meeting.
	// School computers often forget their cookies overnight.
	Returning bool
}

// WasHere is the code of the refusal that offers a place to someone [Joining.Returning].
const WasHere = "name-was-here"

// Join gives a visitor a place, or their old one back. Someone inside keeps their name, and stops sitting out.
func (s *Service) Join(ctx context.Context, r *Room, v Visitor, j Joining) (err error) {
	if _, inside := r.Inside(v.Player); inside {
		return s.asMember(ctx, r.ID, v.Player, func(m *store.Member) { m.State = store.Ready })
	}
	if err := r.Door(v); err != nil {
		return err
	}
	if r.AsksName(v) {
		if j.Name, err = s.nickname(ctx, r, j.Name); err != nil {
			return err
		}
	}
	return s.change(ctx, r.ID, func(e *edit) error { return e.join(v, j) })
}

// AsksName reports whether a visitor chooses a nickname at the door. A bot goes by its username, as any account does in public.
func (r *Room) AsksName(v Visitor) bool { return !r.MadeNames && !r.byUsername(v) }

func (r *Room) byUsername(v Visitor) bool {
	return r.Listed && v.Username != "" || name.IsBot(v.Username)
}

// nickname lets a pupil be Sam in class even if some account is.
func (s *Service) nickname(ctx context.Context, r *Room, text string) (cleaned string, err error) {
	if r.Listed {
		cleaned, err = s.publicNames(ctx, text)
	} else {
		cleaned, err = name.Guest(text)
	}
	if err == nil && cleaned == "" {
		err = refusal.New("needs-nickname")
	}
	return cleaned, err
}

func (e *edit) join(v Visitor, j Joining) (err error) {
	m, known := e.MemberOf(v.Player)
	if known && !m.Gone() {
		return nil
	}
	if err := e.Door(v); err != nil {
		return err
	}
	if !known {
		m = store.Member{Number: len(e.Members) + 1, Player: v.Player}
	}
	switch m.Account = e.byUsername(v); {
	case m.Account:
		m.Name = v.Username
	case e.MadeNames && !known:
		m.Name, err = e.makeName(j.MadeNames)
	case !e.MadeNames:
		m.Name = j.Name
		if holder, taken := e.namesake(m); taken && (known || !e.unclaimed(holder)) {
			err = nameTaken(holder)
		} else if taken && !j.Returning {
			err = refusal.New("name-was-here", "name", engine.Quote(holder.Name, name.Longest))
		} else if taken {
			return e.move(holder, v.Player)
		}
	}
	if err != nil {
		return err
	}
	m.State, m.Seen = store.Ready, e.Now
	return e.reseat(m)
}

func nameTaken(holder store.Member) error {
	return refusal.New("nickname-taken", "name", engine.Quote(holder.Name, name.Longest))
}

// namesake finds another member whose name could be taken for m's.
func (r *Room) namesake(m store.Member) (store.Member, bool) {
	return r.memberWhere(func(other store.Member) bool { return other.Number != m.Number && name.Alike(m.Name, other.Name) })
}

// unclaimed reports whether a place can be had by its name alone.
func (r *Room) unclaimed(m store.Member) bool {
	return !r.Listed && !m.Account && m.State != store.Removed && !r.Attending(m)
}

func (r *Room) makeName(names []string) (string, error) {
	free := slices.DeleteFunc(slices.Clone(names), func(made string) bool {
		return slices.ContainsFunc(r.Members, func(m store.Member) bool { return m.Name == made })
	})
	if len(free) == 0 {
		return "", refusal.New("room-full", "most", MostPeople)
	}
	return free[rand.N(len(free))], nil
}

// Attend notes that a member has opened the room, at most once an hour, and brings r up to date.
// Whoever sat out at the last meeting takes part in this one.
func (s *Service) Attend(ctx context.Context, r *Room, player string) (err error) {
	was, inside := r.Inside(player)
	if !inside || r.Now.Sub(was.Seen) < time.Hour {
		return nil
	}
	err = s.asMember(ctx, r.ID, player, func(m *store.Member) {
		if !r.Attending(was) {
			m.State = store.Ready
		}
	})
	if err == nil {
		*r, err = load(ctx, s.store, r.ID, s.store.Now())
	}
	return err
}

func (s *Service) asMember(ctx context.Context, id, player string, apply func(*store.Member)) error {
	return s.change(ctx, id, func(e *edit) error {
		m, inside := e.Inside(player)
		if !inside {
			return refusal.New("not-in-room")
		}
		m.Seen = e.Now
		apply(&m)
		return e.put(m)
	})
}

// SetOwnState has a player take part, sit out or leave. One who leaves a game unfinished loses it.
func (s *Service) SetOwnState(ctx context.Context, id, player, state string) error {
	chosen, err := choose("state", state, store.Ready, store.Resting, store.Departed)
	if err != nil {
		return err
	}
	return s.asMember(ctx, id, player, func(m *store.Member) { m.State = chosen })
}

// onMember is a command that concerns one member.
func (s *Service) onMember(ctx context.Context, id string, v Visitor, number int, apply func(*edit, store.Member) error) error {
	return s.command(ctx, id, v, func(e *edit) error {
		m, err := e.numbered(number)
		if err != nil {
			return err
		}
		return apply(e, m)
	})
}

// SetState is the host's way to have a member take part or sit out, or to remove them.
func (s *Service) SetState(ctx context.Context, id string, v Visitor, number int, state string) error {
	chosen, err := choose("state", state, store.Ready, store.Resting, store.Removed)
	if err != nil {
		return err
	}
	return s.onMember(ctx, id, v, number, func(e *edit, m store.Member) error {
		switch {
		case chosen == store.Removed:
			m.Pass = store.Pass{}
		case m.Player == "" || m.State == store.Departed:
			return refusal.New("no-member")
		case m.Gone() && e.vacancy(0) != nil:
			return e.vacancy(0)
		default:
			m.Seen = e.Now // the host has seen them
		}
		m.State = chosen
		return e.put(m)
	})
}

// Rename changes a member's nickname, in past results and games too.
func (s *Service) Rename(ctx context.Context, r *Room, v Visitor, number int, text string) error {
	nickname, err := s.nickname(ctx, r, text)
	if err != nil {
		return err
	}
	return s.onMember(ctx, r.ID, v, number, func(e *edit, m store.Member) error {
		if m.Account {
			return refusal.New("member-has-account")
		}
		m.Name = nickname
		if holder, taken := e.namesake(m); taken {
			return nameTaken(holder)
		}
		return e.reseat(m)
	})
}
