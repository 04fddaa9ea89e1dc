package site

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/view"
)

// Live pages, and what waits for a visitor on any page. docs/live.md describes them.

// renderLive renders a page that keeps itself up to date. Its address defaults to the request's.
func (s *Site) renderLive(w http.ResponseWriter, r *http.Request, status int, page templ.Component, l templates.Live) {
	l.Address = cmp.Or(l.Address, r.URL.RequestURI())
	s.renderAs(w, r, status, page, templates.Request{Live: &l})
}

// greet counts the visitor of a whole page as present, and returns what waits for them. For
// one who keeps to themselves, on a page that is not live, it does nothing and returns nil.
func (s *Site) greet(r *http.Request, l *templates.Live) *templates.Waiting {
	v, found := identity.Find(r)
	if !found || !v.Social && l == nil {
		return nil
	}
	s.visit(r, cmp.Or(l, &templates.Live{}).Present)
	here := r.URL.Path
	if here == "/" {
		here = view.Path(v.Current)
	}
	waiting, err := s.waitingFor(r.Context(), v, here)
	if err != nil && r.Context().Err() == nil {
		s.Log.Error("what waits for a player is missing", "error", err) // the page is worth showing without it
	}
	return &waiting
}

// waitingFor returns what waits for a visitor who is at an address.
func (s *Site) waitingFor(ctx context.Context, v *identity.Visitor, here string) (templates.Waiting, error) {
	if v.Proven() == "" {
		return templates.Waiting{}, nil
	}
	errands, err := s.Lobby.Errands(ctx, v.Player)
	if err != nil {
		return templates.Waiting{}, err
	}
	waiting := view.Waiting(words.From(ctx), errands, here)
	hall, err := s.Lobby.Hall(ctx, v.Player)
	waiting.Wanted = slices.ContainsFunc(hall.Seeks, func(seek store.Seek) bool { return !seek.Rated || v.Username != "" })
	return waiting, err
}

// places returns the topics at which the visitor of a page is present.
func places(present string) []string {
	return slices.Compact([]string{live.Online, cmp.Or(present, live.Online)})
}

// visit counts a visitor as present for a while. A newcomer would be another at each request.
func (s *Site) visit(r *http.Request, present string) {
	if player := identity.Of(r).Proven(); player != "" {
		for _, topic := range places(present) {
			s.Hub.Visit(topic, player)
		}
	}
}
