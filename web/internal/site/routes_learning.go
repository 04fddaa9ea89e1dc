package site

func (s *Site) routeLearning(on routers) {
	on.pages.Get("/g/{id}/review", s.handle(s.review))
	on.pages.Get("/analysis/review", s.handle(s.reviewRecord))
	on.pages.Get("/learn", s.handle(s.lesson))
	on.pages.Get("/learn/{lesson}", s.handle(s.lesson))
	on.pages.Get("/rules", s.handle(s.rules))

	on.pages.Get("/puzzles", s.handle(s.showPuzzle))
	on.pages.Get("/puzzles/rush", s.handle(s.showRush))
	on.forms.Post("/puzzles/rush", s.handle(s.playRush))
	on.pages.Get("/puzzles/{puzzle}", s.handle(s.showPuzzle))
	on.forms.Post("/puzzles/{puzzle}", s.handle(s.tryPuzzle))
}
