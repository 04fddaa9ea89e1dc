package site

import (
	"example.com/uttt/web/internal/explorer"
	"example.com/uttt/web/internal/standing"
)

// standingParts are fields of [Site].
type standingParts struct {
	Standing *standing.Service
	Explorer *explorer.Service
}

func (s *Site) routeStanding(on routers) {
}
