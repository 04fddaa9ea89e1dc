package site

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/room"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

// A roomHandler serves an address under a room's.
type roomHandler func(http.ResponseWriter, *http.Request, *room.Room) error

func (s *Site) inRoom(handler roomHandler) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		found, err := s.Rooms.Guess(r.Context(), chi.URLParam(r, "code"), roomVisitor(r))
		switch missing := errors.Is(err, store.ErrNoRoom); {
		case missing && partial(r) && r.Method == http.MethodGet:
			http.Redirect(w, r, "/rooms", http.StatusSeeOther) // it was deleted under an open page
			return nil
		case missing && !partial(r):
			return s.renderRooms(w, r, err)
		case err != nil:
			return err
		}
		return handler(w, r, &found)
	})
}

// admitted keeps a page of names from those who could not join.
func (s *Site) admitted(handler roomHandler) roomHandler {
	return func(w http.ResponseWriter, r *http.Request, in *room.Room) error {
		if err := in.Admits(roomVisitor(r)); err != nil {
			return err
		}
		return handler(w, r, in)
	}
}

func toRoom(w http.ResponseWriter, r *http.Request, in *room.Room) error {
	http.Redirect(w, r, view.RoomPath(in.Code), http.StatusSeeOther)
	return nil
}

// toRoomGame leads to the visitor's game of this round, or else to the room.
func (s *Site) toRoomGame(w http.ResponseWriter, r *http.Request, in *room.Room) error {
	if err := s.Rooms.Attend(r.Context(), in, identity.Of(r).Player); err != nil {
		return err
	}
	if id := in.GameOf(identity.Of(r).Player); id != "" {
		http.Redirect(w, r, view.Path(id), http.StatusSeeOther)
		return nil
	}
	return toRoom(w, r, in)
}

// showRoom with the query "follow" is the room's live address for a player: it leads to their game once they have one.
func (s *Site) showRoom(w http.ResponseWriter, r *http.Request, in *room.Room) error {
	player := identity.Of(r).Player
	if !partial(r) { // a tab that was left open overnight is nobody
		if err := s.Rooms.Attend(r.Context(), in, player); err != nil {
			return err
		}
	}
	if r.FormValue("follow") != "" && in.GameOf(player) != "" {
		return s.toRoomGame(w, r, in)
	}
	return s.renderRoom(w, r, in, nil)
}

func (s *Site) roomPage(r *http.Request, in *room.Room) view.RoomPage {
	origin := s.origin(r)
	return view.RoomPage{Room: in, Words: spoken(r), Visitor: roomVisitor(r), Origin: origin, Local: isLocal(origin), Present: s.Rooms.Presence(in)}
}

// renderRoom shows a room, with the reason if one of its forms failed.
func (s *Site) renderRoom(w http.ResponseWriter, r *http.Request, in *room.Room, failed error) (err error) {
	page, status := s.roomPage(r, in), http.StatusOK
	if failed != nil {
		status, page.Refusal = s.explain(r, failed)
		page.Sent = r.Form
	}
	member, inside := in.Inside(page.Visitor.Player)
	host := in.HostedBy(page.Visitor)
	if !inside && !host && (!in.Listed || failed != nil) {
		s.render(w, r, status, templates.Room(page.Page()))
		return nil //nolint:nilerr // the page has said why it failed
	}
	if page.Past, err = s.Rooms.Past(r.Context(), in); err != nil {
		return err
	}
	updates := templates.Live{Address: view.RoomPath(in.Code), Topics: []string{room.Topic(in.ID)}}
	if inside {
		if page.Progress, err = s.Rooms.Progress(r.Context(), in, member.Number); err != nil {
			return err
		}
		updates.Present, updates.Reload = room.Topic(in.ID), !host && failed == nil
		// Someone who came here from their game, to look at the table or to host, is not sent straight back.
		if in.GameOf(member.Player) != "" && (host || !in.Live() || r.FormValue("stay") != "") {
			updates.Address += "?stay=1"
		} else {
			updates.Address += "?follow=1"
		}
	}
	s.renderLive(w, r, status, templates.Room(page.Page()), updates)
	return nil
}

func (s *Site) roomQR(w http.ResponseWriter, r *http.Request, in *room.Room) error {
	return s.sendQR(w, r, s.origin(r)+view.RoomPath(in.Code), 16)
}

func (s *Site) projector(w http.ResponseWriter, r *http.Request, in *room.Room) (err error) {
	page, topics := s.roomPage(r, in), []string{room.Topic(in.ID)}
	if in.UnderWay() {
		bouts := in.Tournament.Current()
		if page.Games, err = s.Rooms.Games(r.Context(), bouts); err != nil {
			return err
		}
		for _, b := range bouts[:min(len(bouts), maxTopics-1)] {
			topics = append(topics, cmp.Or(b.Game, topics[0]))
		}
	}
	s.renderLive(w, r, http.StatusOK, templates.Projector(page.Projector()), templates.Live{Topics: topics, Reload: true})
	return nil
}
