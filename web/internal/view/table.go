package view

import (
	"net/url"
	"strconv"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/lesson"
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
	// Claimable is set if the visitor's opponent has been gone long enough for a claim.
	Claimable bool
	// Now is when the clocks are read.
	Now time.Time
	// Origin starts every link that is meant for other devices. Local is set if
	// it would work only on the server's machine.
	Origin string
	Local  bool

	// Partial leaves out what only a whole page shows.
	Partial bool

	// Refusal is why the visitor's request did nothing, and Typed their move.
	Refusal error
	Typed   string
	// MenusChanged is set when the visitor has just changed their settings.
	MenusChanged bool
	// Hint is a search of the position, if the visitor asked for one.
	Hint *engine.Analysis
	// Picked is the piece in hand: see [BoardOptions].
	Picked string
	// Ply, if set and fewer than were played, looks back at the board after so many moves.
	Ply *int
}

func (t *Table) presenter() *presenter { return present(t.History.Variant(), t.Words) }

func (t *Table) say(key string, args ...any) string { return t.Words.Say(key, args...) }

func (t *Table) lookingBack() bool { return t.Ply != nil && 0 <= *t.Ply && *t.Ply < t.Cursor }

// shown returns the moves that are drawn on the board.
func (t *Table) shown() game.History {
	if t.lookingBack() {
		return t.History.Until(*t.Ply)
	}
	return t.Played()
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
		page.SetupAction, page.Menus, page.Chip = t.setupAction(), t.menus(), t.chip()
		page.Clock = t.clockMenu()
		if t.Policy().Claims && !t.Over() && !t.Partial {
			page.StillHere = t.path() + "/here"
		}
	}
	return page
}

// setupAction is where a change of the menus goes.
func (t *Table) setupAction() string {
	if t.ID == "" {
		return "/games"
	}
	return t.path() + "/setup"
}

func (t *Table) frame() templates.Frame {
	f := templates.Frame{Section: "/", Description: t.say("site.description"), Partial: t.Partial}
	if !t.Partial { // only a whole page has a link preview
		f.Picture = t.Origin + PicturePath(t.shown())
	}
	if t.ID == "" {
		return f
	}
	p := t.presenter()
	side, seated := t.SideOf(t.Player)
	f.Private, f.Description = true, p.Say("play.description", "game", p.name, "count", t.Cursor, "rule", p.rule)
	switch {
	case t.joinable():
		f.Title, f.Description = p.Say("play.title.join", "game", p.name), p.Say("play.invite.description", "rule", p.rule)
	case !seated:
		f.Title = p.Say("play.title.against", "first", t.publicName(engine.First), "second", t.publicName(engine.Second))
	case t.Over():
		f.Title = t.result()
	case t.Waiting():
		f.Title = p.Say("play.title.waiting")
	case t.Policy().Remote && t.Position().Turn() == side:
		f.Title = p.Say("play.title.your-turn")
	case t.Policy().Remote:
		f.Title = p.Say("play.title.to-move", "name", t.name(side.Other()))
	}
	return f
}

func (t *Table) game() templates.GameView {
	p := t.presenter()
	side, seated := t.SideOf(t.Player)
	g := templates.GameView{
		Path: t.path(), View: t.view(), Stream: t.stream(), Revision: t.Revision, Ply: t.Cursor, Sound: t.sound(p), Folded: t.folded(),
		Status: t.status(), Board: t.board(p), Stepper: t.stepper(),
		Joinable: t.joinable(), Name: t.Name, NameForm: seated && t.Policy().Remote && play.CanRename(&t.Game.Game, side) == nil,
		SignedIn: store.IsAccount(t.Player), Terms: t.terms(),
		Rule: p.rule, RuleLink: "/rules#" + p.variant.ID,
		Players: [2]templates.Player{t.player(p, engine.First), t.player(p, engine.Second)},
		Moves:   moveList(t.Played(), t.shown().Len()), Score: t.score(p), Typed: t.Typed,
	}
	g.MoveAction, g.Fields = t.moveForm()
	g.Actions, g.Tools = t.controls()
	g.Presence = g.Players[0].Presence + "," + g.Players[1].Presence
	if seated {
		g.Name = t.Seats[side].Name // a stream keeps the cookie that it opened with
		g.Event = t.Terms.Event
	} else if t.Policy().Remote && t.Rematch != "" && t.Offer.Kind != game.OfferRematch {
		g.Rematch = Path(t.Rematch)
	}
	switch {
	case t.lookingBack():
		g.Actions = nil
		g.Links = []templates.Link{{ID: "return", Label: p.Say("play.action.return"), Keys: "Escape", Href: t.path(), Primary: !t.Over()}}
	case seated && !t.Over():
		g.MoveExample = p.moveExample(t.Position())
	}
	switch {
	case t.Over():
		g.Result = t.resultCard(g.Rematch)
	case seated && t.Waiting():
		g.Invite = &templates.Invite{URL: t.Origin + t.path(), QR: t.path() + "/qr.png", Local: t.Local}
	case t.ID == "":
		g.Welcome = welcome(p)
	}
	switch {
	case !t.awaitsOthers() || g.Joinable:
	case t.Over() && t.Policy().Binding: // no rematch can be offered
	case t.Over() || t.Waiting() || t.Offer.Open() && t.Offer.By == side:
		g.Check = p.Say("play.action.check")
	case !seated || t.Position().Turn() != side:
		g.Check = p.Say("play.action.check-move")
	}
	return g
}

// joinable reports whether the visitor can take a seat.
func (t *Table) joinable() bool {
	_, seated := t.SideOf(t.Player)
	return !seated && t.Waiting() && !t.Aborted()
}

// view is for [Table.Assume].
func (t *Table) view() string {
	view := "version=" + strconv.Itoa(t.Version)
	if t.Picked != "" {
		view += "&from=" + url.QueryEscape(t.Picked)
	}
	if t.lookingBack() {
		view += "&ply=" + strconv.Itoa(*t.Ply)
	}
	if t.Hint != nil || t.Refusal != nil || t.MenusChanged {
		view += "&passing=1"
	}
	return view
}

// Assume takes the visitor to be doing what a page of the game says of itself: holding
// a piece, or looking back.
func (t *Table) Assume(page url.Values) {
	t.Picked, t.Ply = "", nil
	if page.Get("version") == strconv.Itoa(t.Version) {
		t.Picked = page.Get("from")
	}
	if ply, err := strconv.Atoi(page.Get("ply")); err == nil {
		t.Ply = &ply
	}
}

// moveForm is where a move is sent, and with what.
func (t *Table) moveForm() (action string, fields []templates.Field) {
	version := strconv.Itoa(t.Version)
	fields = []templates.Field{{Name: "version", Value: version}}
	if t.ID == "" {
		return "/games", append(append(fields, hiddenFields(t.Settings.Values())...), templates.Field{Name: "moves", Value: t.History.String()})
	}
	if t.Hint != nil && t.Hint.Best().From != engine.NoSquare { // so that picking a piece up asks for it again
		fields = append(fields, templates.Field{Name: "hint", Value: version})
	}
	return t.path() + "/move", fields
}

func welcome(p *presenter) *templates.Welcome {
	w := &templates.Welcome{Invitation: []templates.Field{
		{Name: "variant", Value: p.variant.ID}, {Name: "opponent", Value: string(game.Link)},
	}}
	if p.variant.ID == variant.Default().ID {
		w.Lesson = lessonPath(lesson.All()[0])
	}
	return w
}

func (t *Table) stream() string {
	_, seated := t.SideOf(t.Player)
	if t.ID == "" {
		return ""
	}
	return t.path() + "/events?seated=" + strconv.FormatBool(seated)
}

// awaitsOthers reports whether the game can change without the visitor.
func (t *Table) awaitsOthers() bool {
	_, seated := t.SideOf(t.Player)
	return t.Policy().Remote || !seated && !t.Over() || t.ComputerToMove()
}

func (t *Table) board(p *presenter) templates.Board {
	options := BoardOptions{Picked: t.Picked}
	side, seated := t.SideOf(t.Player)
	switch err := t.CanMove(side); {
	case t.lookingBack():
		options = BoardOptions{Locked: p.Say("play.locked.earlier")}
	case t.joinable():
		options.Locked = p.Say("play.locked.join")
	case !seated && !t.Over():
		options.Locked = p.Say("play.locked.watching")
	case err != nil:
		options.Locked = p.Explain(err)
	case t.Hint != nil:
		options.Hint = new(t.Hint.Best())
	}
	board := p.board(t.shown(), options)
	board.PickAction = t.path()
	if t.Over() && !t.lookingBack() {
		for i, small := range board.Smalls {
			if small.State == "required" {
				board.Smalls[i].State = ""
			}
		}
	}
	return board
}

func (t *Table) sound(p *presenter) string {
	switch _, wonBoard := p.closedBoard(t.Played()).Winner(); {
	case t.Over():
		return "result"
	case wonBoard:
		return "board"
	}
	return "move"
}
