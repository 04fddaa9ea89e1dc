package view

import (
	"slices"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/lobby"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

// A PeoplePage offers the ways to play a person, and lists a player's games with people.
type PeoplePage struct {
	Words   *words.Language
	Now     time.Time
	Visitor game.Seat
	// Variant is the one that the visitor last chose.
	Variant variant.Variant
	Lobby   lobby.Overview
	// Refusal is of the visitor's last post, or nil.
	Refusal error
	// ByLink and Beside are the first pages of each kind of game.
	ByLink, Beside play.Page
}

// Page returns the People page.
func (p PeoplePage) Page() templates.PeopleView {
	w := p.Words
	byLink, oneDevice := withFewFinished(p.ByLink), withFewFinished(p.Beside)
	page := templates.PeopleView{
		Frame: templates.Frame{
			Title: w.Say("people.title"), Section: "/people",
			Description: w.Say("people.description"),
		},
		Variants: present(p.Variant, w).variantMenu(), Name: p.Visitor.Name,
		SignedIn: p.Visitor.Account, Rated: p.Lobby.Rated, Online: othersOnline(w, p.Lobby.Others), Circle: templates.Circle(p.Lobby.Circle),
		// Not the visitor's last variant: with few online, all had best ask for the same.
		Clocks: seekClocks(w), SeekVariants: present(variant.Default(), w).variantMenu(),
		Bots: p.Lobby.Bots, BotClock: templates.SeekClock{Value: challengeClock.String(), Name: clockName(w, challengeClock)},
		FriendClock: clockMenu(w, game.Clock{}, clockChoices{none: true, days: true}),
		Groups:      gameGroups(w, byLink.Games, p.Visitor.Player, p.Now),
	}
	if p.Refusal != nil {
		page.Problem = w.Explain(p.Refusal)
	}
	for _, seek := range slices.Concat(p.Lobby.Own, p.Lobby.Seeks) {
		list := &page.Seeks
		if seek.Challenge() {
			list = &page.Challenges
		}
		*list = append(*list, seekRow(w, &seek, p.Visitor))
	}
	if byLink.More {
		page.Groups[len(page.Groups)-1].More = GamesPath(store.Filter{Opponent: game.Link}, 1)
	}
	if len(page.Groups) > 0 && page.Groups[0].Games[0].Tone == "due" {
		page.Due, page.Groups = page.Groups[:1], page.Groups[1:]
	}
	beside := templates.GameGroup{Heading: w.Say("people.one-device")}
	for _, group := range gameGroups(w, oneDevice.Games, p.Visitor.Player, p.Now) {
		beside.Games = append(beside.Games, group.Games...)
	}
	if oneDevice.More {
		beside.More = GamesPath(store.Filter{Opponent: game.Friend}, 1)
	}
	if len(beside.Games) > 0 {
		page.Groups = append(page.Groups, beside)
	}
	return page
}

// withFewFinished leaves older games to Me, since People is drawn whenever someone comes or goes.
func withFewFinished(list play.Page) play.Page {
	const few = 3
	if first := slices.IndexFunc(list.Games, func(g store.Game) bool { return g.Over() }); first >= 0 && first+few < len(list.Games) {
		list.Games, list.More = list.Games[:first+few], true
	}
	return list
}

// seekClocks are few, so that a handful of players meet in them.
func seekClocks(w *words.Language) (clocks []templates.SeekClock) {
	for _, c := range usualClocks {
		clocks = append(clocks, templates.SeekClock{Value: c.String(), Name: clockName(w, c), Speed: speedName(w, c.Speed())})
	}
	for _, c := range []game.Clock{{Days: 1}, {Days: 3}} {
		clocks = append(clocks, templates.SeekClock{Value: c.String(), Name: w.Say("people.days", "count", c.Days), Speed: w.Say("people.a-move")})
	}
	return clocks
}
