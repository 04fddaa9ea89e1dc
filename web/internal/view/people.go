package view

import (
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

// A PeoplePage offers the ways to play a friend, and lists a player's games with friends.
type PeoplePage struct {
	Words *words.Language
	Now   time.Time
	// Player, Name and Variant are the visitor's.
	Player, Name string
	Variant      variant.Variant
	// ByLink and Beside are the first pages of each kind of game.
	ByLink, Beside play.Page
}

// Page returns the People page.
func (p PeoplePage) Page() templates.PeopleView {
	w := p.Words
	page := templates.PeopleView{
		Frame: templates.Frame{
			Title: w.Say("people.title"), Section: "/people",
			Description: w.Say("people.description"),
		},
		Variants: present(p.Variant, w).variantMenu(), Name: p.Name,
		Groups: gameGroups(w, p.ByLink.Games, p.Player, p.Now),
	}
	if p.ByLink.More {
		page.Groups[len(page.Groups)-1].More = GamesPath(store.Filter{Opponent: game.Link}, 2)
	}
	if len(page.Groups) > 0 && page.Groups[0].Games[0].Tone == "due" {
		page.Due, page.Groups = page.Groups[:1], page.Groups[1:]
	}
	beside := templates.GameGroup{Heading: w.Say("people.one-device")}
	for _, group := range gameGroups(w, p.Beside.Games, p.Player, p.Now) {
		beside.Games = append(beside.Games, group.Games...)
	}
	if p.Beside.More {
		beside.More = GamesPath(store.Filter{Opponent: game.Friend}, 2)
	}
	if len(beside.Games) > 0 {
		page.Groups = append(page.Groups, beside)
	}
	return page
}
