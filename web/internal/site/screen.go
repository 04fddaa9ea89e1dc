package site

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/view"
)

// A screen is one visitor's live view of a game, whatever carries it.
type screen struct {
	*play.Follower
	site *Site
	// ctx is the request's, but outlives it: others may be waiting for a shared drawing.
	ctx context.Context
	// formKey is the key of the page's forms.
	formKey string
	// own is the table as the visitor last saw it.
	own   view.Table
	shown sight
	close func()
}

// A sight is all that a drawing of one game depends on.
type sight struct {
	revision int
	present  [2]bool
	// claimable is set if the viewer may claim the game.
	claimable bool
	origin    string
	language  *words.Language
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
	return &screen{
		Follower: follower, site: s, ctx: context.WithoutCancel(r.Context()), formKey: rand.Text(),
		own: *s.table(r, follower.Game), shown: sight{revision: -1},
		close: func() {
			follower.Stop()
			closed()
			s.OpenStreams.Add(-1)
		},
	}, nil
}

var errUnseated = errors.New("the visitor's seat has passed to their account")

// catchUp brings the game up to date. It fails if the visitor has become someone else
// meanwhile, so that the page connects again as them.
func (s *screen) catchUp(wakeup *live.Wakeup) error {
	_, wasSeated := s.Game.SideOf(s.own.Player)
	err := s.CatchUp(wakeup)
	if _, seated := s.Game.SideOf(s.own.Player); wasSeated && !seated {
		return errUnseated
	}
	return err
}

// assumeShown takes the page to show a revision already, with nobody present.
func (s *screen) assumeShown(revision string) {
	if revision == strconv.Itoa(s.Game.Revision) {
		s.shown = s.sight()
		s.shown.present, s.shown.claimable = [2]bool{}, false
	}
}

// assumePage takes in a page's account of itself: its view, its menus, and its
// "key", "revision" and "presence". It reports whether the
// page shows the newest revision.
func (s *screen) assumePage(page url.Values) (current bool) {
	s.advance()
	s.formKey = page.Get("key")
	s.own.Assume(page)
	if settings, err := s.own.Settings.With(page.Get); err == nil {
		s.own.Settings = settings
	}
	first, second, _ := strings.Cut(page.Get("presence"), ",")
	s.shown = s.sight()
	s.shown.present = [2]bool{first == "here", second == "here"}
	s.shown.claimable = first == "gone" || second == "gone"
	s.own.Present, s.own.Claimable = s.shown.present, s.shown.claimable
	if page.Get("revision") != strconv.Itoa(s.Game.Revision) {
		s.shown.revision = -1
	}
	return s.shown.revision == s.Game.Revision
}

func (s *screen) sight() sight {
	now := sight{revision: s.Game.Revision, origin: s.own.Origin, language: s.own.Words, present: s.site.Play.Presence(&s.Game)}
	if _, seated := s.Game.SideOf(s.own.Player); seated || s.Game.Waiting() || s.own.Ply != nil {
		now.viewer, now.claimable = s, s.site.Play.Claimable(&s.Game, s.own.Player)
	}
	return now
}

// advance takes what there is to see now as shown, and reports whether it is news.
func (s *screen) advance() bool {
	now := s.sight()
	if now == s.shown {
		return false
	}
	// The standing changes only with a result, a seat or the menus, and costs queries.
	if s.Game.Outcome() != s.own.Outcome() || s.Game.Seats != s.own.Seats || s.Game.Cursor == 0 {
		s.own.Score, s.own.Ladder = s.site.Play.Standing(s.ctx, &s.Game, s.own.Player)
	}
	// Another tab may have taken the seat, or set the game up.
	if _, seated := s.own.SideOf(s.own.Player); !seated || s.own.Untouched() {
		s.own.Settings = s.own.Settings.Following(&s.Game.Game, s.own.Player)
	}
	if s.Game.Version != s.own.Version {
		s.own.Picked = ""
	}
	if s.own.Ply != nil && *s.own.Ply >= s.Game.Cursor { // after an undo, it is no longer looking back
		s.own.Ply = nil
	}
	s.shown, s.own.Game, s.own.Present, s.own.Claimable = now, s.Game, now.present, now.claimable
	return true
}

// lookAgain receives when the screen should catch up although nothing has woken it: the
// computer's reply is late, or the opponent has been gone for long enough.
func (s *screen) lookAgain() <-chan time.Time {
	if s.Game.ComputerToMove() {
		return time.After(replyRetry)
	}
	if wait, possible := s.site.Play.UntilClaim(&s.Game, s.own.Player); possible && !s.shown.claimable {
		return time.After(max(wait, time.Second/4))
	}
	return nil
}

// drawingContext leaves the key out of what onlookers share, since it may decide who
// a newcomer is.
func (s *screen) drawingContext() context.Context {
	ctx := words.With(context.Background(), s.own.Words) // not the request's, which is slow to search
	if s.shown.viewer == nil {
		return ctx
	}
	return templates.WithRequest(ctx, templates.Request{FormKey: s.formKey})
}

// table returns what is to be shown.
func (s *screen) table() *view.Table {
	table := s.own
	table.Partial, table.Now = true, s.site.Play.Now()
	if s.shown.viewer == nil {
		table.Player, table.Name = "", ""
	}
	return &table
}
