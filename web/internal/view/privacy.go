package view

import (
	"net/mail"
	"strings"

	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
)

// Privacy returns the page of what is stored. A contact that is an email or web address is a link.
func Privacy(w *words.Language, contact string, expireDays int) templates.PrivacyView {
	page := templates.PrivacyView{
		Frame:   templates.Frame{Title: w.Say("account.privacy-link"), Section: "/games", Description: w.Say("privacy.summary")},
		Contact: contact, ExpireDays: expireDays,
	}
	if email, err := mail.ParseAddress(contact); err == nil {
		page.ContactURL = "mailto:" + email.Address
	} else if (strings.HasPrefix(contact, "https://") || strings.HasPrefix(contact, "http://")) && !strings.Contains(contact, " ") {
		page.ContactURL = contact
	}
	return page
}
