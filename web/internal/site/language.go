package site

import (
	"cmp"
	"net/http"

	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/refusal"
)

// variesByLanguage is the Vary header of an answer that has words.
const variesByLanguage = "Accept-Language, Cookie"

// spoken returns the language of a request's answer.
func spoken(r *http.Request) *words.Language { return words.From(r.Context()) }

// chooseLanguage takes a "language", or none for the browser's own, and "next".
func (s *Site) chooseLanguage(w http.ResponseWriter, r *http.Request) error {
	tag := r.PostForm.Get("language")
	chosen := s.Languages.Tagged(tag)
	if chosen == nil && tag != "" {
		var tags []string
		for _, l := range s.Languages.All {
			tags = append(tags, l.Tag())
		}
		return refusal.BadChoice("language", tag, tags...)
	}
	identity.Choose(w, r, chosen)
	http.Redirect(w, r, cmp.Or(nextPath(r), "/games#language"), http.StatusSeeOther)
	return nil
}

func (s *Site) languageChoices() (choices []templates.Option) {
	for _, l := range s.Languages.All {
		choices = append(choices, templates.Option{Value: l.Tag(), Label: l.Say("language.name")})
	}
	return choices
}
