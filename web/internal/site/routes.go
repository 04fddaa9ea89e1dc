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
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/coach"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/limit"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/workers"
)

// A Site is what the handlers share.
type Site struct {
	gamesParts
	accountsParts
	lobbyParts
	standingParts
	roomsParts
	studyParts
	coachParts

	Play    *play.Service
	Reviews *coach.Reviews
	Puzzles *coach.Puzzles
	Pool    *workers.Pool

	Cookies *identity.Cookies
	Limits  *limit.Limits
	Gate    *limit.Gate
	// Language is that of every page. Nil is English.
	Language *words.Language
	// PublicOrigin starts links for other devices. If empty, each request's own does.
	PublicOrigin string

	Log *slog.Logger
	// OpenStreams counts live connections, and Closing is closed when they should end.
	OpenStreams interface{ Add(float64) }
	Closing     <-chan struct{}

	sockets sync.WaitGroup
}

// routers put a route behind the middleware for its kind.
type routers struct {
	// root knows no visitor, and visits sets no limit.
	root, visits                   chi.Router
	pages, forms, imports, streams chi.Router
}

// Route adds the site's middleware and routes to a router that has no routes yet.
func (s *Site) Route(root chi.Router) {
	root.Use(s.speak, s.recoverPanic, middleware.GetHead, securityHeaders, s.sameOrigin())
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
	pages := visits.With(s.admit(0), s.limitRate)
	forms := visits.With(s.admit(maxFormBytes), s.readForm(maxFormBytes), s.limitRate)
	imports := visits.With(s.admit(maxImportBytes), s.readForm(maxImportBytes), s.limitRate)
	streams := visits.With(s.limitRate)

	on := routers{root, visits, pages, forms, imports, streams}
	s.routeGames(on)
	s.routeAccounts(on)
	s.routeLobby(on)
	s.routeStanding(on)
	s.routeRooms(on)
	s.routeStudy(on)
	s.routeCoach(on)

	pages.Get("/", s.handle(s.home))
	pages.Get("/games", s.handle(s.listGames))
	pages.Get("/games/export", s.handle(s.downloadGames))

	pages.With(s.signInFirst).Get("/account/tokens", s.handle(s.showTokens))
	forms.With(s.needAccount).Post("/account/tokens", s.handle(s.makeToken))
	forms.With(s.needAccount).Post("/account/tokens/revoke", s.handle(s.revokeToken))
	pages.Get("/rules", s.handle(s.rules))
	pages.Get("/puzzles", s.handle(s.showPuzzle))
	pages.Get("/puzzles/rush", s.handle(s.showRush))
	forms.Post("/puzzles/rush", s.handle(s.playRush))
	pages.Get("/puzzles/{puzzle}", s.handle(s.showPuzzle))
	forms.Post("/puzzles/{puzzle}", s.handle(s.tryPuzzle))
	pages.Get("/board.png", s.handle(s.boardPicture))
}
