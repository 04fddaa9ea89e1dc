package site

import (
	"net/http"
	"net/url"

	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/account"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/refusal"
)

// seat returns the visitor as other people will see them. An account has its username. A
// guest has the field "name", or else the name that they last gave if it is still free.
func (s *Site) seat(r *http.Request) (seat game.Seat, err error) {
	v := identity.Of(r)
	if seat = v.Seat(); v.Username != "" {
		return seat, nil
	}
	typed := r.Form.Has("name")
	if typed {
		seat.Name = r.Form.Get("name")
	}
	if seat.Name, err = s.Accounts.GuestName(r.Context(), seat.Name); !typed && refusal.Code(err) != "" {
		return seat, nil
	}
	return seat, err
}

// signInFirst sends a guest to sign in, and then back.
func (s *Site) signInFirst(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if identity.Of(r).Username == "" {
			http.Redirect(w, r, "/signin?next="+url.QueryEscape(r.URL.RequestURI()), http.StatusSeeOther)
		} else {
			next.ServeHTTP(w, r)
		}
	})
}

// needAccount refuses a guest.
func (s *Site) needAccount(next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if identity.Of(r).Username == "" {
			return account.ErrSignedOut
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

// accountCard is for the top of the visitor's own page.
func (s *Site) accountCard(r *http.Request) *templates.AccountCard {
	v := identity.Of(r)
	return &templates.AccountCard{Username: v.Username, Moderator: v.Moderator, SignUpClosed: s.Accounts.SignUpClosed}
}
