package view

import (
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/account"
)

// TokensPath is the address of an account's API tokens.
const TokensPath = "/account/tokens"

// A TokensPage is an account's API tokens.
type TokensPage struct {
	account.Keyring
	Words  *words.Language
	Origin string
	// Proved is set if one can be made without giving the password again.
	Proved bool
	// Refusal is why one called Name was not made.
	Refusal error
	Name    string
}

// Page returns the page of tokens.
func (p TokensPage) Page() templates.TokensView {
	w := p.Words
	page := templates.TokensView{
		Frame: templates.Frame{Title: w.Say("tokens.title"), Section: "/games", Private: true},
		Fresh: p.Fresh, Name: p.Name, Proved: p.Proved, Command: "uttt-lab bot --site " + p.Origin + " -- uttt-lab ugi",
	}
	if p.Refusal != nil {
		page.Refusal = w.Explain(p.Refusal)
	}
	for _, t := range p.Tokens {
		note := w.Say("tokens.unused."+t.Scope, "date", date(w, t.Created))
		if !t.Used.IsZero() {
			note = w.Say("tokens.used."+t.Scope, "date", date(w, t.Used))
		}
		page.Tokens = append(page.Tokens, templates.AccountRow{ID: t.ID, Name: t.Name, Note: note})
	}
	return page
}
