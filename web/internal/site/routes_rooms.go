package site

// roomsParts are fields of [Site].
type roomsParts struct{}

func (s *Site) routeRooms(on routers) {
}
