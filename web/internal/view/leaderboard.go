package view

import (
	"net/url"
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
	// League has no speed if the page shows them all.
	League store.League
	standing.Leaderboard
}

// Page returns the leaderboard.
func (l LeaderboardPage) Page() templates.LeaderboardView {
	w := l.Words
	page := templates.LeaderboardView{
		Frame:    templates.Frame{Title: w.Say("leaders.title"), Section: "/people", Description: w.Say("leaders.description")},
		Variants: present(l.Variant, w).variantMenu(),
	}
	query := leagueQuery(l.League)
	query.Del("variant")
	page.Fields, page.Nobody = hiddenFields(query), w.Say("leaders.nobody")
	if l.League.Speed != "" {
		page.Others = append(page.Others, templates.Link{ID: "all-speeds", Label: w.Say("leaders.all-speeds"), Href: l.path("", l.League.Bots)})
	}
	if l.League.Bots {
		page.Title, page.Nobody = w.Say("leaders.bots-title"), w.Say("leaders.no-bots")
		page.Others = append(page.Others, templates.Link{ID: "people", Label: w.Say("leaders.people"), Href: l.path(l.League.Speed, false)})
	} else if l.AnyBots {
		page.Others = append(page.Others, templates.Link{ID: "bots", Label: w.Say("leaders.bots"), Href: l.path("", true)})
	}
	for _, r := range l.Rankings {
		table := templates.LeaderTable{ID: string(r.Speed), Heading: speedName(w, r.Speed)}
		if r.More {
			table.More = l.path(r.Speed, l.League.Bots)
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

func (l LeaderboardPage) path(speed game.Speed, bots bool) string {
	return leaderboardPath(store.League{Category: store.Category{Variant: l.Variant.ID, Speed: speed}, Bots: bots})
}

func leaderboardPath(l store.League) string { return withQuery("/leaderboard", leagueQuery(l)) }

func leagueQuery(l store.League) url.Values {
	query := categoryQuery(l.Category)
	if l.Bots {
		query.Set("bots", "1")
	}
	return query
}
