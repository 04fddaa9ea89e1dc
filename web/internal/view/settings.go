package view

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/play"
)

func menus(s play.Settings) []templates.Menu {
	var variants []templates.Option
	for _, v := range variant.All() {
		variants = append(variants, templates.Option{Value: v.ID, Label: v.Name})
	}
	first, second := "Play X", "Play O"
	if !ownMarks(s.Variant) {
		first, second = s.Variant.Sides[engine.First], s.Variant.Sides[engine.Second]
	}
	return []templates.Menu{
		{Name: "variant", Label: "Game", Chosen: s.Variant.ID, Options: variants},
		{Name: "opponent", Label: "Opponent", Chosen: string(s.Opponent), Options: []templates.Option{
			{Value: "computer", Label: "Computer"}, {Value: "friend", Label: "Friend"}, {Value: "link", Label: "Friend by link"},
		}},
		{Name: "level", Label: "Level", Chosen: s.Level.String(), Disabled: !s.HasLevel(), Options: []templates.Option{
			{Value: "easy", Label: "Easy"}, {Value: "medium", Label: "Medium"}, {Value: "hard", Label: "Hard"},
		}},
		{Name: "side", Label: "Side", Chosen: s.Side, Disabled: !s.HasSide(), Options: []templates.Option{
			{Value: "x", Label: first}, {Value: "o", Label: second}, {Value: "random", Label: "Random"},
		}},
	}
}

// menus show the visitor's settings, marking those that the game on the board
// does not follow. An untouched game shows its own, since a change applies to it.
func (t *Table) menus() []templates.Menu {
	inForce := t.Settings.Following(&t.Game.Game, t.Player)
	if t.Untouched() {
		return menus(inForce)
	}
	chosen := menus(t.Settings)
	for i, menu := range menus(inForce) {
		chosen[i].Deferred = !chosen[i].Disabled && chosen[i].Chosen != menu.Chosen
	}
	return chosen
}
