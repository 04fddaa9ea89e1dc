package site

import (
	"context"
	"net/http"

	"github.com/a-h/templ"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

// relation returns the buttons for a player's profile, or nil if there are none.
func (s *Site) relation(r *http.Request, other store.Account) (templ.Component, error) {
	player := identity.Of(r).Player
	if other.Player == player || other.Closed {
		return nil, nil
	}
	relation, err := s.Lobby.RelationTo(r.Context(), player, other.Player)
	return templates.Relation(other.Username, relation == store.Follows, relation == store.Blocks), err
}

// relate makes a handler that begins or ends a relation to the player in the address.
func (s *Site) relate(change func(ctx context.Context, player, username string, r store.Relation) error, relation store.Relation) http.HandlerFunc {
	return s.fromPeople(func(w http.ResponseWriter, r *http.Request) error {
		other, err := s.accountInPath(r)
		if err != nil {
			return err
		}
		seat, err := s.enterLobby(w, r)
		if err == nil {
			err = change(r.Context(), seat.Player, other.Username, relation)
		}
		if err == nil {
			http.Redirect(w, r, view.ProfilePath(other.Username), http.StatusSeeOther)
		}
		return err
	})
}

func (s *Site) unblockGuests(w http.ResponseWriter, r *http.Request) error {
	err := s.Lobby.UnblockGuests(r.Context(), identity.Of(r).Player)
	if err == nil {
		toPeople(w, r)
	}
	return err
}
