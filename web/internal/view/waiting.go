package view

import (
	"fmt"
	"strings"

	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/lobby"
)

// errandsSent are enough to find the one that is news.
const errandsSent = 8

var errandNames = [...]string{
	lobby.Ready: "ready", lobby.TurnNow: "turn", lobby.Playing: "playing", lobby.Challenged: "challenged", lobby.Rematch: "rematch",
	lobby.DrawOffer: "draw", lobby.UndoOffer: "undo", lobby.Turn: "turn", lobby.Begun: "begun", lobby.Seeking: "seeking", lobby.Challenging: "challenging",
}

// Waiting returns what waits for a visitor, apart from what the page at an address shows itself.
func Waiting(w *words.Language, errands []lobby.Errand, here string) (bar templates.Waiting) {
	for _, e := range errands {
		shown := errand(w, e)
		if strings.HasPrefix(here, shown.Path) || e.Kind == lobby.Rematch && here == Path(e.Game.Previous) {
			continue
		}
		if e.Kind == lobby.Challenging && !e.Seek.Clock.Live() { // it needs nothing more of them
			continue
		}
		if e.Kind.Due() {
			bar.Due++
		}
		if len(bar.Errands) < errandsSent {
			bar.Errands = append(bar.Errands, shown)
		}
	}
	return bar
}

func errand(w *words.Language, e lobby.Errand) templates.Errand {
	name, occasion := errandNames[e.Kind], 0
	shown := templates.Errand{
		Headline: w.Say("waiting.errand." + name), Urgent: e.Kind == lobby.Ready,
		Rings: e.Kind == lobby.Ready || e.Kind == lobby.Challenged || e.Kind == lobby.Rematch,
	}
	switch {
	case e.Kind == lobby.Seeking:
		shown.Path, shown.Detail = SeekPath(e.Seek.ID), seekTerms(w, e.Seek)
	case e.Seek != nil:
		shown.Path, shown.Detail = SeekPath(e.Seek.ID), w.Say("waiting.with", "name", strangerName(w, e.With), "terms", seekTerms(w, e.Seek))
	default:
		shown.Path, shown.Detail = Path(e.Game.ID), against(w, &e.Game.Game, e.With)
		shown.Goes = shown.Urgent && e.Game.Policy().Binding
		if !shown.Urgent {
			occasion = e.Game.Version
		}
	}
	if e.Kind.Due() {
		shown.News = fmt.Sprintf("%s:%s:%d", shown.Path, name, occasion)
	}
	return shown
}

func against(w *words.Language, g *game.Game, opponent game.Seat) string {
	name := opponent.Name
	if name == "" && g.Policy().Paired {
		name = strangerName(w, opponent)
	} else if name == "" {
		name = w.Say("waiting.friend")
	}
	if !g.Terms.Clock.Timed() {
		return name
	}
	return w.Say("waiting.with", "name", name, "terms", clockName(w, g.Terms.Clock))
}
