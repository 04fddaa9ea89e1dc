package site

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/account"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/view"
)

func (s *Site) seatOnOffer(r *http.Request, code string) (account.Carry, error) {
	return s.Accounts.SeatOnOffer(r.Context(), identity.Caller(r), code)
}

func (s *Site) renderCarrying(w http.ResponseWriter, r *http.Request, carry account.Carry, err error) error {
	origin := s.origin(r)
	page := view.CarryPage{Words: spoken(r), Caller: identity.Caller(r), Origin: origin, Local: isLocal(origin), Typed: r.FormValue("code")}
	status, input := s.refused(r, err)
	if page.Refusal = input.Refusal; err == nil {
		page.Carry = carry
	}
	s.render(w, r, status, templates.Carry(page.Page()))
	return nil
}

// showCarrying offers to make a code, or takes one as the query "code".
func (s *Site) showCarrying(w http.ResponseWriter, r *http.Request) (err error) {
	var carry account.Carry
	if code := r.FormValue("code"); code != "" {
		carry, err = s.seatOnOffer(r, code)
	}
	return s.renderCarrying(w, r, carry, err)
}

func (s *Site) offerSeat(w http.ResponseWriter, r *http.Request) error {
	code, err := s.Accounts.OfferSeat(r.Context(), identity.Caller(r))
	if err != nil {
		return err
	}
	return goOn(w, r, view.CarryPath(code))
}

// showSeatOnOffer spends nothing, since a link's preview asks for it too.
func (s *Site) showSeatOnOffer(w http.ResponseWriter, r *http.Request) error {
	carry, err := s.seatOnOffer(r, chi.URLParam(r, "code"))
	return s.renderCarrying(w, r, carry, err)
}

func (s *Site) carryQR(w http.ResponseWriter, r *http.Request) error {
	carry, err := s.seatOnOffer(r, chi.URLParam(r, "code"))
	if err != nil {
		return err
	}
	return s.sendQR(w, r, s.origin(r)+view.CarryPath(carry.Code), 8)
}

func (s *Site) takeSeat(w http.ResponseWriter, r *http.Request) error {
	var session *account.Session
	carry, err := s.seatOnOffer(r, chi.URLParam(r, "code"))
	if err == nil {
		session, err = s.Accounts.TakeSeat(r.Context(), identity.Caller(r), carry)
	}
	if err != nil {
		return s.renderCarrying(w, r, carry, err)
	}
	identity.Of(r).TakeSeat(carry, session)
	return goOn(w, r, "/")
}
