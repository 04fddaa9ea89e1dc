package view

import (
	"strconv"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/play"
)

// controls are the buttons above the board, and the lesser ones behind "More".
func (t *Table) controls() (actions, tools []templates.Action) {
	side, seated := t.SideOf(t.Player)
	switch {
	case t.joinable():
		return nil, nil // Join stands in their place
	case !seated && t.Over():
		return nil, t.gameTools(nil)
	case !seated:
		return []templates.Action{t.ownGame()}, t.gameTools(nil)
	}

	tools = make([]templates.Action, 0, 8)
	if t.Policy().Consent {
		actions, tools = t.consentActions()
	} else {
		hint := t.post("hint", "H", play.CanHint(&t.Game.Game, side))
		if t.ID == "" {
			hint.Name, hint.Value = "hint", "1"
		}
		actions = []templates.Action{t.post("undo", "U", t.CanUndo(side)), hint}
		actions[0].Icon, actions[1].Icon = "undo", "bulb"
		if !t.Terms.Clock.Timed() {
			tools = append(tools, t.post("redo", "R", t.CanRedo()))
		}
	}
	switch {
	case t.lookingBack(): // the way back stands in their place
		actions, tools = nil, nil
	case !t.folded(): // the menus do
		actions, tools = nil, append(actions, tools...)
	}
	if !t.Policy().Paired || t.Over() { // a slip of a key must not take them from a stranger who waits
		tools = append(tools, t.newGame("new", "N"))
	}
	tools = t.gameTools(tools)
	if !t.Over() && !t.Waiting() && !t.Untouched() {
		if t.CanAbort() == nil && !t.Terms.Clock.Timed() && !t.Unaccepted() { // with a clock it is in plain sight
			tools = append(tools, t.post("abort", "", nil))
		}
		resign := t.post("resign", "", nil)
		if t.Policy().Consent || t.Terms.Clock.Timed() { // where it cannot be undone
			resign.Confirm, resign.Label = resign.Label, t.say("play.action.really-resign")
		}
		tools = append(tools, resign)
	}
	return actions, tools
}

// consentActions are the buttons where the other player has a say.
func (t *Table) consentActions() (actions, tools []templates.Action) {
	side, _ := t.SideOf(t.Player)
	switch {
	case t.Waiting():
		return []templates.Action{t.post("undo", "U", t.CanUndo(side))}, nil
	case t.Over():
		return nil, nil
	case t.Claimable:
		draw, win := t.post("claim", "", nil), t.post("claim", "", nil)
		draw.ID, draw.Label, draw.Name, draw.Value = "claim-draw", t.say("play.action.claim-draw"), "result", "draw"
		win.Primary = true
		return []templates.Action{draw, win}, nil
	case t.Offer.Open() && t.Offer.By != side:
		return t.answers(t.Offer.Kind), nil
	case t.Invited[side]:
		return t.answers(game.OfferRematch), nil
	case t.Invited[side.Other()]:
		return []templates.Action{t.answer("withdraw", game.OfferRematch)}, nil
	case t.CanAbort() == nil && t.Terms.Clock.Timed():
		return []templates.Action{t.post("abort", "", nil)}, t.requests(side)
	}
	return t.requests(side), nil
}

// requests are the buttons that make offers. One that is open can be withdrawn in its place.
func (t *Table) requests(side engine.Side) []templates.Action {
	undo, draw := t.post("undo", "U", t.CanUndo(side)), t.post("draw", "", nil)
	undo.Label = t.say("play.action.ask-undo")
	switch t.Offer.Kind {
	case game.OfferUndo:
		undo = t.answer("withdraw", game.OfferUndo)
	case game.OfferDraw:
		draw = t.answer("withdraw", game.OfferDraw)
	}
	if t.Policy().Strict {
		return []templates.Action{draw}
	}
	return []templates.Action{undo, draw}
}

// answers put Accept in the place of the button that asks for the same, since an offer can
// arrive under a finger.
func (t *Table) answers(kind game.OfferKind) []templates.Action {
	accept, decline := t.answer("accept", kind), t.answer("decline", kind)
	accept.Label, accept.Primary = t.say("play.action.accept-"+string(kind)), true
	if kind == game.OfferUndo {
		return []templates.Action{accept, decline}
	}
	return []templates.Action{decline, accept}
}

// answer is a button that names the offer that it is for.
func (t *Table) answer(id string, kind game.OfferKind) templates.Action {
	a := t.post(id, "", nil)
	a.Name, a.Value = "offer", string(kind)
	return a
}

// gameTools adds what anyone may do with a stored game.
func (t *Table) gameTools(tools []templates.Action) []templates.Action {
	if t.ID == "" {
		return tools
	}
	if !t.Over() && !t.Waiting() || t.Over() && t.cardIsFull() { // otherwise a card has the button
		tools = append(tools, t.share())
	}
	if t.Policy().Help {
		tools = append(tools, t.link("analyse", "/analysis?"+Query(t.shown()).Encode()))
	}
	return append(tools, t.link("record", t.path()+"/export"))
}

// newGame starts the game that the menus show.
func (t *Table) newGame(id, key string) templates.Action {
	a := templates.Action{ID: id, Label: t.say("play.action.new"), Key: key, Form: "setup", Post: "/games"}
	if t.Untouched() && !t.Policy().Remote {
		a.Post, a.Name, a.Value = t.setupAction(), "new", "1" // rather than leave an empty game behind
	}
	return a
}

func (t *Table) ownGame() templates.Action { return t.link("own", "/") }

func (t *Table) share() templates.Action {
	return templates.Action{ID: "share-game", Label: t.say("play.action.share"), Share: t.Origin + t.path()}
}

// link is a button whose ID names its label.
func (t *Table) link(id, href string) templates.Action {
	return templates.Action{ID: id, Label: t.say("play.action." + id), Href: href}
}

// post is a button whose ID names its label and its route. why disables it.
func (t *Table) post(id, key string, why error) templates.Action {
	a := t.link(id, "")
	a.Key = key
	if t.ID != "" {
		a.Post = t.path() + "/" + id
	}
	if why != nil {
		a.Why = t.Words.Explain(why)
	}
	return a
}

// stepper moves through the game without changing it.
func (t *Table) stepper() []templates.Link {
	if t.ID == "" || t.Cursor == 0 {
		return nil
	}
	ply, at := t.shown().Len(), t.path()+"?ply="
	links := []templates.Link{
		{ID: "back", Label: "‹", Name: t.say("play.action.back"), Keys: "ArrowLeft", Href: at + strconv.Itoa(max(ply-1, 0))},
		{ID: "forward", Label: "›", Name: t.say("play.action.forward"), Keys: "ArrowRight", Href: at + strconv.Itoa(ply+1)},
	}
	if ply == 0 {
		links[0].Why = t.say("play.at-start")
	}
	if ply == t.Cursor {
		links[1].Href, links[1].Why = t.path(), t.say("play.at-end")
	}
	return links
}
