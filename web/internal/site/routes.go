// Package site is the door for browsers: HTML pages and forms. A handler reads
// its request, calls a use case and renders the result. It holds no rules.
package site

import (
	"log/slog"
	"net/http"
	"sync"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"example.com/uttt/static"
	"example.com/uttt/web/internal/account"
	"example.com/uttt/web/internal/coach"
	"example.com/uttt/web/internal/explorer"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/limit"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/lobby"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/room"
	"example.com/uttt/web/internal/standing"
	"example.com/uttt/web/internal/workers"
)

// A Site is what the handlers share.
type Site struct {
	Play     *play.Service
	Accounts *account.Service
	Lobby    *lobby.Service
	Standing *standing.Service
	Explorer *explorer.Service
	Rooms    *room.Service
	Reviews  *coach.Reviews
	Puzzles  *coach.Puzzles
	Studies  coach.Studies
	Pool     *workers.Pool
	Hub      *live.Hub

	Cookies *identity.Cookies
	Limits  *limit.Limits
	Gate    *limit.Gate

	// Contact is how to reach the host, and ExpireDays how long games are kept, if not for ever.
	Contact    string
	ExpireDays int
	Languages  *identity.Languages
	// PublicOrigin starts links for other devices. If empty, each request's own does.
	PublicOrigin string
	// NetworkOrigins, if set, gives the origins at which other devices reach this
	// machine, the likeliest first. It stands in for one that works only here.
	NetworkOrigins func() []string

	Log *slog.Logger
	// OpenStreams counts live connections, and Closing is closed when they should end.
	OpenStreams interface{ Add(float64) }
	Closing     <-chan struct{}

	sockets sync.WaitGroup
}

// routers put a route behind the middleware for its kind.
type routers struct {
	// root knows no visitor, and visits sets no limit.
	root, visits          chi.Router
	pages, forms, streams chi.Router
}

// Route adds the site's middleware and routes to a router that has no routes yet.
func (s *Site) Route(root chi.Router) {
	root.Use(s.Languages.Speak, s.recoverPanic, middleware.GetHead, securityHeaders, s.sameOrigin())
	root.NotFound(s.handle(func(http.ResponseWriter, *http.Request) error { return refusal.NoPage }))
	root.Get("/static/*", static.Serve)
	root.Get("/robots.txt", robots)
	root.Get("/manifest.webmanifest", s.manifest)
	root.Get("/sw.js", serviceWorker)
	root.Get("/offline", s.offline)
	for path, draw := range icons {
		root.Get(path, serveIcon(draw))
	}

	visits := root.With(s.Cookies.Identify)
	on := routers{
		root: root, visits: visits,
		pages:   visits.With(s.admit(0), s.limitRate),
		forms:   visits.With(s.admit(maxFormBytes), s.readForm(maxFormBytes), s.limitRate),
		streams: visits.With(s.limitRate),
	}
	s.routeGames(on)
	s.routeAccounts(on)
	s.routeLobby(on)
	s.routeStanding(on)
	s.routeRooms(on)
	s.routeStudy(on)
	s.routeLearning(on)
}
