package site

import (
	"net/http"
)

func (s *Site) routeRooms(on routers) {
	on.pages.Get("/rooms", s.handle(s.listRooms))
	on.forms.With(s.limitGames).Post("/rooms", s.handle(s.createRoom))
	on.pages.Get("/rooms/{id}", s.handle(s.backToRoom))
	on.pages.Get("/r", s.handle(s.enterCode))
	// Pupils copy these from the wall.
	for _, typed := range []string{"/r/", "/R", "/R/"} {
		on.pages.Method(http.MethodGet, typed, http.RedirectHandler("/r", http.StatusSeeOther))
	}
	for _, typed := range []string{"/r/{code}/", "/R/{code}", "/R/{code}/"} {
		on.pages.Get(typed, s.inRoom(toRoom))
	}

	on.pages.Get("/print", s.handle(s.printChoices))
	on.pages.Get("/print/boards", s.handle(s.printBoards))
	on.pages.Get("/print/puzzles", s.handle(s.printPuzzles))

	for path, page := range map[string]roomHandler{
		"":               s.showRoom,
		"/game":          s.toRoomGame,
		"/task":          s.toNextTask,
		"/qr.png":        s.roomQR,
		"/projector":     s.admitted(s.projector),
		"/results":       s.admitted(s.results),
		"/standings.csv": s.admitted(s.standingsCSV),
		"/records":       s.admitted(s.roomRecords),
		"/work":          s.showWork,
	} {
		on.pages.Get("/r/{code}"+path, s.inRoom(page))
	}
	for name, action := range s.roomActions() {
		on.forms.Post("/r/{code}/"+name, s.inRoom(s.roomAction(action)))
		on.pages.Get("/r/{code}/"+name, s.inRoom(toRoom))
	}
	on.forms.Post("/r/{code}/work", s.inRoom(s.setWork))
	on.forms.Post("/r/{code}/delete", s.inRoom(s.deleteRoom))
	on.forms.With(s.limitGames).Method(http.MethodPost, "/r/{code}/practise", s.inRoom(s.practise))
}
