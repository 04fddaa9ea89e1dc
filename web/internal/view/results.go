package view

import (
	"cmp"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/store"
)

// results has a row for people, and then one for each rung that was played. It is nil without any.
func results(w *words.Language, v variant.Variant, counts []store.SideResults) *templates.Results {
	if len(counts) == 0 {
		return nil
	}
	show := present(v, w)
	table := &templates.Results{Heading: w.Say("games.results.title", "game", show.name)}
	for side, name := range show.sides {
		table.Sides[side] = w.Say("games.results.as", "side", name)
	}
	slices.SortFunc(counts, func(a, b store.SideResults) int { return cmp.Compare(a.Level.Rung(), b.Level.Rung()) })
	var level engine.Level
	for i, t := range counts {
		if i == 0 || t.Level != level {
			opponent := w.Say("games.results.people")
			if level = t.Level; level != 0 {
				opponent = levelName(w, level)
			}
			table.Rows = append(table.Rows, templates.ResultRow{Opponent: opponent})
		}
		cell := &table.Rows[len(table.Rows)-1].Sides[t.Side]
		cell.Won, cell.Drawn, cell.Lost = t.Won, t.Drawn, t.Lost
	}
	return table
}
