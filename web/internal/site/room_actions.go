package site

import (
	"context"
	"net/http"
	"strconv"

	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/room"
	"example.com/uttt/web/internal/view"
)

// A roomPost is a form that was sent to a room.
type roomPost struct {
	request *http.Request
	room    *room.Room
	by      room.Visitor
}

func (p roomPost) field(name string) string { return p.request.Form.Get(name) }

// number is 0 for a field that is missing or no number, which no member or round has.
func (p roomPost) number(name string) int {
	n, _ := strconv.Atoi(p.field(name))
	return n
}

// roomActions are the posts that lead back to the room.
func (s *Site) roomActions() map[string]func(context.Context, roomPost) error {
	return map[string]func(context.Context, roomPost) error{
		"join": s.joinRoom,
		"pass": func(ctx context.Context, p roomPost) error {
			return s.Rooms.UsePass(ctx, p.room.ID, p.by, p.field("pass"))
		},
		"state": func(ctx context.Context, p roomPost) error {
			if p.field("member") == "" {
				return s.Rooms.SetOwnState(ctx, p.room.ID, p.by.Player, p.field("state"))
			}
			return s.Rooms.SetState(ctx, p.room.ID, p.by, p.number("member"), p.field("state"))
		},
		"rename": func(ctx context.Context, p roomPost) error {
			return s.Rooms.Rename(ctx, p.room, p.by, p.number("member"), p.field("name"))
		},
		"move": func(ctx context.Context, p roomPost) error {
			if p.field("member") == "" {
				return s.Rooms.IssueHostPass(ctx, p.room.ID, p.by)
			}
			return s.Rooms.IssuePass(ctx, p.room.ID, p.by, p.number("member"))
		},
		"lock": roomSwitch("locked", s.Rooms.Lock),
		"settings": func(ctx context.Context, p roomPost) error {
			settings, err := room.ReadSettings(p.field)
			if err != nil {
				return err
			}
			return s.Rooms.Configure(ctx, p.room.ID, p.by, settings)
		},
		"start": func(ctx context.Context, p roomPost) error {
			plan, err := room.ReadPlan(p.field)
			if err != nil {
				return err
			}
			return s.Rooms.Start(ctx, p.room.ID, p.by, plan)
		},
		"next": func(ctx context.Context, p roomPost) error {
			return s.Rooms.Next(ctx, p.room.ID, p.by, p.number("round"))
		},
		"auto":  roomSwitch("auto", s.Rooms.SetAutomatic),
		"pause": roomSwitch("paused", s.Rooms.Pause),
		"settle": func(ctx context.Context, p roomPost) error {
			return s.Rooms.Settle(ctx, p.room, p.by, p.field("game"), p.field("result"))
		},
		"end": func(ctx context.Context, p roomPost) error { return s.Rooms.End(ctx, p.room.ID, p.by) },
	}
}

// roomSwitch is the action of a switch, which goes on unless its field says off.
func roomSwitch(field string, set func(context.Context, string, room.Visitor, bool) error) func(context.Context, roomPost) error {
	return func(ctx context.Context, p roomPost) error {
		on, err := refusal.Switch(field, p.field(field), true)
		if err != nil {
			return err
		}
		return set(ctx, p.room.ID, p.by, on)
	}
}

// roomAction leads back to the room, or to its projector if the form came "from" there.
func (s *Site) roomAction(action func(context.Context, roomPost) error) roomHandler {
	return func(w http.ResponseWriter, r *http.Request, in *room.Room) error {
		err := action(r.Context(), roomPost{r, in, roomVisitor(r)})
		if refusal.Code(err) != "" {
			return s.renderRoom(w, r, in, err)
		} else if err != nil {
			return err
		}
		if err := rememberSociably(w, r); err != nil {
			return err
		}
		if r.Form.Get("from") == "projector" {
			http.Redirect(w, r, view.RoomPath(in.Code)+"/projector", http.StatusSeeOther)
			return nil
		}
		return toRoom(w, r, in)
	}
}

func (s *Site) joinRoom(ctx context.Context, p roomPost) error {
	joining := room.Joining{Name: p.field("name"), Returning: p.field("returning") == "1"}
	if p.room.MadeNames {
		joining.MadeNames = view.MadeNames(spoken(p.request))
	}
	if err := s.Rooms.Join(ctx, p.room, p.by, joining); err != nil {
		return err
	}
	// An older cookie may be alone in knowing them.
	return s.Accounts.AddLessons(ctx, p.by.Player, identity.Of(p.request).Lessons)
}

func (s *Site) deleteRoom(w http.ResponseWriter, r *http.Request, in *room.Room) error {
	if err := s.Rooms.Delete(r.Context(), in.ID, roomVisitor(r)); err != nil {
		return err
	}
	http.Redirect(w, r, "/rooms", http.StatusSeeOther)
	return nil
}
