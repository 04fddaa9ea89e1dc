package site

func (s *Site) routeStanding(on routers) {
	on.pages.Get("/watch", s.handle(s.watch))
	on.pages.Get("/leaderboard", s.handle(s.leaderboard))
	on.pages.Get("/u/{username}", s.handle(s.profile))
	on.pages.Get("/u/{username}/report", s.handle(s.reportForm))
	on.forms.With(s.limitGames).Post("/u/{username}/report", s.handle(s.report))

	on.pages.With(s.signInFirst, s.needModerator).Get("/moderation", s.handle(s.moderation))
	for name, take := range map[string]measure{
		"rename": s.renameAccount, "close": s.closeAccount, "reopen": s.reopenAccount, "cancel": s.cancelRatings, "dismiss": s.dismissReports,
	} {
		on.forms.With(s.needModerator).Post("/moderation/"+name, s.moderate(name, take))
	}
}
