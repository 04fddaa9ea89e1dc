package view

import (
	"cmp"
	"net/url"
	"time"

	"github.com/a-h/templ"

	"example.com/uttt/engine"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/standing"
	"example.com/uttt/web/internal/store"
)

// ProfilePath returns the address of an account's profile.
func ProfilePath(username string) string { return "/u/" + url.PathEscape(username) }

// A ProfilePage is an account as a visitor sees it.
type ProfilePage struct {
	standing.Profile
	Words *words.Language
	// Visitor is the player who asks.
	Visitor   string
	Moderator bool
	// Paged is set past the first page of games, and Reported once the visitor has sent a report.
	Paged, Reported bool
	// Relation is what the visitor can do with the player.
	Relation templ.Component
}

// Page returns the profile.
func (p ProfilePage) Page() templates.ProfileView {
	w, name := p.Words, p.Account.Username
	page := templates.ProfileView{
		Frame:    templates.Frame{Title: name, Section: "/people", Description: w.Say("profile.description", "name", name), Private: p.Account.Closed},
		Username: name, Own: p.Visitor == p.Account.Player, Closed: p.Account.Closed, Relation: p.Relation,
		Facts:   []string{w.Say("profile.joined", "date", date(w, p.Account.Created))},
		Playing: publicBoards(w, p.Playing.Begun()),
	}
	if p.Account.Moderator {
		page.Facts = append(page.Facts, w.Say("profile.moderator"))
	}
	if !page.Own && !page.Closed {
		page.Report = ProfilePath(name) + "/report"
	}
	if p.Moderator {
		page.Moderate = CasePath(name, "")
	}
	if p.Reported {
		page.Notice = w.Say("report.sent")
	}
	query := url.Values{}
	for i, r := range p.Ratings {
		page.Ratings = append(page.Ratings, p.tile(r, i == p.Chosen))
		if i == p.Chosen {
			page.Career, query = p.career(r), categoryQuery(r.Category)
		}
	}
	for i := range p.Games {
		page.Games = append(page.Games, p.game(&p.Games[i]))
	}
	if p.Paged {
		page.Newest = withQuery(ProfilePath(name), query) + "#games"
	}
	if query.Set("before", p.Older); p.Older != "" {
		page.Older = withQuery(ProfilePath(name), query) + "#games"
	}
	return page
}

func categoryQuery(c store.Category) url.Values {
	query := url.Values{}
	if c.Variant != variant.Default().ID {
		query.Set("variant", c.Variant)
	}
	if c.Speed != "" {
		query.Set("speed", string(c.Speed))
	}
	return query
}

// categoryName is the speed, with the variant unless that is the usual one.
func categoryName(w *words.Language, c store.Category) string {
	if c.Variant == variant.Default().ID {
		return speedName(w, c.Speed)
	}
	return w.Say("watch.terms", "game", w.Say("board.variant."+c.Variant+".name"), "terms", speedName(w, c.Speed))
}

func (p ProfilePage) tile(r standing.Rated, chosen bool) templates.RatingTile {
	w := p.Words
	t := templates.RatingTile{
		ID: r.Variant + "-" + string(r.Speed), Path: withQuery(ProfilePath(p.Account.Username), categoryQuery(r.Category)), Chosen: chosen,
		Category: categoryName(w, r.Category), Points: ratingText(w, r.Now.Points(), r.Now.Provisional()),
		Detail: w.Say("profile.played", "count", r.Games()),
	}
	if r.Rank > 0 {
		t.Detail = w.Say("profile.ranked", "count", r.Games(), "rank", r.Rank)
	}
	return t
}

func (p ProfilePage) career(r standing.Rated) *templates.Career {
	w, margin := p.Words, rounded(2*r.Now.Deviation)
	c := &templates.Career{
		Heading: categoryName(w, r.Category), Leaderboard: leaderboardPath(store.League{Category: r.Category, Bots: p.Account.Bot}),
		Certainty: w.Say("profile.settled", "margin", margin),
		Graph:     ratingGraph(w, p.Steps), Wins: r.Wins, Draws: r.Draws, Losses: r.Losses,
	}
	if r.Now.Provisional() {
		c.Certainty = w.Say("profile.provisional", "margin", margin)
	}
	return c
}

// game is a row about a finished game, from the side of the profile's player.
func (p ProfilePage) game(g *store.Game) templates.GameSummary {
	w, drawer := p.Words, present(g.History.Variant(), p.Words)
	side, _ := g.SideOf(p.Account.Player)
	rival := cmp.Or(accountName(g, side.Other()), w.Say("watch.guest"))
	row := templates.GameSummary{
		Path: Path(g.ID), Open: w.Say("games.open"), Board: drawer.diagram(g.Played(), "", BoardOptions{Plain: true}),
		Title: w.Say("profile.against", "name", rival), Terms: gameTerms(drawer, g.Terms), Change: ratingChange(w, g.Ratings[side].Change),
		Began: g.Created.UTC().Format(time.RFC3339), Date: date(w, g.Created), Length: drawer.length(g.Played()),
	}
	if rating := seatRating(w, g.Ratings[side.Other()]); rating != "" {
		row.Title = w.Say("profile.against-rated", "name", rival, "rating", rating)
	}
	switch g.Outcome() {
	case side.Wins():
		row.Tone, row.State = "won", w.Say("profile.won")
	case engine.Draw:
		row.State = w.Say("profile.drawn")
	default:
		row.State = w.Say("profile.lost")
	}
	return row
}
