package web

import (
	"context"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

// answerWait is how long a plain post waits for the computer.
const answerWait = 5 * time.Second

// A change acts on the game in the URL, and returns the game to show next.
type change func(*http.Request, *visitor) (store.Game, error)

// action makes a handler of a change.
func (s *server) action(apply change) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		v := s.visitor(r)
		name := v.name
		g, err := apply(r, v)
		if err != nil {
			return err
		}
		if v.sitAt(g) || v.name != name {
			if err := s.remember(w, r, v); err != nil {
				return err
			}
		}
		s.showChange(w, r, v, g)
		return nil
	})
}

// showChange answers a post that succeeded. htmx gets the game at once, and the
// computer's answer later as an event. A plain post waits for that answer.
func (s *server) showChange(w http.ResponseWriter, r *http.Request, v *visitor, g store.Game) {
	if partial(r) {
		s.renderTable(w, r, http.StatusOK, s.table(r, v, g))
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), answerWait)
	defer cancel()
	s.play.AwaitAnswer(ctx, g)
	http.Redirect(w, r, view.Path(g.ID), http.StatusSeeOther)
}

func request(r *http.Request, v *visitor) play.Request {
	return play.Request{ID: chi.URLParam(r, "id"), Player: v.player, Version: r.Form.Get("version")}
}

func (s *server) act(action play.Action) change {
	return func(r *http.Request, v *visitor) (store.Game, error) {
		return s.play.Act(r.Context(), request(r, v), action)
	}
}

func (s *server) move(r *http.Request, v *visitor) (store.Game, error) {
	return s.play.Act(r.Context(), request(r, v), play.Move(r.Form.Get("move")))
}

func (s *server) undo(r *http.Request, v *visitor) (store.Game, error) {
	return s.play.Undo(r.Context(), request(r, v))
}

func (s *server) redo(r *http.Request, v *visitor) (store.Game, error) {
	return s.play.Act(r.Context(), request(r, v), func(g *game.Game, _ engine.Side) error { return g.Redo() })
}

func (s *server) answerOffer(accept bool) change {
	return func(r *http.Request, v *visitor) (store.Game, error) {
		return s.play.Act(r.Context(), request(r, v), func(g *game.Game, side engine.Side) error {
			return g.Answer(side, game.OfferKind(r.Form.Get("offer")), accept)
		})
	}
}

func (s *server) join(r *http.Request, v *visitor) (store.Game, error) {
	name := v.name
	if r.Form.Has("name") {
		name = r.Form.Get("name")
	}
	return v.keepName(s.play.Join(r.Context(), chi.URLParam(r, "id"), v.player, name))
}

func (s *server) rename(r *http.Request, v *visitor) (store.Game, error) {
	return v.keepName(s.play.Rename(r.Context(), chi.URLParam(r, "id"), v.player, r.Form.Get("name")))
}

// keepName passes on the result of a change, and takes the visitor's name from it.
func (v *visitor) keepName(g store.Game, err error) (store.Game, error) {
	if err == nil {
		side, _ := g.SideOf(v.player)
		v.name = g.Seats[side].Name
	}
	return g, err
}

func (s *server) rematch(r *http.Request, v *visitor) (store.Game, error) {
	return s.play.Rematch(r.Context(), chi.URLParam(r, "id"), v.player)
}
