package site

// standingParts are fields of [Site].
type standingParts struct{}

func (s *Site) routeStanding(on routers) {
}
