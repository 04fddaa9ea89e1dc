package site

import (
	"cmp"
	"errors"
	"net/http"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/account"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/view"
)

// showAccount takes the query "done", which names what has just been changed.
func (s *Site) showAccount(w http.ResponseWriter, r *http.Request) error {
	session := identity.Of(r).Session()
	overview, err := s.Accounts.Overview(r.Context(), session.Player)
	if err != nil {
		return err
	}
	page := view.AccountPage{
		Words: spoken(r), Now: s.Play.Now(), Session: session, Overview: overview,
		Proved: s.Accounts.Proved(session), CanUsePasskeys: s.party(r).HasPasskeys(), Done: r.FormValue("done"),
	}
	s.render(w, r, http.StatusOK, templates.Account(page.Page()))
	return nil
}

func (s *Site) showProof(w http.ResponseWriter, r *http.Request) error {
	return s.renderForm(w, r, view.AccountForms.Proof, nil)
}

func (s *Site) prove(w http.ResponseWriter, r *http.Request) error {
	if err := s.Accounts.Prove(r.Context(), identity.Caller(r), r.PostForm.Get("password")); err != nil {
		return s.renderForm(w, r, view.AccountForms.Proof, err)
	}
	return goOn(w, r, cmp.Or(nextPath(r), "/account"))
}

func (s *Site) showPasswordChange(w http.ResponseWriter, r *http.Request) error {
	return s.renderForm(w, r, view.AccountForms.PasswordChange, nil)
}

func (s *Site) changePassword(w http.ResponseWriter, r *http.Request) error {
	session, err := s.Accounts.ChangePassword(r.Context(), identity.Caller(r), r.PostForm.Get("current"), r.PostForm.Get("password"))
	if err != nil {
		return s.renderForm(w, r, view.AccountForms.PasswordChange, err)
	}
	return enter(w, r, session, "/account?done=password")
}

func (s *Site) showRecoveryCodes(w http.ResponseWriter, r *http.Request) error {
	v := identity.Of(r)
	codes := s.Accounts.NewCodes(v.Session())
	if codes == nil {
		return goOn(w, r, "/account")
	}
	s.render(w, r, http.StatusOK, templates.RecoveryCodes(view.RecoveryCodes(spoken(r), v.Username, s.origin(r), nextPath(r), codes)))
	return nil
}

// replaceRecoveryCodes first asks for the password, on a device that has not given it lately.
func (s *Site) replaceRecoveryCodes(w http.ResponseWriter, r *http.Request) error {
	err := s.Accounts.ReplaceCodes(r.Context(), identity.Of(r).Session())
	if errors.Is(err, account.ErrUnproved) {
		return goOn(w, r, view.WithNext("/account/confirm", "/account#codes"))
	} else if err != nil {
		return err
	}
	return goOn(w, r, "/account/codes")
}

func (s *Site) hideRecoveryCodes(w http.ResponseWriter, r *http.Request) error {
	if err := s.Accounts.HideCodes(r.Context(), identity.Of(r).Session()); err != nil {
		return err
	}
	return goOn(w, r, cmp.Or(nextPath(r), "/account"))
}

// signOutDevice takes a "device", and without one signs out all but the visitor's own.
func (s *Site) signOutDevice(w http.ResponseWriter, r *http.Request) (err error) {
	v := identity.Of(r)
	if device := r.PostForm.Get("device"); device != "" {
		err = s.Accounts.SignOut(r.Context(), v.Player, device)
	} else {
		err = s.Accounts.SignOutOthers(r.Context(), v.Session())
	}
	if err != nil {
		return err
	}
	return goOn(w, r, "/account?done=devices")
}

func (s *Site) showDeletion(w http.ResponseWriter, r *http.Request) error {
	return s.renderForm(w, r, view.AccountForms.Deletion, nil)
}

func (s *Site) deleteAccount(w http.ResponseWriter, r *http.Request) error {
	if err := s.Accounts.Delete(r.Context(), identity.Caller(r), r.PostForm.Get("password")); err != nil {
		return s.renderForm(w, r, view.AccountForms.Deletion, err)
	}
	identity.Of(r).SignOut()
	return goOn(w, r, "/signin?deleted=1")
}
