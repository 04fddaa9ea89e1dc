package identity

import (
	"slices"

	"github.com/gorilla/sessions"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/account"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

// A Visitor is what the cookie holds, and the account that it opens, if any. Nothing is sent to the browser until [Remember].
type Visitor struct {
	Player string
	// Name is the username, or what a guest last called themselves.
	Name string
	// Username is empty for a guest.
	Username  string
	Moderator bool
	// Social is set once they have had dealings with other people, so that something may wait for them.
	Social bool
	// Current is the ID of the game that they last sat at.
	Current  string
	Settings play.Settings
	// Lessons are the slugs of those solved.
	Lessons []string

	newcomer bool
	// solved is set while the store lacks one of Lessons.
	solved bool
	// token is the device's, and signedIn what it was found to open.
	token    string
	signedIn *account.Session
	// known are the accounts that this browser has been signed in to, the latest first.
	known    []string
	session  *sessions.Session
	accounts *account.Service
}

// Seat returns the visitor as a game shows them.
func (v *Visitor) Seat() game.Seat {
	return game.Seat{Player: v.Player, Name: v.Name, Account: v.Username != ""}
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
	v.Social = v.Social || g.Policy().Remote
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
		v.Lessons, v.solved = append(v.Lessons, slug), true
	}
}
