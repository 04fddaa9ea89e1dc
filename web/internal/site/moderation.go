package site

import (
	"net/http"
	"strconv"
	"strings"
	"time"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

func (s *Site) needModerator(next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if !identity.Of(r).Moderator {
			return refusal.New("not-moderator")
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

// moderation shows the case of the query "username", or else the queue. It also takes "done".
func (s *Site) moderation(w http.ResponseWriter, r *http.Request) error {
	page, status := view.ModerationPage{Words: spoken(r), Now: s.Play.Now(), Done: r.FormValue("done")}, http.StatusOK
	if username := strings.TrimSpace(r.FormValue("username")); username != "" {
		account, err := s.Accounts.Named(r.Context(), username)
		if err == nil {
			return s.renderCase(w, r, status, page, account.Player)
		}
		status, page.Refusal = s.explain(r, err)
		page.Typed = username
	}
	queue, err := s.Standing.Queue(r.Context())
	if err != nil {
		return err
	}
	s.render(w, r, status, templates.ReportQueue(page.Queue(queue)))
	return nil
}

func (s *Site) renderCase(w http.ResponseWriter, r *http.Request, status int, page view.ModerationPage, player string) error {
	c, err := s.Standing.Case(r.Context(), player)
	if err == nil {
		s.render(w, r, status, templates.Moderation(page.Case(c)))
	}
	return err
}

// A measure is something that a moderator does about an account.
type measure func(*http.Request, store.Account) error

// moderate takes a measure about the account in the field "player". That is an ID, since
// a name may have passed to somebody else while the page was open.
func (s *Site) moderate(name string, take measure) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		c, err := s.Standing.Case(r.Context(), r.FormValue("player"))
		if err != nil {
			return err
		}
		if err := take(r, c.Account); err != nil {
			page := view.ModerationPage{Words: spoken(r), Now: s.Play.Now(), Typed: r.FormValue("username")}
			status, reason := s.explain(r, err)
			page.Refusal = reason
			return s.renderCase(w, r, status, page, c.Account.Player)
		}
		s.Log.Info("a moderator acted", "moderator", identity.Of(r).Username, "measure", name, "account", c.Account.Username)
		if name == "dismiss" {
			http.Redirect(w, r, "/moderation?done=dismiss", http.StatusSeeOther)
			return nil
		}
		if c, err = s.Standing.Case(r.Context(), c.Account.Player); err == nil { // for its name
			http.Redirect(w, r, view.CasePath(c.Account.Username, name), http.StatusSeeOther)
		}
		return err
	})
}

func (s *Site) renameAccount(r *http.Request, a store.Account) error {
	return s.Accounts.Rename(r.Context(), a.Player, r.FormValue("username"))
}

func (s *Site) closeAccount(r *http.Request, a store.Account) error {
	return s.Accounts.Close(r.Context(), a.Player)
}

func (s *Site) reopenAccount(r *http.Request, a store.Account) error {
	return s.Accounts.Reopen(r.Context(), a.Player)
}

func (s *Site) cancelRatings(r *http.Request, a store.Account) error {
	_, err := s.Standing.CancelRatings(r.Context(), a.Player)
	return err
}

// dismissReports takes the field "until", in Unix milliseconds. Without it, it dismisses them all.
func (s *Site) dismissReports(r *http.Request, a store.Account) error {
	until := s.Play.Now()
	if milliseconds, err := strconv.ParseInt(r.FormValue("until"), 10, 64); err == nil {
		until = time.UnixMilli(milliseconds)
	}
	return s.Standing.Dismiss(r.Context(), a.Player, until)
}
