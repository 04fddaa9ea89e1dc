package view

import (
	"fmt"
	"strconv"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

// A Table is a game as one visitor sees it. A game without an ID is a fresh
// board, which its first action stores.
type Table struct {
	store.Game
	// Words is the visitor's language.
	Words *words.Language
	// Player, Name and Settings are the visitor's.
	Player   string
	Name     string
	Settings play.Settings

	Score  store.Score
	Ladder play.Ladder
	// Present marks the seats whose holders have the game open.
	Present [2]bool
	// Origin starts every link that is meant for other devices. Local is set if
	// it would work only on the server's machine.
	Origin string
	Local  bool

	// Refusal is why the visitor's request did nothing, and Typed their move.
	Refusal error
	Typed   string
	// MenusChanged is set when the visitor has just changed their settings.
	MenusChanged bool
	// Hint is a search of the position, if the visitor asked for one.
	Hint *engine.Analysis
	// Picked is the piece in hand: see [BoardOptions].
	Picked string
}

func (t *Table) path() string {
	if t.ID == "" {
		return ""
	}
	return Path(t.ID)
}

// Page returns the play page.
func (t *Table) Page() templates.PlayView {
	page := templates.PlayView{Frame: t.frame(), Game: t.game()}
	if _, seated := t.SideOf(t.Player); seated {
		page.SetupAction, page.Menus = "/games", t.menus()
		if t.ID != "" {
			page.SetupAction = t.path() + "/setup"
		}
	}
	return page
}

func (t *Table) frame() templates.Frame {
	f := templates.Frame{
		Section:     "/",
		Description: "Play Ultimate Tic-Tac-Toe against the computer or a friend, and learn from every game.",
		Picture:     t.Origin + PicturePath(t.Played()),
	}
	if t.ID == "" {
		return f
	}
	v := t.History.Variant()
	side, seated := t.SideOf(t.Player)
	f.Private, f.Description = true, fmt.Sprintf("%s after %s. %s", v.Name, count((t.Cursor+1)/2, "move"), v.Rule)
	switch {
	case !seated && t.Waiting():
		f.Title, f.Description = "Join a game of "+v.Name, "You are invited to play, with no account needed. "+v.Rule
	case !seated:
		f.Title = t.publicName(engine.First) + " against " + t.publicName(engine.Second)
	case t.Over():
		f.Title = t.result()
	case t.Waiting():
		f.Title = "Waiting for a friend"
	case t.Opponent() == game.Link && t.CanMove(side) == nil:
		f.Title = "● Your turn"
	case t.Opponent() == game.Link:
		f.Title = t.name(side.Other()) + " to move"
	}
	return f
}

func (t *Table) game() templates.GameView {
	v := t.History.Variant()
	side, seated := t.SideOf(t.Player)
	g := templates.GameView{
		Path: t.path(), Stream: t.stream(), Revision: t.Revision, Ply: t.Cursor, Sound: t.sound(),
		MoveAction: t.path() + "/move",
		Fields:     []templates.Field{{Name: "version", Value: strconv.Itoa(t.Version)}},
		Actions:    t.actions(), Tools: t.tools(), Status: t.status(), Board: t.board(),
		Joinable: !seated && t.Waiting(), Name: t.Name, NameForm: seated && t.Opponent() == game.Link,
		Rule: v.Rule, RuleLink: "/rules#" + v.ID,
		Players: [2]templates.Player{t.player(engine.First), t.player(engine.Second)},
		Moves:   moveList(t.Played()), Score: t.score(), Typed: t.Typed,
	}
	g.Presence = g.Players[0].Presence + "," + g.Players[1].Presence
	if t.ID == "" {
		g.MoveAction = "/games"
		g.Fields = append(append(g.Fields, hiddenFields(t.Settings.Values())...), templates.Field{Name: "moves", Value: t.History.String()})
	}
	if seated {
		g.Name = t.Seats[side].Name // a stream keeps the cookie that it opened with
		moves := v.Start.Moves()
		if now := t.Position().Moves(); len(now) > 0 && now[0].From != engine.NoSquare {
			moves = now
		}
		g.MoveExample = v.Start.FormatMove(moves[len(moves)/2])
	}
	if seated && t.Waiting() {
		g.Invite = &templates.Invite{URL: t.Origin + t.path(), QR: t.path() + "/qr.png", Local: t.Local}
	}
	switch {
	case g.Stream == "" || g.Joinable:
	case t.Over() || t.Waiting() || t.Offer.Open() && t.Offer.By == side:
		g.Check = "Check again"
	case !seated || t.CanMove(side) != nil:
		g.Check = "Check for the move"
	}
	return g
}

// stream is the address of the game's events, if there are any to wait for.
func (t *Table) stream() string {
	switch _, seated := t.SideOf(t.Player); {
	case t.Opponent() == game.Link || !seated && !t.Over():
		// The address changes when a watcher joins, so that the stream opens
		// again with the cookie that holds the seat.
		return t.path() + "/events?seated=" + strconv.FormatBool(seated)
	case t.ComputerToMove():
		return t.path() + "/events?shown=" + strconv.Itoa(t.Revision)
	}
	return ""
}

func (t *Table) board() templates.Board {
	options := BoardOptions{Picked: t.Picked}
	side, seated := t.SideOf(t.Player)
	switch err := t.CanMove(side); {
	case !seated && t.Waiting():
		options.Locked = "Join the game to play."
	case !seated && !t.Over():
		options.Locked = "You are watching this game."
	case err != nil:
		options.Locked = Sentence(err)
	case t.Hint != nil:
		options.Hint = new(t.Hint.Best())
	}
	board := Board(t.Played(), options)
	board.PickAction = t.path()
	if t.Over() {
		for i, small := range board.Smalls {
			if small.State == "required" {
				board.Smalls[i].State = ""
			}
		}
	}
	return board
}

func (t *Table) sound() string {
	switch _, wonBoard := closedBoard(t.Played()).Winner(); {
	case t.Over():
		return "result"
	case wonBoard:
		return "board"
	}
	return "move"
}
