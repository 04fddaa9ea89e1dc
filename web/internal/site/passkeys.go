package site

import (
	"cmp"
	"encoding/json"
	"net/http"

	"example.com/uttt/web/internal/account"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/view"
)

// The script fetches a passkey's options, and posts the browser's answer as the field "credential".

func (s *Site) party(r *http.Request) account.Party {
	return account.Party{Name: spoken(r).Say("site.name"), Origin: s.ownOrigin(r)}
}

func sendOptions(w http.ResponseWriter, options any, err error) error {
	if err == nil {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(options) // a failure here has nobody left to tell
	}
	return err
}

func (s *Site) beginPasskey(w http.ResponseWriter, r *http.Request) error {
	options, err := s.Accounts.BeginPasskey(r.Context(), s.party(r), identity.Of(r).Session())
	return sendOptions(w, options, err)
}

func (s *Site) addPasskey(w http.ResponseWriter, r *http.Request) error {
	if err := s.Accounts.AddPasskey(r.Context(), s.party(r), identity.Caller(r), r.PostForm.Get("credential")); err != nil {
		return err
	}
	return goOn(w, r, "/account?done=passkey-added")
}

func (s *Site) removePasskey(w http.ResponseWriter, r *http.Request) error {
	if err := s.Accounts.RemovePasskey(r.Context(), identity.Of(r).Player, r.PostForm.Get("passkey")); err != nil {
		return err
	}
	return goOn(w, r, "/account?done=passkey-removed")
}

func (s *Site) beginPasskeySignIn(w http.ResponseWriter, r *http.Request) error {
	options, err := s.Accounts.BeginSignIn(r.Context(), s.party(r))
	return sendOptions(w, options, err)
}

func (s *Site) signInByPasskey(w http.ResponseWriter, r *http.Request) error {
	session, err := s.Accounts.SignInByPasskey(r.Context(), s.party(r), identity.Caller(r), r.PostForm.Get("credential"))
	if err != nil {
		return s.renderForm(w, r, view.AccountForms.SignIn, err)
	}
	return enter(w, r, session, cmp.Or(nextPath(r), "/games"))
}
