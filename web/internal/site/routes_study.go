package site

// studyParts are fields of [Site].
type studyParts struct{}

func (s *Site) routeStudy(on routers) {
	on.pages.Get("/g/{id}/record", s.handle(s.record))
	on.pages.Get("/analysis", s.handle(s.analysis))
	on.pages.Get("/analysis/setup", s.handle(s.editor))
	on.pages.Get("/analysis/record", s.handle(s.downloadRecord))
	on.pages.Get("/import", s.handle(s.importForm))
	on.imports.Post("/import", s.handle(s.importGame))
}
