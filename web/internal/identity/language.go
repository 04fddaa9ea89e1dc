package identity

import (
	"net/http"
	"slices"

	"golang.org/x/text/language"

	"example.com/uttt/templates/words"
)

// languageCookie is apart from the signed one, so that it serves a newcomer and outlasts signing out.
const languageCookie = "uttt-language"

// Languages are those that a site speaks.
type Languages struct {
	// All starts with the one for a visitor who reads none of them.
	All     []*words.Language
	matcher language.Matcher
}

// NewLanguages returns English, or what stands for it, and the translations, for a site with a name or none.
func NewLanguages(english *words.Language, siteName string) *Languages {
	l, tags := &Languages{All: []*words.Language{english.Named(siteName)}}, []language.Tag{language.English}
	for _, translation := range words.Translations() {
		l.All, tags = append(l.All, translation.Named(siteName)), append(tags, language.Make(translation.Tag()))
	}
	l.matcher = language.NewMatcher(tags)
	return l
}

// Tagged returns the language with a tag, or nil.
func (l *Languages) Tagged(tag string) *words.Language {
	if i := slices.IndexFunc(l.All, func(one *words.Language) bool { return one.Tag() == tag }); i >= 0 {
		return l.All[i]
	}
	return nil
}

// Chosen returns the language that a request's visitor has chosen, or nil.
func (l *Languages) Chosen(r *http.Request) *words.Language {
	if cookie, err := r.Cookie(languageCookie); err == nil {
		return l.Tagged(cookie.Value)
	}
	return nil
}

// Choose sends a visitor's choice to their browser. Nil leaves it to the browser's own languages again.
func Choose(w http.ResponseWriter, r *http.Request, chosen *words.Language) {
	cookie := &http.Cookie{Name: languageCookie, Path: "/", MaxAge: -1, HttpOnly: true, Secure: OverHTTPS(r), SameSite: http.SameSiteLaxMode}
	if chosen != nil {
		cookie.Value, cookie.MaxAge = chosen.Tag(), cookieSeconds
	}
	http.SetCookie(w, cookie)
}

// Speak is middleware that finds the language for [words.From].
func (l *Languages) Speak(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		spoken := l.Chosen(r)
		if spoken == nil {
			spoken = l.All[0]
			if accepted := r.Header.Get("Accept-Language"); accepted != "" {
				_, best := language.MatchStrings(l.matcher, accepted)
				spoken = l.All[best]
			}
		}
		next.ServeHTTP(w, r.WithContext(words.With(r.Context(), spoken)))
	})
}
