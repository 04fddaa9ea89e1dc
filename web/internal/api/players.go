package api

import (
	"context"
	"time"

	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/standing"
	"example.com/uttt/web/internal/store"
)

func (d *Door) routePlayers() {
	const tag = "Players"
	add(d, operation{route: "GET /users/{username}", id: "getProfile", tag: tag, summary: "Get a profile"}, d.profile)
	add(d, operation{route: "GET /users/{username}/games", id: "listPublicGames", tag: tag, summary: "List a player's finished public games, the latest first"},
		func(c *call, in *struct {
			OfUser
			Paged
		}) (gamePage, error) {
			return d.page(c, in.Paged, d.publicGames(in.Username))
		})
	addStream(d, operation{route: "GET /users/{username}/export", id: "exportPublicGames", tag: tag, summary: "Download all of those"},
		func(_ *call, in *OfUser, s *stream[exportedGame]) error {
			return d.export(s, d.publicGames(in.Username))
		})
	add(d, operation{route: "GET /leaderboard", id: "getLeaderboard", tag: tag, summary: "Get the best players", more: "The first ten at each speed, or a hundred at one."}, d.leaderboard)
	add(d, operation{route: "GET /bots", id: "listBots", tag: tag, summary: "List the bots that are online"}, d.bots)
}

// OfUser names an account.
type OfUser struct {
	Username string `path:"username"`
}

func (d *Door) publicGames(username string) gameSource {
	return func(ctx context.Context, before store.Bookmark, most int) ([]store.Game, []store.Bookmark, error) {
		a, err := d.Accounts.Named(ctx, username)
		if err != nil {
			return nil, nil, err
		}
		return d.Standing.PublicGames(ctx, a, before, most)
	}
}

type profile struct {
	Username string    `json:"username"`
	Bot      bool      `json:"bot"`
	Closed   bool      `json:"closed"`
	Created  time.Time `json:"created_at"`
	Ratings  []rated   `json:"ratings" doc:"The most played first."`
	Playing  []string  `json:"playing" doc:"The IDs of some public games in progress."`
}

type rated struct {
	Username    string `json:"username"`
	Variant     string `json:"variant"`
	Speed       string `json:"speed"`
	Rating      int    `json:"rating"`
	Provisional bool   `json:"provisional"`
	Rank        int    `json:"rank,omitempty" doc:"The place on the leaderboard, if any."`
	Wins        int    `json:"wins"`
	Draws       int    `json:"draws"`
	Losses      int    `json:"losses"`
}

func (d *Door) ratedOf(username string, s store.Standing, rank int) rated {
	now := s.At(d.Play.Now())
	return rated{username, s.Variant, string(s.Speed), now.Points(), now.Provisional(), rank, s.Wins, s.Draws, s.Losses}
}

func (d *Door) profile(c *call, in *OfUser) (profile, error) {
	a, err := d.Accounts.Named(c.ctx, in.Username)
	if err != nil {
		return profile{}, err
	}
	p, err := d.Standing.Profile(c.ctx, a, store.Category{}, "")
	return profile{
		Username: a.Username, Bot: a.Bot, Closed: a.Closed, Created: a.Created.UTC(),
		Ratings: each(p.Ratings, func(r standing.Rated) rated { return d.ratedOf(a.Username, r.Standing, r.Rank) }),
		Playing: each(p.Playing, func(g store.Game) string { return g.ID }),
	}, err
}

type leaderboard struct {
	Players []rated `json:"players" doc:"By speed and then rank. Provisional ratings fill any room that is left."`
}

func (d *Door) leaderboard(c *call, in *struct {
	Variant string `query:"variant"`
	Speed   string `query:"speed" doc:"bullet, blitz, rapid or daily."`
	Bots    bool   `query:"bots" doc:"Ranks bots, and not people."`
}) (board leaderboard, err error) {
	v, err := play.ReadVariant(in.Variant)
	if err != nil {
		return board, err
	}
	speed, err := standing.ParseSpeed(in.Speed)
	if err != nil {
		return board, err
	}
	ranked, err := d.Standing.Leaderboard(c.ctx, store.League{Category: store.Category{Variant: v.ID, Speed: speed}, Bots: in.Bots})
	board.Players = []rated{}
	for _, r := range ranked.Rankings {
		for i, leader := range r.Ranked {
			board.Players = append(board.Players, d.ratedOf(leader.Username, leader.Standing, i+1))
		}
		for _, leader := range r.Unranked {
			board.Players = append(board.Players, d.ratedOf(leader.Username, leader.Standing, 0))
		}
	}
	return board, err
}

type botList struct {
	Bots []string `json:"bots" doc:"Their usernames."`
}

func (d *Door) bots(c *call, _ *struct{}) (botList, error) {
	bots, err := d.Lobby.Bots(c.ctx)
	return botList{append([]string{}, bots...)}, err
}
