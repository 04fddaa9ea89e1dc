package view

import (
	"net/url"
	"strings"

	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/account"
	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/refusal"
)

// AccountForms are the pages that ask for a password.
type AccountForms struct {
	Words *words.Language
	// Username is the visitor's, and Typed the one that they have just sent.
	Username, Typed string
	// Next is where to go afterwards, if anywhere.
	Next    string
	Refusal error
	// Passkeys is set where a browser can use them, and Deleted just after an account was.
	SignUpClosed, Passkeys, Deleted bool
}

// WithNext returns an address that leads on to another, unless that is empty.
func WithNext(path, next string) string {
	if next == "" {
		return path
	}
	return path + "?next=" + url.QueryEscape(next)
}

func accountFrame(title string) templates.Frame {
	return templates.Frame{Title: title, Section: "/games", Private: true}
}

// faultyField returns the field that a refusal is about.
func faultyField(refused error) string {
	switch code := refusal.Code(refused); {
	case code == "wrong-recovery-code":
		return "code"
	case code == "wrong-password":
		return "current"
	case strings.HasPrefix(code, "name-"), strings.Contains(code, "username"):
		return "username"
	}
	return "password"
}

// form gives the focus to the field at fault, or else to the first.
func (f AccountForms) form(action, title, intro, submit string, inputs ...templates.AccountInput) templates.AccountFormView {
	page := templates.AccountFormView{Frame: accountFrame(title), Action: action, Intro: intro, Submit: submit, Inputs: inputs, Next: f.Next}
	if inputs[0].Name != "username" {
		page.Owner = f.Username
	}
	if f.Refusal != nil {
		page.Problem = f.Words.Explain(f.Refusal)
		for i, input := range inputs {
			if input.Name == faultyField(f.Refusal) {
				page.Focus = i
			}
		}
	}
	return page
}

func (f AccountForms) username(hint string) templates.AccountInput {
	typed := []rune(f.Typed)
	return templates.AccountInput{
		Name: "username", Label: f.Words.Say("account.username"), Hint: hint, Autocomplete: "username",
		Value: string(typed[:min(len(typed), 2*name.Longest)]),
	}
}

func (f AccountForms) currentPassword(field, label string) templates.AccountInput {
	return templates.AccountInput{Name: field, Label: label, Autocomplete: "current-password", Secret: true}
}

func (f AccountForms) newPassword(label string) templates.AccountInput {
	return templates.AccountInput{
		Name: "password", Label: label, Autocomplete: "new-password", Secret: true, Least: account.ShortestPassword,
		Hint: f.Words.Say("account.password-hint", "least", account.ShortestPassword),
	}
}

func (f AccountForms) link(label, path string) templates.AccountLink {
	return templates.AccountLink{Label: label, Path: WithNext(path, f.Next)}
}

func (f AccountForms) privacyLink() templates.AccountLink {
	return templates.AccountLink{Label: f.Words.Say("account.privacy-link"), Path: "/privacy"}
}

// SignUp returns the page for making an account.
func (f AccountForms) SignUp() templates.AccountFormView {
	w := f.Words
	page := f.form("/signup", w.Say("account.signup.title"), w.Say("account.signup.intro"), w.Say("account.signup.submit"),
		f.username(w.Say("account.username-hint")), f.newPassword(w.Say("account.password")))
	page.Links = []templates.AccountLink{f.link(w.Say("account.signup.have-one"), "/signin"), f.privacyLink()}
	if f.SignUpClosed {
		page.Intro, page.Inputs = w.Explain(account.ErrSignUpClosed), nil
	}
	return page
}

// SignIn returns the page for signing in.
func (f AccountForms) SignIn() templates.AccountFormView {
	w := f.Words
	page := f.form("/signin", w.Say("account.sign-in"), w.Say("account.signin.intro"), w.Say("account.sign-in"),
		f.username(""), f.currentPassword("password", w.Say("account.password")))
	if page.Passkey = f.Passkeys; f.Passkeys {
		page.Inputs[0].Autocomplete += " webauthn"
	}
	if f.Deleted {
		page.Done = w.Say("account.done.deleted")
	}
	if !f.SignUpClosed {
		page.Links = append(page.Links, f.link(w.Say("account.signup.title"), "/signup"))
	}
	page.Links = append(page.Links,
		templates.AccountLink{Label: w.Say("account.signin.forgot"), Path: "/recover"},
		templates.AccountLink{Label: w.Say("account.signin.by-code"), Path: "/carry"})
	return page
}

// Recovery returns the page for setting a password by a recovery code.
func (f AccountForms) Recovery() templates.AccountFormView {
	w := f.Words
	page := f.form("/recover", w.Say("account.recover.title"), w.Say("account.recover.intro"), w.Say("account.recover.submit"),
		f.username(""), templates.AccountInput{Name: "code", Label: w.Say("account.recover.code"), Autocomplete: "one-time-code"},
		f.newPassword(w.Say("account.new-password")))
	page.Back, page.Links = f.link(w.Say("account.recover.back"), "/signin"), []templates.AccountLink{f.privacyLink()}
	return page
}

func (f AccountForms) withWayBack(page templates.AccountFormView) templates.AccountFormView {
	page.Back = templates.AccountLink{Label: f.Words.Say("account.back"), Path: "/account"}
	return page
}

// Proof returns the page that asks for the password again.
func (f AccountForms) Proof() templates.AccountFormView {
	w := f.Words
	return f.withWayBack(f.form("/account/confirm", w.Say("account.confirm.title"), w.Say("account.confirm.intro"), w.Say("account.confirm.submit"),
		f.currentPassword("password", w.Say("account.password"))))
}

// PasswordChange returns the page for changing the password.
func (f AccountForms) PasswordChange() templates.AccountFormView {
	w := f.Words
	page := f.form("/account/password", w.Say("account.change.title"), w.Say("account.change.intro"), w.Say("account.change.title"),
		f.currentPassword("current", w.Say("account.change.current")), f.newPassword(w.Say("account.new-password")))
	page.Links = []templates.AccountLink{{Label: w.Say("account.signin.forgot"), Path: "/recover"}}
	return f.withWayBack(page)
}

// Deletion returns the page for deleting the account.
func (f AccountForms) Deletion() templates.AccountFormView {
	w := f.Words
	page := f.form("/account/delete", w.Say("account.delete.title"), w.Say("account.delete.intro"), w.Say("account.delete.submit"),
		f.currentPassword("password", w.Say("account.password")))
	page.Danger, page.Links = true, []templates.AccountLink{{Label: w.Say("account.delete.export-first"), Path: "/account/export"}}
	return f.withWayBack(page)
}
