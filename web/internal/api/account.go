package api

import (
	"context"

	"example.com/uttt/web/internal/store"
)

func (d *Door) routeAccount() {
	const tag = "Your account"
	add(d, operation{route: "GET /me", id: "getMe", tag: tag, access: reading, summary: "Say whose the token is"}, d.me)
	add(d, operation{
		route: "POST /me/bot", id: "becomeBot", tag: tag, access: playing, summary: "Make the account a bot, for good",
		more: "Its name gains [bot]. It is refused once the account has played another player.",
	}, d.becomeBot)
	addStream(d, operation{
		route: "GET /events", id: "streamEvents", tag: tag, access: reading, summary: "Follow all that concerns you",
		more: "Sends each unfinished game against another player, each open challenge and seek, and then ready. After that it sends any of " +
			"them that is new, changes or ends, and a ping after five quiet seconds. With a token that plays, you are online and at all " +
			"your games while it is open. It is the only stream that a bot needs.",
	}, d.streamEvents)
	add(d, operation{route: "GET /games", id: "listGames", tag: tag, access: reading, summary: "List your games, the newest first"},
		func(c *call, in *Paged) (gamePage, error) { return d.page(c, *in, d.ownGames(c)) })
	addStream(d, operation{route: "GET /me/export", id: "exportGames", tag: tag, access: reading, summary: "Download all your games"},
		func(c *call, _ *struct{}, s *stream[exportedGame]) error { return d.export(s, d.ownGames(c)) })
}

type me struct {
	Username string `json:"username"`
	Bot      bool   `json:"bot"`
	Scope    string `json:"scope" doc:"What the token may do: read or play."`
}

func (d *Door) me(c *call, _ *struct{}) (me, error) { return me{c.Username, c.Bot, c.scope}, nil }

func (d *Door) becomeBot(c *call, _ *struct{}) (me, error) {
	a, err := d.Accounts.BecomeBot(c.ctx, c.Player)
	return me{a.Username, a.Bot, c.scope}, err
}

func (d *Door) ownGames(c *call) gameSource {
	return func(ctx context.Context, before store.Bookmark, most int) ([]store.Game, []store.Bookmark, error) {
		return d.Play.GamesBefore(ctx, c.Player, before, most)
	}
}
