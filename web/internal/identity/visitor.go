package identity

import (
	"slices"

	"github.com/gorilla/sessions"

	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

// A Visitor is what the cookie holds. Nothing is sent to the browser until [Remember].
type Visitor struct {
	Player string
	Name   string
	// Current is the ID of the game that they last sat at.
	Current  string
	Settings play.Settings
	// Lessons are the slugs of those solved.
	Lessons []string

	newcomer bool
	session  *sessions.Session
}

// Proven returns the player's ID if it came in a cookie, and "" for a newcomer.
func (v *Visitor) Proven() string {
	if v.newcomer {
		return ""
	}
	return v.Player
}

// Spec describes a game from the start with the visitor's settings.
func (v *Visitor) Spec() play.Spec {
	return play.Spec{Settings: v.Settings, Player: v.Player, Name: v.Name}
}

// SitAt makes a game the current one. The menus follow it, so that they differ from
// the board only by the visitor's choice.
func (v *Visitor) SitAt(g *store.Game) {
	if v.Current != g.ID {
		v.Current, v.Settings = g.ID, v.Settings.Following(&g.Game, v.Player)
	}
}

// MenusAt returns the visitor's settings if they were chosen at a game, or else nil.
func (v *Visitor) MenusAt(id string) *play.Settings {
	if v.Current != id {
		return nil
	}
	return &v.Settings
}

// KeepName takes the visitor's name from their seat in a game.
func (v *Visitor) KeepName(g *store.Game) {
	side, _ := g.SideOf(v.Player)
	v.Name = g.Seats[side].Name
}

// Solve notes that a lesson is solved.
func (v *Visitor) Solve(slug string) {
	if !slices.Contains(v.Lessons, slug) {
		v.Lessons = append(v.Lessons, slug)
	}
}
