package identity

import (
	"cmp"
	"crypto/rand"
	"errors"
	"net/http"
	"slices"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/account"
	"example.com/uttt/web/internal/limit"
)

// mostKnown is how many accounts a shared browser is known to.
const mostKnown = 5

// Verify gives the visitor the account that their cookie opens. A device that has been
// signed out is a newcomer. A guest costs no query.
func Verify(r *http.Request) error {
	v := Of(r)
	if v.token == "" {
		return nil
	}
	session, err := v.accounts.Resume(r.Context(), v.token)
	if errors.Is(err, account.ErrSignedOut) {
		v.SignOut()
		return nil
	} else if err == nil {
		v.assume(session)
	}
	return err
}

// Confirm is for a connection that outlives its request. It returns an error once the
// request's device has been signed out, and costs a guest no query.
func Confirm(r *http.Request) (err error) {
	if v := Of(r); v.token != "" {
		_, err = v.accounts.Resume(r.Context(), v.token)
	}
	return err
}

func (v *Visitor) assume(s *account.Session) {
	v.Player, v.Name, v.Username, v.Moderator, v.Lessons = s.Player, s.Username, s.Username, s.Moderator, s.Lessons
	v.Social, v.newcomer, v.token, v.signedIn = true, false, s.Token, s
}

// Session returns the visitor's session, or nil for a guest.
func (v *Visitor) Session() *account.Session { return v.signedIn }

// SignIn makes the visitor the holder of a new session.
func (v *Visitor) SignIn(s *account.Session) {
	if v.signedIn != nil && v.Player != s.Player {
		v.Current = ""
	}
	v.assume(s)
	others := slices.DeleteFunc(v.known, func(player string) bool { return player == s.Player })
	v.known = append([]string{s.Player}, others[:min(len(others), mostKnown-1)]...)
}

// SignOut makes the visitor a newcomer, who keeps only the browser's menus.
func (v *Visitor) SignOut() {
	*v = Visitor{Player: rand.Text(), Settings: v.Settings, newcomer: true, known: v.known, session: v.session, accounts: v.accounts}
	if v.Settings.Opponent == game.Link {
		v.Settings.Opponent = game.Computer
	}
}

// TakeSeat makes the visitor the player whose seat was carried here, with a session unless that is a guest.
func (v *Visitor) TakeSeat(from account.Carry, s *account.Session) {
	if s != nil {
		v.SignIn(s)
	} else {
		v.Player, v.Name, v.Social, v.newcomer = from.Player, cmp.Or(from.Name, v.Name), true, false
		for _, slug := range from.Lessons {
			v.Solve(slug)
		}
	}
	v.Current = cmp.Or(from.Current, v.Current)
}

// Caller returns the request's visitor as the use cases of accounts know them.
func Caller(r *http.Request) account.Caller {
	v := Of(r)
	return account.Caller{
		Player: v.Player, Session: v.signedIn, Name: v.Name, Current: v.Current, Lessons: v.Lessons, Known: v.known,
		Address: limit.Address(r), Agent: agentOf(r.UserAgent()),
	}
}
