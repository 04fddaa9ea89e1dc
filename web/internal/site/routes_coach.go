package site

// coachParts are fields of [Site].
type coachParts struct{}

func (s *Site) routeCoach(on routers) {
	on.pages.Get("/g/{id}/review", s.handle(s.review))
	on.pages.Get("/analysis/review", s.handle(s.reviewRecord))
	on.pages.Get("/learn", s.handle(s.lesson))
	on.pages.Get("/learn/{lesson}", s.handle(s.lesson))
}
