// Package site is the door for browsers: HTML pages and forms. A handler reads
// its request, calls a use case and renders the result. It holds no rules.
package site

import (
	"log/slog"
	"net/http"
	"sync"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"example.com/uttt/engine/game"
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

	pages.Get("/", s.handle(s.home))
	pages.Get("/people", s.handle(s.people))
	pages.Get("/games", s.handle(s.listGames))
	forms.With(s.limitGames).Post("/games", s.handle(s.createGame))

	pages.Get("/g/{id}", s.handle(s.showGame))
	pages.Get("/g/{id}/record", s.handle(s.record))
	pages.Get("/g/{id}/qr.png", s.handle(s.qrCode))
	pages.Get("/g/{id}/review", s.handle(s.review))
	streams.Get("/g/{id}/events", s.handle(s.events))
	pages.Get("/g/{id}/socket", s.handle(s.openSocket))

	for name, handler := range map[string]http.Handler{
		"move":    s.action(s.move),
		"undo":    s.action(s.undo),
		"redo":    s.action(s.act(play.Redo)),
		"resign":  s.action(s.act((*game.Game).Resign)),
		"draw":    s.action(s.act((*game.Game).ProposeDraw)),
		"accept":  s.action(s.answerOffer(true)),
		"decline": s.action(s.answerOffer(false)),
		"join":    s.action(s.join),
		"name":    s.action(s.rename),
		"rematch": s.limitGames(s.action(s.rematch)),
		"hint":    s.handle(s.hint),
		"setup":   s.handle(s.setUp),
		"delete":  s.handle(s.deleteGame),
	} {
		forms.Method(http.MethodPost, "/g/{id}/"+name, handler)
		pages.Get("/g/{id}/"+name, toGame)
	}

	pages.Get("/rules", s.handle(s.rules))
	pages.Get("/learn", s.handle(s.lesson))
	pages.Get("/learn/{lesson}", s.handle(s.lesson))
	pages.Get("/puzzles", s.handle(s.showPuzzle))
	pages.Get("/puzzles/{puzzle}", s.handle(s.showPuzzle))
	forms.Post("/puzzles/{puzzle}", s.handle(s.tryPuzzle))
	pages.Get("/analysis", s.handle(s.analysis))
	pages.Get("/analysis/setup", s.handle(s.editor))
	pages.Get("/analysis/record", s.handle(s.downloadRecord))
	pages.Get("/board.png", s.handle(s.boardPicture))
	pages.Get("/import", s.handle(s.importForm))
	imports.Post("/import", s.handle(s.importGame))
}
