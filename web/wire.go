package web

import (
	"context"
	"sync"

	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/account"
	"example.com/uttt/web/internal/api"
	"example.com/uttt/web/internal/coach"
	"example.com/uttt/web/internal/explorer"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/limit"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/lobby"
	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/room"
	"example.com/uttt/web/internal/site"
	"example.com/uttt/web/internal/standing"
	"example.com/uttt/web/internal/workers"
)

var reserveTranslatedNames = sync.OnceFunc(func() {
	for _, l := range words.Translations() {
		name.Reserve(l.Say("play.player.you"), l.Say("play.menu.computer"), l.Say("play.player.computer"), l.Say("play.player.friend"), l.Say("watch.guest"))
	}
})

// wire makes the use cases, and the two doors that share them and their limits.
func (s *server) wire(ctx context.Context, pool *workers.Pool, hub *live.Hub, cookieKey []byte) {
	reserveTranslatedNames()
	db, config := s.store, s.config
	games := play.New(db, hub, pool, s.log)
	accounts := account.New(db, hub, games, cores)
	accounts.SignUpClosed = config.SignUpClosed
	standings, openings := standing.New(db, hub), explorer.New(db)
	games.OnBegin(standings.Begin)
	games.OnFinish(standings.Finish)
	games.OnFinish(openings.Count)

	publicOrigin, given := originOf(config.PublicURL)
	if !given && config.Domain != "" {
		publicOrigin = "https://" + config.Domain
	}
	pages := &site.Site{
		Play: games, Accounts: accounts, Lobby: lobby.New(db, hub, games, s.log), Standing: standings, Explorer: openings,
		Rooms: room.New(db, hub, games, accounts.GuestName, s.log), Reviews: coach.NewReviews(db, pool), Puzzles: coach.NewPuzzles(db, pool),
		Studies: coach.Studies{Store: db}, Pool: pool, Hub: hub,

		Cookies: identity.NewCookies(cookieKey, accounts), Limits: limit.New(config.RateLimit), Gate: limit.NewGate(cores),
		Contact: config.Contact, ExpireDays: config.ExpireDays, PublicOrigin: publicOrigin, Languages: identity.NewLanguages(words.From(ctx), config.SiteName),
		Log: s.log, OpenStreams: s.metrics.streams, Closing: ctx.Done(),
	}
	s.site, s.api = pages, &api.Door{
		Play: games, Accounts: accounts, Lobby: pages.Lobby, Standing: standings, Explorer: openings,
		Rooms: pages.Rooms, Reviews: pages.Reviews, Puzzles: pages.Puzzles, Pool: pool, Hub: hub,
		Languages: pages.Languages, Limits: pages.Limits, Gate: pages.Gate,
		Log: s.log, OpenStreams: s.metrics.streams, Closing: ctx.Done(),
	}
}
