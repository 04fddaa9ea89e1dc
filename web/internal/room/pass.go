package room

import (
	"context"
	"crypto/subtle"
	"slices"
	"strings"
	"time"

	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// PassLife is how long a pass can be used.
const PassLife = 15 * time.Minute

// errWrongPass reports a pass that is mistyped, used or out of date.
var errWrongPass = refusal.New("wrong-pass")

// Valid returns a pass's code, or "" if it cannot be used.
func (r *Room) Valid(p store.Pass) string {
	if r.Now.Before(p.Until) {
		return p.Code
	}
	return ""
}

// IssuePass makes a pass for a member's place, in place of any earlier one. The place
// moves only within the room: a host gets no way to a pupil's other games or account.
func (s *Service) IssuePass(ctx context.Context, id string, v Visitor, number int) error {
	return s.onMember(ctx, id, v, number, func(e *edit, m store.Member) error {
		if m.Account {
			return refusal.New("member-has-account")
		}
		m.Pass = store.Pass{Code: newCode(), Until: e.Now.Add(PassLife)}
		return e.put(m)
	})
}

// IssueHostPass makes a pass for the host's role.
func (s *Service) IssueHostPass(ctx context.Context, id string, v Visitor) error {
	return s.command(ctx, id, v, func(e *edit) error {
		e.Pass = store.Pass{Code: newCode(), Until: e.Now.Add(PassLife)}
		return e.save()
	})
}

// UsePass moves a place, or the host's role, to a visitor, even through a locked door.
func (s *Service) UsePass(ctx context.Context, id string, v Visitor, typed string) error {
	return s.guesses.Guess(s.store.Now(), v.Address, errWrongPass, func() error { return s.usePass(ctx, id, v.Player, typed) })
}

func (s *Service) usePass(ctx context.Context, id, player, typed string) error {
	code, ok := readCode(typed)
	if !ok {
		return errWrongPass
	}
	return s.change(ctx, id, func(e *edit) error {
		opens := func(p store.Pass) bool { return subtle.ConstantTimeCompare([]byte(e.Valid(p)), []byte(code)) == 1 }
		if opens(e.Pass) {
			e.Host, e.Pass = player, store.Pass{}
			return e.save()
		}
		if m, found := e.memberWhere(func(m store.Member) bool { return opens(m.Pass) }); found {
			return e.move(m, player)
		}
		return errWrongPass
	})
}

// move gives a place to a player, with its game and the tasks done. They give up any other.
func (e *edit) move(m store.Member, player string) error {
	other, has := e.MemberOf(player)
	if has = has && other.Number != m.Number; has && e.GameOf(player) != "" {
		return refusal.New("pass-during-game")
	}
	marks, err := e.tx.Marks(e.ctx, e.ID, m.Number)
	if err != nil {
		return err
	}
	done := strings.Fields(m.Carried)
	for _, mark := range marks {
		if mark.Done && !slices.Contains(done, mark.Task) {
			done = append(done, mark.Task)
		}
	}
	m.Player, m.State, m.Carried, m.Pass, m.Seen = player, store.Ready, strings.Join(done, " "), store.Pass{}, e.Now
	if err := e.reseat(m); err != nil || !has {
		return err
	}
	other.Player, other.State = "", store.Departed
	return e.put(other)
}
