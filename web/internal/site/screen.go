package site

import (
	"context"
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/view"
)

// A screen is one visitor's live view of a game, whatever carries it.
type screen struct {
	*play.Follower
	site *Site
	// own is the table as the visitor last saw it.
	own   view.Table
	shown sight
	close func()
}

// A sight is all that a drawing of one game depends on.
type sight struct {
	revision int
	present  [2]bool
	// viewer is nil for onlookers, who can neither play nor join and so all see the same.
	viewer *screen
}

func (s *Site) openScreen(r *http.Request) (*screen, error) {
	player := identity.Of(r).Player
	closed, err := s.Limits.Stream(r, player)
	if err != nil {
		return nil, err
	}
	follower, err := s.Play.Follow(r.Context(), chi.URLParam(r, "id"), player)
	if err != nil {
		closed()
		return nil, err
	}
	s.OpenStreams.Add(+1)
	return &screen{Follower: follower, site: s, own: *s.table(r, follower.Game), shown: sight{revision: -1}, close: func() {
		follower.Stop()
		closed()
		s.OpenStreams.Add(-1)
	}}, nil
}

// assumeShown takes the page to show a revision already, with nobody present.
func (s *screen) assumeShown(revision string) {
	if revision == strconv.Itoa(s.Game.Revision) {
		s.shown = s.sight()
		s.shown.present = [2]bool{}
	}
}

func (s *screen) sight() sight {
	now := sight{revision: s.Game.Revision, present: s.site.Play.Presence(&s.Game)}
	if _, seated := s.Game.SideOf(s.own.Player); seated || s.Game.Waiting() {
		now.viewer = s
	}
	return now
}

// advance takes what there is to see now as shown, and reports whether it is news.
func (s *screen) advance(ctx context.Context) bool {
	now := s.sight()
	if now == s.shown {
		return false
	}
	// The standing changes only with a result, a seat or the menus, and costs queries.
	if s.Game.Outcome() != s.own.Outcome() || s.Game.Seats != s.own.Seats || s.Game.Cursor == 0 {
		s.own.Score, s.own.Ladder = s.site.Play.Standing(ctx, &s.Game, s.own.Player)
	}
	s.shown, s.own.Game, s.own.Present = now, s.Game, now.present
	return true
}

// table returns what is to be shown.
func (s *screen) table() *view.Table {
	table := s.own
	if s.shown.viewer == nil {
		table.Player, table.Name = "", ""
	}
	return &table
}
