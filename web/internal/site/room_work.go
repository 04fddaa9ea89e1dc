package site

import (
	"net/http"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/room"
	"example.com/uttt/web/internal/view"
)

func (s *Site) showWork(w http.ResponseWriter, r *http.Request, in *room.Room) (err error) {
	page := s.roomPage(r, in)
	if !in.HostedBy(page.Visitor) {
		return toRoom(w, r, in)
	}
	if page.Progress, err = s.Rooms.Progress(r.Context(), in, 0); err != nil {
		return err
	}
	s.render(w, r, http.StatusOK, templates.Work(page.Work()))
	return nil
}

func (s *Site) setWork(w http.ResponseWriter, r *http.Request, in *room.Room) error {
	if err := s.Rooms.SetWork(r.Context(), in.ID, roomVisitor(r), r.Form); err != nil {
		return err
	}
	http.Redirect(w, r, view.RoomPath(in.Code)+"/work", http.StatusSeeOther)
	return nil
}

// toNextTask leads to the first lesson or puzzle that the visitor has yet to try, or else to the room.
func (s *Site) toNextTask(w http.ResponseWriter, r *http.Request, in *room.Room) error {
	member, inside := in.Inside(identity.Of(r).Player)
	if !inside {
		return toRoom(w, r, in)
	}
	progress, err := s.Rooms.Progress(r.Context(), in, member.Number)
	if err != nil {
		return err
	}
	for _, task := range in.Tasks() {
		if _, tried := progress[member.Number][task]; !tried && view.TaskPath(in.Code, task) != "" {
			http.Redirect(w, r, view.TaskPath(in.Code, task), http.StatusSeeOther)
			return nil
		}
	}
	return toRoom(w, r, in)
}

// practise starts a game against the computer: with "rung", on the rung that is set.
func (s *Site) practise(w http.ResponseWriter, r *http.Request, in *room.Room) error {
	v := identity.Of(r)
	if _, inside := in.Inside(v.Player); !inside {
		return toRoom(w, r, in)
	}
	own := v.Spec()
	own.Key = r.Form.Get("key")
	g, err := s.Rooms.Practise(r.Context(), in, own, r.Form.Has("rung"))
	if err != nil {
		return err
	}
	http.Redirect(w, r, view.Path(g.ID), http.StatusSeeOther)
	return nil
}
