package view

import (
	"slices"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/standing"
	"example.com/uttt/web/internal/store"
)

// A LeaderboardPage is the best players of a variant.
type LeaderboardPage struct {
	Words *words.Language
	// Visitor is the player who asks.
	Visitor string
	Variant variant.Variant
	// Speed is empty for all of them.
	Speed    game.Speed
	Rankings []standing.Ranking
}

// Page returns the leaderboard.
func (l LeaderboardPage) Page() templates.LeaderboardView {
	w := l.Words
	page := templates.LeaderboardView{
		Frame:    templates.Frame{Title: w.Say("leaders.title"), Section: "/people", Description: w.Say("leaders.description")},
		Variants: present(l.Variant, w).variantMenu(),
	}
	if l.Speed != "" {
		page.Speed, page.AllSpeeds = []templates.Field{{Name: "speed", Value: string(l.Speed)}}, l.path("")
	}
	for _, r := range l.Rankings {
		table := templates.LeaderTable{ID: string(r.Speed), Heading: speedName(w, r.Speed)}
		if r.More {
			table.More = l.path(r.Speed)
		}
		for i, leader := range slices.Concat(r.Ranked, r.Unranked) {
			row := templates.Leader{
				Name: leader.Username, Path: withQuery(ProfilePath(leader.Username), categoryQuery(leader.Category)), You: leader.Player == l.Visitor,
				Games: leader.Games(), Points: ratingText(w, leader.Rating.Points(), i >= len(r.Ranked)),
			}
			if i < len(r.Ranked) {
				row.Rank = i + 1
			}
			table.Leaders = append(table.Leaders, row)
		}
		page.Tables = append(page.Tables, table)
	}
	return page
}

func (l LeaderboardPage) path(speed game.Speed) string {
	return withQuery("/leaderboard", categoryQuery(store.Category{Variant: l.Variant.ID, Speed: speed}))
}
