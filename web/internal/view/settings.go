package view

import (
	"fmt"
	"slices"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
)

// Settings are the choices in the menus above the board.
type Settings struct {
	Variant  variant.Variant
	Opponent game.Opponent
	Level    engine.Level
	// Side is "x", "o" or "random".
	Side string
}

// DefaultSettings are a newcomer's.
func DefaultSettings() Settings {
	return Settings{variant.Default(), game.Computer, engine.Medium, "x"}
}

// With returns s changed by each field that get has a value for.
func (s Settings) With(get func(field string) string) (Settings, error) {
	for _, menu := range s.menus() {
		value := strings.ToLower(strings.TrimSpace(get(menu.Name)))
		if value == "" {
			continue
		}
		var values []string
		for _, option := range menu.Options {
			values = append(values, option.Value)
		}
		if !slices.Contains(values, value) {
			return Settings{}, fmt.Errorf("unknown %s %.20q: choose one of %s", menu.Name, value, strings.Join(values, ", "))
		}
		var err error
		switch menu.Name {
		case "variant":
			s.Variant, err = variant.Lookup(value)
		case "opponent":
			s.Opponent = game.Opponent(value)
		case "level":
			s.Level, err = engine.ParseLevel(value)
		case "side":
			s.Side = value
		}
		if err != nil {
			return Settings{}, err
		}
	}
	return s, nil
}

// Following returns s changed to what a game shows of a player's settings.
func (s Settings) Following(g *game.Game, player string) Settings {
	s.Variant, s.Opponent = g.History.Variant(), g.Opponent()
	if level := g.Level(); level != 0 {
		s.Level = level
	}
	if side, _ := g.SideOf(player); s.Side != "random" && s.Opponent != game.Friend {
		s.Side = markName(side.Mark())
	}
	return s
}

// Fields returns the settings as [Settings.With] reads them.
func (s Settings) Fields() []templates.Field {
	var fields []templates.Field
	for _, menu := range s.menus() {
		fields = append(fields, templates.Field{Name: menu.Name, Value: menu.Chosen})
	}
	return fields
}

func (s Settings) menus() []templates.Menu {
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
		{Name: "level", Label: "Level", Chosen: s.Level.String(), Disabled: s.Opponent != game.Computer, Options: []templates.Option{
			{Value: "easy", Label: "Easy"}, {Value: "medium", Label: "Medium"}, {Value: "hard", Label: "Hard"},
		}},
		{Name: "side", Label: "Side", Chosen: s.Side, Disabled: s.Opponent == game.Friend, Options: []templates.Option{
			{Value: "x", Label: first}, {Value: "o", Label: second}, {Value: "random", Label: "Random"},
		}},
	}
}

// menus show the visitor's settings, marking those that the game on the board
// does not follow. An untouched game shows its own, since a change applies to it.
func (t *Table) menus() []templates.Menu {
	inForce := t.Settings.Following(&t.Game.Game, t.Player)
	if t.Untouched() {
		return inForce.menus()
	}
	menus := t.Settings.menus()
	for i, menu := range inForce.menus() {
		menus[i].Deferred = !menus[i].Disabled && menus[i].Chosen != menu.Chosen
	}
	return menus
}
