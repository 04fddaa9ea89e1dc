package site

import (
	"context"
	"net/http"
	"net/url"
	"path"
	"time"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

// replyWait is how long a plain post waits for the computer.
const replyWait = 5 * time.Second

// A change acts on the game in the URL, and returns the game to show next.
type change func(*http.Request) (store.Game, error)

// action makes a handler of a change.
func (s *Site) action(apply change) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		g, err := apply(r)
		if err != nil {
			return err
		}
		identity.Of(r).SitAt(&g)
		if err := identity.Remember(w, r); err != nil {
			return err
		}
		s.showChange(w, r, g)
		return nil
	})
}

// showChange answers a post that succeeded. htmx gets the game at once, and the
// computer's reply later as an event. A plain post waits for that reply.
func (s *Site) showChange(w http.ResponseWriter, r *http.Request, g store.Game) {
	if partial(r) {
		s.renderTable(w, r, http.StatusOK, s.table(r, g))
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), replyWait)
	defer cancel()
	s.Play.AwaitReply(ctx, g)
	http.Redirect(w, r, view.Path(g.ID), http.StatusSeeOther)
}

func request(r *http.Request) play.Request {
	request := play.Request{ID: chi.URLParam(r, "id"), Player: identity.Of(r).Player, Version: r.Form.Get("version")}
	if key := r.Form.Get("key"); key != "" {
		request.Key = requestKey(key, path.Base(r.URL.Path), r.Form.Get("move"))
	}
	return request
}

// requestKey tells apart the posts of one page, whose forms share a key.
func requestKey(pageKey, action, move string) string {
	return pageKey + " " + action + " " + move
}

func (s *Site) act(action play.Action) change {
	return func(r *http.Request) (store.Game, error) { return s.Play.Act(r.Context(), request(r), action) }
}

func (s *Site) move(r *http.Request) (store.Game, error) {
	return s.Play.Act(r.Context(), request(r), play.Move(r.Form.Get("move")))
}

func (s *Site) undo(r *http.Request) (store.Game, error) { return s.Play.Undo(r.Context(), request(r)) }

func (s *Site) answerOffer(accept bool) change {
	return func(r *http.Request) (store.Game, error) {
		return s.Play.Answer(r.Context(), request(r), game.OfferKind(r.Form.Get("offer")), accept)
	}
}

func (s *Site) withdraw(r *http.Request) (store.Game, error) {
	return s.Play.Withdraw(r.Context(), request(r), game.OfferKind(r.Form.Get("offer")))
}

func (s *Site) join(r *http.Request) (store.Game, error) {
	v := identity.Of(r)
	g, err := s.Play.Join(r.Context(), chi.URLParam(r, "id"), v.Player, s.naming(r))
	if err == nil {
		v.KeepName(&g)
	}
	return g, err
}

// naming gives the name that others will see the visitor by.
func (s *Site) naming(r *http.Request) play.Naming {
	return func() (string, error) {
		seat, err := s.seat(r)
		return seat.Name, err
	}
}

func (s *Site) rename(r *http.Request) (store.Game, error) {
	v := identity.Of(r)
	r.Form.Set("name", r.Form.Get("name")) // to give none is to have none
	g, err := s.Play.Rename(r.Context(), chi.URLParam(r, "id"), v.Player, s.naming(r))
	if err == nil {
		v.KeepName(&g)
	}
	return g, err
}

func (s *Site) rematch(r *http.Request) (store.Game, error) {
	id, v := chi.URLParam(r, "id"), identity.Of(r)
	return s.Play.Rematch(r.Context(), id, v.Player, v.MenusAt(id))
}

// toGame answers a visit to the address of an action, which a refusal leaves in the
// browser without JavaScript.
func toGame(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, view.Path(url.PathEscape(chi.URLParam(r, "id"))), http.StatusSeeOther)
}
