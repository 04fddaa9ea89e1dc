package view

import (
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/account"
)

// A CarryPage is either end of carrying a seat to another device.
type CarryPage struct {
	Words  *words.Language
	Caller account.Caller
	// Carry is zero until there is a good code.
	Carry account.Carry
	// Local is set if links from Origin work only on the server's machine.
	Origin  string
	Local   bool
	Typed   string
	Refusal error
}

// CarryPath returns the address of a code.
func CarryPath(code string) string { return "/carry/" + code }

// Page returns the step that the caller is at.
func (p CarryPage) Page() templates.CarryView {
	w, carry := p.Words, p.Carry
	page := templates.CarryView{Frame: accountFrame(w.Say("carry.title")), Minutes: int(account.CarryLife.Minutes()), Typed: p.Typed}
	if p.Refusal != nil {
		page.Problem = w.Explain(p.Refusal)
	}
	if carry.Code == "" {
		return page
	}
	page.Path = CarryPath(carry.Code)
	switch {
	case carry.From(p.Caller):
		page.Code, page.Origin, page.Local = carry.Code, p.Origin, p.Local
	case carry.Device != "":
		page.Question = w.Say("carry.as-account", "name", carry.Name)
	case carry.Name != "":
		page.Question = w.Say("carry.as-named", "name", carry.Name)
	default:
		page.Question = w.Say("carry.as-guest")
	}
	if p.Caller.Session != nil {
		page.SignedInAs, page.SignOutFirst = p.Caller.Name, carry.Device == ""
	}
	return page
}
