package site

import (
	"errors"
	"net/http"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/account"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/view"
)

func (s *Site) showTokens(w http.ResponseWriter, r *http.Request) error {
	return s.renderTokens(w, r, nil)
}

// makeToken takes a "name", and a "scope" unless it is for playing.
func (s *Site) makeToken(w http.ResponseWriter, r *http.Request) error {
	err := s.Accounts.MakeToken(r.Context(), identity.Of(r).Session(), r.PostForm.Get("name"), r.PostForm.Get("scope"), r.PostForm.Get("key"))
	if errors.Is(err, account.ErrUnproved) {
		return goOn(w, r, view.WithNext("/account/confirm", view.TokensPath))
	} else if err != nil {
		return s.renderTokens(w, r, err)
	}
	return goOn(w, r, view.TokensPath)
}

func (s *Site) revokeToken(w http.ResponseWriter, r *http.Request) error {
	if err := s.Accounts.RevokeToken(r.Context(), identity.Of(r).Player, r.PostForm.Get("token")); err != nil {
		return err
	}
	return goOn(w, r, view.TokensPath)
}

func (s *Site) renderTokens(w http.ResponseWriter, r *http.Request, failure error) (err error) {
	session := identity.Of(r).Session()
	page := view.TokensPage{Words: spoken(r), Origin: s.origin(r), Proved: s.Accounts.Proved(session), Name: r.PostForm.Get("name")}
	if page.Keyring, err = s.Accounts.Tokens(r.Context(), session, r.Method == http.MethodGet && !partial(r)); err != nil {
		return err
	}
	status := http.StatusOK
	if failure != nil {
		status, page.Refusal = s.explain(r, failure)
	}
	s.render(w, r, status, templates.Tokens(page.Page()))
	return nil
}
