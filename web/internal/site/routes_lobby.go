package site

// lobbyParts are fields of [Site].
type lobbyParts struct{}

func (s *Site) routeLobby(on routers) {
	on.pages.Get("/people", s.handle(s.people))
}
