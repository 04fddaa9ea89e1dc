package web

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"example.com/uttt/engine/game"
	"example.com/uttt/static"
)

func (s *server) routes() http.Handler {
	root := chi.NewRouter()
	root.Use(s.observe, s.recoverPanic, middleware.GetHead, s.clientAddress, securityHeaders, s.sameOrigin())
	root.NotFound(s.handle(func(http.ResponseWriter, *http.Request) error { return errNoPage }))
	root.Get("/healthz", healthz)
	root.Get("/readyz", s.readyz)
	root.Get("/static/*", static.Serve)

	compress, limit := compressPages(), s.limitRate
	pages := root.With(compress, limit)
	forms := root.With(compress, s.readForm(maxFormBytes), limit)

	pages.Get("/", s.handle(s.home))
	pages.Get("/rules", s.handle(s.rules))
	pages.Get("/board.png", s.handle(s.boardPicture))
	pages.Get("/games", s.handle(s.listGames))
	forms.With(s.limitGames).Post("/games", s.handle(s.createGame))

	pages.Get("/g/{id}", s.handle(s.showGame))
	pages.Get("/g/{id}/record", s.handle(s.record))
	pages.Get("/g/{id}/qr.png", s.handle(s.qrCode))
	root.With(limit, s.limitStreams, s.metrics.countStream).Get("/g/{id}/events", s.handle(s.events))

	forms.Post("/g/{id}/move", s.action(s.move))
	forms.Post("/g/{id}/undo", s.action(s.undo))
	forms.Post("/g/{id}/redo", s.action(s.redo))
	forms.Post("/g/{id}/resign", s.action(s.act((*game.Game).Resign)))
	forms.Post("/g/{id}/draw", s.action(s.act((*game.Game).ProposeDraw)))
	forms.Post("/g/{id}/accept", s.action(s.answerOffer(true)))
	forms.Post("/g/{id}/decline", s.action(s.answerOffer(false)))
	forms.Post("/g/{id}/join", s.action(s.join))
	forms.Post("/g/{id}/name", s.action(s.rename))
	forms.With(s.limitGames).Post("/g/{id}/rematch", s.action(s.rematch))
	forms.Post("/g/{id}/hint", s.handle(s.hint))
	forms.Post("/g/{id}/setup", s.handle(s.setUp))
	forms.Post("/g/{id}/delete", s.handle(s.deleteGame))

	s.studyRoutes(pages, forms, root.With(compress, s.readForm(maxImportBytes), limit))
	return root
}
