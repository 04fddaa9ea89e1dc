package site

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/lobby"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

// enterLobby returns the visitor's seat. From now on things may wait for them.
func (s *Site) enterLobby(w http.ResponseWriter, r *http.Request) (game.Seat, error) {
	v := identity.Of(r)
	v.Social = true
	s.Hub.Visit(live.Online, v.Player) // a newcomer too, who is about to have the cookie
	if err := identity.Remember(w, r); err != nil {
		return game.Seat{}, err
	}
	return s.seat(r)
}

// readWish reads the fields "variant", "clock" and "rated".
func (s *Site) readWish(w http.ResponseWriter, r *http.Request) (wish lobby.Wish, err error) {
	chosen, err := play.DefaultSettings().With(r.Form.Get)
	if err != nil {
		return wish, err
	}
	wish = lobby.Wish{Variant: chosen.Variant, Clock: chosen.Clock, Key: r.Form.Get("key")}
	if wish.Rated, err = refusal.Switch("rated", r.Form.Get("rated"), false); err == nil {
		wish.Seat, err = s.enterLobby(w, r)
	}
	return wish, err
}

func (s *Site) seek(w http.ResponseWriter, r *http.Request) error {
	wish, err := s.readWish(w, r)
	if err != nil {
		return err
	}
	seek, err := s.Lobby.Seek(r.Context(), wish)
	if err == nil {
		http.Redirect(w, r, view.SeekPath(seek.ID), http.StatusSeeOther)
	}
	return err
}

func (s *Site) challengeForm(w http.ResponseWriter, r *http.Request) error {
	s.render(w, r, http.StatusOK, templates.Challenge(view.Challenge(spoken(r), r.URL.Query(), identity.Of(r).Seat(), nil)))
	return nil
}

func (s *Site) challenge(w http.ResponseWriter, r *http.Request) error {
	var seek store.Seek
	wish, err := s.readWish(w, r)
	if err == nil {
		seek, err = s.Lobby.Challenge(r.Context(), wish, r.Form.Get("username"))
	}
	switch {
	case err == nil:
		http.Redirect(w, r, view.SeekPath(seek.ID), http.StatusSeeOther)
	case refusal.Code(err) != "":
		s.render(w, r, refusal.Status(err), templates.Challenge(view.Challenge(spoken(r), r.Form, identity.Of(r).Seat(), err)))
	default:
		return err
	}
	return nil
}

// showSeek leads to the seek's game once it has one. Asking keeps its owner present.
func (s *Site) showSeek(w http.ResponseWriter, r *http.Request) (err error) {
	ctx, v := r.Context(), identity.Of(r)
	page := view.SeekPage{Words: spoken(r), Visitor: v.Seat(), Settings: v.Settings}
	if page.Seek, err = s.Lobby.Look(ctx, chi.URLParam(r, "id"), v.Player); err != nil {
		return err
	}
	if page.Seek.Game != "" {
		http.Redirect(w, r, view.Path(page.Seek.Game), http.StatusSeeOther)
		return nil
	}
	if page.Hall, err = s.Lobby.Hall(ctx, v.Player); err != nil {
		return err
	}
	page.InvitedOnline = s.Lobby.Online(page.Seek.Invited.Player)
	status, updates := http.StatusOK, templates.Live{Topics: []string{lobby.Topic, live.Online, live.Bots}}
	if page.Seek.Ending != store.SeekOpen {
		status = http.StatusGone
	} else if page.Seek.Owner.Player == v.Player {
		updates.Present, updates.Reload = live.Online, true
	}
	s.renderLive(w, r, status, templates.Seek(page.Page()), updates)
	return nil
}

func (s *Site) acceptSeek(w http.ResponseWriter, r *http.Request) error {
	seat, err := s.enterLobby(w, r)
	if err != nil {
		return err
	}
	seek, err := s.Lobby.Accept(r.Context(), chi.URLParam(r, "id"), seat)
	return leaveSeek(w, r, seek, err)
}

func (s *Site) declineSeek(w http.ResponseWriter, r *http.Request) error {
	block, err := refusal.Switch("block", r.Form.Get("block"), false)
	if err != nil {
		return err
	}
	seek, err := s.Lobby.Decline(r.Context(), chi.URLParam(r, "id"), identity.Of(r).Player, block)
	return leaveSeek(w, r, seek, err)
}

func (s *Site) withdrawSeek(w http.ResponseWriter, r *http.Request) error {
	seek, err := s.Lobby.Withdraw(r.Context(), chi.URLParam(r, "id"), identity.Of(r).Player)
	return leaveSeek(w, r, seek, err)
}

// leaveSeek answers a change to a seek with its game, which even one who withdrew too late is expected at.
func leaveSeek(w http.ResponseWriter, r *http.Request, seek store.Seek, err error) error {
	switch {
	case err != nil:
	case seek.Game != "":
		http.Redirect(w, r, view.Path(seek.Game), http.StatusSeeOther)
	default:
		toPeople(w, r)
	}
	return err
}

// toPeople also answers a visit to the address of a post, which a refusal leaves in the browser.
func toPeople(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, "/people", http.StatusSeeOther)
}
