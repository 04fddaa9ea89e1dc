package site

// accountsParts are fields of [Site].
type accountsParts struct{}

func (s *Site) routeAccounts(on routers) {
}
