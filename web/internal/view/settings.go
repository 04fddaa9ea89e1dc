package view

import (
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/play"
)

// hasName reports whether a level is Easy, Medium or Hard, and not a bare rung.
func hasName(level engine.Level) bool { return level == level.Nearest() }

// levelName is "Easy", "Medium" or "Hard", or else as in "Rung 3".
func levelName(l *words.Language, level engine.Level) string {
	if hasName(level) {
		return l.Say("site.level." + level.String())
	}
	return l.Say("site.rung", "rung", level.Rung())
}

// newMenus returns the menus for a game of p's variant, with only that chosen.
func (p *presenter) newMenus() [4]templates.Menu {
	games := templates.Menu{Name: "variant", Label: p.Say("play.menu.variant"), Chosen: p.variant.ID}
	for _, v := range variant.All() {
		games.Options = append(games.Options, templates.Option{Value: v.ID, Label: p.Say("board.variant." + v.ID + ".name")})
	}
	opponents := templates.Menu{Name: "opponent", Label: p.Say("play.menu.opponent")}
	for _, opponent := range []game.Opponent{game.Computer, game.Friend, game.Link} {
		opponents.Options = append(opponents.Options, templates.Option{Value: string(opponent), Label: p.Say("play.menu." + string(opponent))})
	}
	levels := templates.Menu{Name: "level", Label: p.Say("play.menu.level"), MoreLabel: p.Say("play.menu.rungs")}
	for rung := 1; rung <= engine.Rungs; rung++ {
		level := engine.RungLevel(rung)
		switch option := (templates.Option{Value: level.String(), Label: levelName(p.Language, level)}); {
		case hasName(level):
			levels.Options = append(levels.Options, option)
		case p.variant.Ladder:
			levels.More = append(levels.More, option)
		}
	}
	sides := templates.Menu{Name: "side", Label: p.Say("play.menu.side"), Options: []templates.Option{
		{Value: "x", Label: p.sides[engine.First]}, {Value: "o", Label: p.sides[engine.Second]}, {Value: "random", Label: p.Say("play.menu.random")},
	}}
	return [...]templates.Menu{games, opponents, levels, sides}
}

// variantMenu is the menu of games, with p's chosen.
func (p *presenter) variantMenu() templates.Menu { return p.menus[0] }

// menusShowing returns the menus with some settings chosen.
func menusShowing(l *words.Language, s play.Settings) []templates.Menu {
	menus := present(s.Variant, l).menus
	opponent, level, side := &menus[1], &menus[2], &menus[3]
	opponent.Chosen = string(s.Opponent)
	level.Chosen, level.Disabled = s.LevelInForce().String(), !s.HasLevel()
	side.Chosen, side.Disabled = s.Side, !s.HasSide()
	return menus[:]
}

// clockMenu follows the other menus where it applies, and is nil elsewhere.
func (t *Table) clockMenu() *templates.ClockMenu {
	settings := t.Settings
	if t.Untouched() {
		settings = settings.Following(&t.Game.Game, t.Player)
	}
	if !settings.HasClock() {
		return nil
	}
	menu := clockMenu(t.Words, settings.Clock, clockChoices{none: true, days: true})
	menu.Deferred = settings.Clock != t.Terms.Clock
	return &menu
}

// anyDeferred reports whether a menu differs from the game on the board.
func (t *Table) anyDeferred() bool {
	clock := t.clockMenu()
	return clock != nil && clock.Deferred || slices.ContainsFunc(t.menus(), func(m templates.Menu) bool { return m.Deferred })
}

// menus show the visitor's settings, marking those that the game on the board
// does not follow. An untouched game shows its own, since a change applies to it.
func (t *Table) menus() []templates.Menu {
	inForce := menusShowing(t.Words, t.Settings.Following(&t.Game.Game, t.Player))
	if t.Untouched() {
		return inForce
	}
	chosen := menusShowing(t.Words, t.Settings)
	for i, menu := range inForce {
		chosen[i].Deferred = !chosen[i].Disabled && chosen[i].Chosen != menu.Chosen
	}
	return chosen
}

// folded reports whether the game is under way, so that a chip stands for the menus.
func (t *Table) folded() bool {
	return !t.Untouched() || t.CanRedo() == nil || t.lookingBack()
}

// chip names the game on the board, whatever the menus say of the next.
func (t *Table) chip() string {
	name := t.presenter().name
	if level := t.Level(); level != 0 {
		return t.say("play.chip", "game", name, "opponent", levelName(t.Words, level))
	}
	if clock := t.Terms.Clock; clock.Live() {
		return t.say("play.chip", "game", name, "opponent", clockName(t.Words, clock))
	}
	return name
}
