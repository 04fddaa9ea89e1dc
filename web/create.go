package web

import (
	"math/rand/v2"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/play"
)

func (s *server) createGame(w http.ResponseWriter, r *http.Request) error {
	v := s.visitor(r)
	g, err := gameFromForm(r, v)
	if err != nil {
		return play.Illegal(err)
	}
	stored, err := s.play.Create(r.Context(), g)
	if err != nil {
		return err
	}
	v.current = stored.ID
	if err := s.remember(w, r, v); err != nil {
		return err
	}
	if r.Form.Has("hint") && !r.Form.Has("move") {
		s.showHint(w, r, v, stored)
	} else {
		s.showChange(w, r, v, stored)
	}
	return nil
}

// gameFromForm builds the game that a post to /games describes, and takes its
// settings as the visitor's.
func gameFromForm(r *http.Request, v *visitor) (g game.Game, err error) {
	settings, err := play.DefaultSettings().With(r.Form.Get)
	if err != nil {
		return g, err
	}
	// A menu that does not apply is not sent, and keeps its choice for when it does.
	if settings.Opponent != game.Computer && !r.Form.Has("level") {
		settings.Level = v.settings.Level
	}
	if settings.Opponent == game.Friend && !r.Form.Has("side") {
		settings.Side = v.settings.Side
	}
	v.settings = settings
	if r.Form.Has("name") {
		if v.name, err = game.CleanName(r.Form.Get("name")); err != nil {
			return g, err
		}
	}
	h, err := game.Replay(settings.Variant, strings.TrimSpace(r.Form.Get("position")), r.Form.Get("moves"))
	if err != nil {
		return g, err
	}

	side, moving, hinting := chosenSide(settings.Side), r.Form.Has("move"), r.Form.Has("hint")
	if settings.Opponent == game.Friend || settings.Side == "random" && (moving || hinting) {
		side = h.Last().Turn() // the coin was tossed when the fresh board was drawn
	}
	g = game.New(h, v.seats(side))
	switch {
	case moving:
		err = play.Move(r.Form.Get("move"))(&g, side)
	case hinting:
		err = play.CanHint(&g, side)
	}
	return g, err
}

// setUp remembers a change of the menus, and applies it at once if the game is untouched.
func (s *server) setUp(w http.ResponseWriter, r *http.Request) error {
	v := s.visitor(r)
	settings, err := v.settings.With(r.Form.Get)
	if err != nil {
		return play.Illegal(err)
	}
	v.settings = settings
	h, err := game.Replay(settings.Variant, "", "")
	if err != nil {
		return err
	}
	g, err := s.play.Reset(r.Context(), chi.URLParam(r, "id"), v.player, game.New(h, v.seats(chosenSide(settings.Side))))
	if err != nil {
		return err
	}
	v.current = g.ID
	if err := s.remember(w, r, v); err != nil {
		return err
	}
	if g.Untouched() || !partial(r) {
		s.showChange(w, r, v, g)
		return nil
	}
	table := s.table(r, v, g)
	table.MenusChanged = true
	s.renderTable(w, r, http.StatusOK, table)
	return nil
}

func chosenSide(choice string) engine.Side {
	if choice == "o" || choice == "random" && rand.N(2) == 1 {
		return engine.Second
	}
	return engine.First
}

// seats puts the visitor on one side and the opponent of their settings on the other.
func (v *visitor) seats(side engine.Side) (seats [2]game.Seat) {
	seats[side] = game.Seat{Player: v.player, Name: v.name}
	switch v.settings.Opponent {
	case game.Computer:
		seats[side.Other()].Level = v.settings.Level
	case game.Friend:
		seats = [2]game.Seat{{Player: v.player}, {Player: v.player}}
	case game.Link: // the other seat stays open
	}
	return seats
}
