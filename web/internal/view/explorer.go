package view

import (
	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/explorer"
)

// Explorer draws what was found at the end of a history: nil once it is over or past the opening.
func Explorer(w *words.Language, h game.History, found explorer.Findings) *templates.Explorer {
	if found.TooDeep || h.Last().Outcome() != engine.Ongoing {
		return nil
	}
	p := present(h.Variant(), w)
	e := &templates.Explorer{Sides: p.sides, Note: w.Say("explorer.none")}
	add := func(id, heading string, lines []explorer.Line) {
		group, games := templates.ExplorerGroup{ID: id, Heading: heading}, 0
		for _, l := range lines {
			row := templates.ExplorerLine{Move: h.Last().FormatMove(l.Move), Games: l.Games(), Results: [3]int{l.FirstWins, l.Draws, l.SecondWins}}
			for i, share := range percentages(row.Results) {
				row.Shares[i] = w.Say("explorer.percent", "number", share)
			}
			group.Lines, games = append(group.Lines, row), games+l.Games()
		}
		if group.Games = w.Say("explorer.count", "count", games); games > 0 {
			e.Groups = append(e.Groups, group)
		}
	}
	add("public", w.Say("explorer.public"), found.Public)
	for side, id := range [...]string{"first", "second"} {
		add(id, w.Say("explorer.own", "side", p.sides[side]), found.Own[side])
	}
	return e
}

// percentages add up to 100: what rounding down leaves over goes to the largest remainders.
func percentages(counts [3]int) (shares [3]int) {
	total, left := counts[0]+counts[1]+counts[2], 100
	var remainders [3]int
	for i, count := range counts {
		shares[i], remainders[i] = 100*count/total, 100*count%total
		left -= shares[i]
	}
	for range left {
		largest := 0
		for i, remainder := range remainders {
			if remainder > remainders[largest] {
				largest = i
			}
		}
		shares[largest]++
		remainders[largest] = 0
	}
	return shares
}
