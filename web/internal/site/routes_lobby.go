package site

import "example.com/uttt/web/internal/live"

// lobbyParts are fields of [Site].
type lobbyParts struct {
	Hub *live.Hub
}

func (s *Site) routeLobby(on routers) {
	on.pages.Get("/live", s.handle(s.openFeed))
	on.pages.Get("/people", s.handle(s.people))
}
