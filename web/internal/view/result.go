package view

import (
	"cmp"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/play"
)

// result is "You won", "Computer won", "Draw" and the like.
func (t *Table) result() string {
	switch winner, won := t.Outcome().Winner(); {
	case t.Aborted():
		return t.say("play.result.aborted")
	case !won:
		return t.say("play.result.drawn")
	case t.you(winner):
		return t.say("play.result.you-won")
	default:
		return t.say("play.result.won", "name", t.name(winner))
	}
}

// resultCard follows a finished game with the next thing to do. Unless empty, rematch is
// where an onlooker can follow its players.
func (t *Table) resultCard(rematch string) *templates.Result {
	card := &templates.Result{Tone: "won"}
	winner, won := t.Outcome().Winner()
	level := t.Level()
	switch {
	case t.Aborted() && t.Invited != [2]bool{}:
		card.Tone, card.Heading = "drawn", t.say("play.card.no-rematch")
	case t.Aborted():
		card.Tone, card.Heading, card.Note = "drawn", t.say("play.card.aborted"), t.say("play.card.no-result")
	case !won:
		card.Tone, card.Heading = "drawn", t.say("play.card.drawn")
	case t.you(winner) && level != 0:
		card.Heading = t.sayOfLevel("play.card.you-beat", "play.card.you-beat-rung", level)
	case t.you(winner):
		card.Heading = t.say("play.card.you-won")
	case t.you(winner.Other()):
		name := t.name(winner)
		if level != 0 {
			name = levelName(t.Words, level)
		}
		card.Tone, card.Heading = "lost", t.say("play.card.lost", "name", name)
		if t.Termination() == game.OnBoard {
			card.Note = t.say("play.card.review")
		}
	default:
		card.Heading = t.say("play.card.won", "name", t.name(winner))
	}
	side, seated := t.SideOf(t.Player)
	if _, change := t.rating(side); seated && change != "" {
		card.Note = t.say("play.card.rating", "rating", t.Ratings[side].Value+t.Ratings[side].Change, "change", change)
	}
	if card.Actions = t.nextGames(rematch); seated {
		card.Seek = t.sameSeek()
	}
	if seated && level != 0 && t.History.Variant().Ladder {
		t.climb(card)
	}
	if len(card.Actions) > 0 {
		card.Actions[0].Primary = t.Offer != game.Offer{Kind: game.OfferRematch, By: side} || !seated
	}
	if t.Aborted() {
		return card
	}
	if t.Cursor > 0 {
		card.Actions = append(card.Actions, t.link("review", t.path()+"/review"))
	}
	if !t.cardIsFull() {
		card.Actions = append(card.Actions, t.share())
	}
	return card
}

// cardIsFull reports whether Share would take a second row of the card on a phone.
func (t *Table) cardIsFull() bool { return t.Aborted() || len(t.nextGames("")) > 1 }

// nextGames are the buttons for what may follow a finished game, the likeliest first.
func (t *Table) nextGames(rematch string) (actions []templates.Action) {
	side, seated := t.SideOf(t.Player)
	policy := t.Policy()
	switch {
	case rematch != "":
		return []templates.Action{t.link("watch-rematch", rematch)}
	case !seated:
		return []templates.Action{t.ownGame()}
	case policy.Binding:
		return nil // the way back to the room follows
	case policy.Remote && t.Rematch != "":
		actions = []templates.Action{t.post("rematch", "", nil)}
		actions[0].Label = t.say("play.action.to-rematch")
		if t.Offer.Kind == game.OfferRematch && t.Offer.By == side {
			actions = append(actions, t.answer("withdraw", game.OfferRematch))
		} else if t.Offer.Kind == game.OfferRematch {
			actions = append(actions, t.answer("decline", game.OfferRematch))
		}
		return actions
	case policy.Remote && !t.Left[side.Other()] && t.Invited == [2]bool{}:
		actions = []templates.Action{t.post("rematch", "", nil)}
	case !policy.Paired:
		actions = []templates.Action{t.newGame("again", "")}
		if !policy.Remote && !t.anyDeferred() {
			actions[0].Label = t.say("play.action.again")
		}
	}
	if policy.Paired {
		actions = append(actions, t.newOpponent())
	}
	if t.Aborted() && t.Invited != [2]bool{} {
		actions = append(actions, t.link("previous", Path(t.Previous)))
	}
	return actions
}

// sameSeek returns the fields that seek a game like this one, if any do.
func (t *Table) sameSeek() []templates.Field {
	if policy := t.Policy(); !policy.Paired || policy.Binding || !t.Terms.Clock.Live() {
		return nil
	}
	fields := []templates.Field{{Name: "variant", Value: t.History.Variant().ID}, {Name: "clock", Value: t.Terms.Clock.String()}}
	if t.Terms.Rated {
		fields = append(fields, templates.Field{Name: "rated", Value: "1"})
	}
	return fields
}

func (t *Table) newOpponent() templates.Action {
	button := t.link("new-opponent", "/people")
	if t.sameSeek() != nil {
		button.Href, button.Form = "", "seek-again"
	}
	return button
}

// climb puts the ladder on a card, and leads with the rung that it offers.
func (t *Table) climb(card *templates.Result) {
	card.Rungs = rungs(t.Words, t.Ladder, cmp.Or(t.Ladder.Next, t.Level()))
	next := t.Ladder.Next
	switch {
	case card.Tone == "won" && !t.Ladder.Counted:
		card.Note = t.say("play.card.helped")
	case card.Tone == "won" && next == 0:
		card.Note = t.say("play.card.top")
	case card.Tone == "lost" && next != 0:
		card.Note = t.say("play.card.step-down")
	}
	if next != 0 {
		settings := t.Settings.Following(&t.Game.Game, t.Player)
		settings.Level = next
		card.Fields = append(hiddenFields(settings.Values()), templates.Field{Name: "leaving", Value: t.path()})
		card.Actions[0] = templates.Action{ID: "next-rung", Label: t.sayOfLevel("play.card.play-level", "play.card.play-rung", next)}
	}
}

// sayOfLevel chooses between the sentences for a level with a name and for a bare rung.
func (t *Table) sayOfLevel(named, bare string, level engine.Level) string {
	if hasName(level) {
		return t.say(named, "level", levelName(t.Words, level))
	}
	return t.say(bare, "rung", level.Rung())
}

// rungs draws a ladder, on which one level may be the next to play.
func rungs(w *words.Language, ladder play.Ladder, next engine.Level) (all []templates.Rung) {
	for number := 1; number <= engine.Rungs; number++ {
		level := engine.RungLevel(number)
		rung := templates.Rung{Label: levelName(w, level), Beaten: ladder.Beaten[number], Next: level == next}
		switch {
		case rung.Beaten:
			rung.Label = w.Say("play.ladder.beaten", "level", rung.Label)
		case rung.Next:
			rung.Label = w.Say("play.ladder.next", "level", rung.Label)
		}
		all = append(all, rung)
	}
	return all
}
