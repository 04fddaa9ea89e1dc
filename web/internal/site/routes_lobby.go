package site

import (
	"net/http"

	"example.com/uttt/web/internal/store"
)

func (s *Site) routeLobby(on routers) {
	on.pages.Get("/live", s.handle(s.openFeed))
	on.pages.Get("/people", s.handle(s.people))
	on.pages.Get("/seeks/{id}", s.handle(s.showSeek))
	on.pages.Get("/challenge", s.handle(s.challengeForm))
	on.forms.With(s.limitGames).Post("/challenge", s.handle(s.challenge))
	for path, handler := range map[string]http.Handler{
		"/seeks":                 s.limitGames(s.fromPeople(s.seek)),
		"/seeks/{id}/accept":     s.limitGames(s.fromPeople(s.acceptSeek)),
		"/seeks/{id}/decline":    s.fromPeople(s.declineSeek),
		"/seeks/{id}/withdraw":   s.fromPeople(s.withdrawSeek),
		"/u/{username}/follow":   s.limitGames(s.relate(s.Lobby.Relate, store.Follows)),
		"/u/{username}/unfollow": s.relate(s.Lobby.Unrelate, store.Follows),
		"/u/{username}/block":    s.limitGames(s.relate(s.Lobby.Relate, store.Blocks)),
		"/u/{username}/unblock":  s.relate(s.Lobby.Unrelate, store.Blocks),
		"/people/unblock-guests": s.handle(s.unblockGuests),
	} {
		on.forms.Method(http.MethodPost, path, handler)
		on.pages.Get(path, toPeople)
	}
}
