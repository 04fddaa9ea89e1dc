package site

func (s *Site) routeStudy(on routers) {
	on.pages.Get("/g/{id}/record", s.handle(s.record))
	on.pages.Get("/g/{id}/export", s.handle(s.recordPage))
	on.pages.Get("/analysis", s.handle(s.analysis))
	on.forms.Post("/analysis/comment", s.handle(s.comment))
	on.forms.With(s.limitGames).Post("/analysis/share", s.handle(s.shareStudy))
	on.pages.Get("/s/{study}", s.handle(s.sharedStudy))
	on.pages.Get("/analysis/setup", s.handle(s.editor))
	on.pages.Get("/analysis/record", s.handle(s.downloadRecord))
	on.pages.Get("/import", s.handle(s.importForm))
	on.visits.With(s.admit(maxImportBytes), s.readUpload, s.limitRate).Post("/import", s.handle(s.importGame))
	on.pages.Get("/board.png", s.handle(s.boardPicture))
}
