package site

import (
	"cmp"
	"net/http"
	"regexp"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/account"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/view"
)

// localPath matches what no browser takes for another site's address.
var localPath = regexp.MustCompile(`^/([\w%?][\w%?/=&+.,:~#-]*)?$`)

// nextPath returns the field "next" if it is an address of this site, or else "".
func nextPath(r *http.Request) string { return localPath.FindString(r.FormValue("next")) }

// goOn remembers the visitor and sends them to an address.
func goOn(w http.ResponseWriter, r *http.Request, path string) error {
	err := identity.Remember(w, r)
	if err == nil {
		http.Redirect(w, r, path, http.StatusSeeOther)
	}
	return err
}

// renderForm shows one of the forms of accounts, with the reason if it was refused.
func (s *Site) renderForm(w http.ResponseWriter, r *http.Request, form func(view.AccountForms) templates.AccountFormView, err error) error {
	forms := view.AccountForms{
		Words: spoken(r), Username: identity.Of(r).Username, Typed: r.PostForm.Get("username"), Next: nextPath(r),
		SignUpClosed: s.Accounts.SignUpClosed, Passkeys: s.party(r).HasPasskeys(), Deleted: r.FormValue("deleted") != "",
	}
	status, input := s.refused(r, err)
	if forms.Refusal = input.Refusal; status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "900")
	}
	s.render(w, r, status, templates.AccountForm(form(forms)))
	return nil
}

// showEntrance shows a form to a guest, and lets anyone else pass.
func (s *Site) showEntrance(w http.ResponseWriter, r *http.Request, form func(view.AccountForms) templates.AccountFormView) error {
	if identity.Of(r).Username != "" {
		return goOn(w, r, cmp.Or(nextPath(r), "/games"))
	}
	return s.renderForm(w, r, form, nil)
}

func (s *Site) showSignUp(w http.ResponseWriter, r *http.Request) error {
	return s.showEntrance(w, r, view.AccountForms.SignUp)
}

func (s *Site) showSignIn(w http.ResponseWriter, r *http.Request) error {
	return s.showEntrance(w, r, view.AccountForms.SignIn)
}

func (s *Site) showRecovery(w http.ResponseWriter, r *http.Request) error {
	return s.renderForm(w, r, view.AccountForms.Recovery, nil)
}

func enter(w http.ResponseWriter, r *http.Request, session *account.Session, path string) error {
	identity.Of(r).SignIn(session)
	return goOn(w, r, path)
}

func (s *Site) signUp(w http.ResponseWriter, r *http.Request) error {
	if err := s.Limits.SignUp(r); err != nil {
		return err
	}
	form := r.PostForm
	session, err := s.Accounts.SignUp(r.Context(), identity.Caller(r), form.Get("username"), form.Get("password"), form.Get("key"))
	if err != nil {
		return s.renderForm(w, r, view.AccountForms.SignUp, err)
	}
	return enter(w, r, session, view.WithNext("/account/codes", cmp.Or(nextPath(r), "/games")))
}

// checkUsername tells the script whether the query "username" could be had.
func (s *Site) checkUsername(w http.ResponseWriter, r *http.Request) error {
	err := s.Accounts.CheckUsername(r.Context(), r.FormValue("username"))
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (s *Site) signIn(w http.ResponseWriter, r *http.Request) error {
	session, err := s.Accounts.SignIn(r.Context(), identity.Caller(r), r.PostForm.Get("username"), r.PostForm.Get("password"))
	if err != nil {
		return s.renderForm(w, r, view.AccountForms.SignIn, err)
	}
	return enter(w, r, session, cmp.Or(nextPath(r), "/games"))
}

func (s *Site) recoverAccount(w http.ResponseWriter, r *http.Request) error {
	form := r.PostForm
	session, err := s.Accounts.Recover(r.Context(), identity.Caller(r), form.Get("username"), form.Get("code"), form.Get("password"))
	if err != nil {
		return s.renderForm(w, r, view.AccountForms.Recovery, err)
	}
	return enter(w, r, session, "/account?done=password")
}

// signOut leaves a guest as they are: their cookie is all that leads to their games.
func (s *Site) signOut(w http.ResponseWriter, r *http.Request) error {
	v := identity.Of(r)
	if session := v.Session(); session != nil {
		if err := s.Accounts.SignOut(r.Context(), v.Player, session.Device.ID); err != nil {
			return err
		}
		v.SignOut()
	}
	return goOn(w, r, cmp.Or(nextPath(r), "/games"))
}
