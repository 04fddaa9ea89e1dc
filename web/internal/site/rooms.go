package site

import (
	"net/http"
	"net/url"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/limit"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/room"
	"example.com/uttt/web/internal/view"
)

func roomVisitor(r *http.Request) room.Visitor {
	v := identity.Of(r)
	return room.Visitor{Player: v.Player, Username: v.Username, Moderator: v.Moderator, Address: limit.Address(r)}
}

// rememberSociably gives the visitor a cookie with which any page tells them that their game is ready.
func rememberSociably(w http.ResponseWriter, r *http.Request) error {
	identity.Of(r).Social = true
	return identity.Remember(w, r)
}

func (s *Site) listRooms(w http.ResponseWriter, r *http.Request) error {
	return s.renderRooms(w, r, nil)
}

// renderRooms shows the list of rooms, with the reason if one of its forms failed.
func (s *Site) renderRooms(w http.ResponseWriter, r *http.Request, failed error) (err error) {
	page := view.RoomsPage{Words: spoken(r), Visitor: roomVisitor(r), Now: s.Play.Now(), AsksCode: r.URL.Path == "/r"}
	status := http.StatusOK
	if failed != nil {
		status, page.Refusal = s.explain(r, failed)
		page.Sent = r.Form
	}
	if page.Rooms, err = s.Rooms.Of(r.Context(), page.Visitor.Player); err != nil {
		return err
	}
	if page.Arenas, err = s.Rooms.PublicArenas(r.Context()); err != nil {
		return err
	}
	if failed != nil { // an update would take the reason away
		s.render(w, r, status, templates.Rooms(page.Page()))
	} else {
		s.renderLive(w, r, status, templates.Rooms(page.Page()), templates.Live{Topics: []string{room.ArenasTopic}})
	}
	return nil
}

func (s *Site) createRoom(w http.ResponseWriter, r *http.Request) error {
	spec, err := readRoomSpec(r.Form)
	if err != nil {
		return s.renderRooms(w, r, err)
	}
	code, err := s.Rooms.Create(r.Context(), roomVisitor(r), spec)
	if refusal.Code(err) != "" {
		return s.renderRooms(w, r, err)
	} else if err != nil {
		return err
	}
	if err := rememberSociably(w, r); err != nil {
		return err
	}
	http.Redirect(w, r, view.RoomPath(code), http.StatusSeeOther)
	return nil
}

// readRoomSpec takes the fields of [room.ReadSettings], and with "public" those of [room.ReadPlan].
func readRoomSpec(form url.Values) (spec room.Spec, err error) {
	spec.Key = form.Get("key")
	if spec.Settings, err = room.ReadSettings(form.Get); err != nil {
		return spec, err
	}
	if public, err := refusal.Switch("public", form.Get("public"), false); !public {
		return spec, err
	}
	form.Set("format", "arena")
	plan, err := room.ReadPlan(form.Get)
	spec.Arena = &plan
	return spec, err
}

// enterCode leads to the room with the query's "code", or asks for one.
func (s *Site) enterCode(w http.ResponseWriter, r *http.Request) error {
	if r.FormValue("code") == "" {
		return s.renderRooms(w, r, nil)
	}
	found, err := s.Rooms.Guess(r.Context(), r.FormValue("code"), roomVisitor(r))
	if err != nil {
		return s.renderRooms(w, r, err)
	}
	return toRoom(w, r, &found)
}

// backToRoom leads from a game, which knows only its room's ID. It passes on the query "stay".
func (s *Site) backToRoom(w http.ResponseWriter, r *http.Request) error {
	found, err := s.Rooms.Find(r.Context(), chi.URLParam(r, "id"), roomVisitor(r))
	if err != nil {
		return s.renderRooms(w, r, err)
	}
	if r.FormValue("stay") != "" {
		http.Redirect(w, r, view.RoomPath(found.Code)+"?stay=1", http.StatusSeeOther)
		return nil
	}
	return toRoom(w, r, &found)
}
