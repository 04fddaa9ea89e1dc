// Package bridge puts an engine online as a bot, through a site's API.
package bridge

import (
	"context"
	"io"
	"log"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

// Config says which engine plays where, and against whom.
type Config struct {
	Site, Token string
	Engine
	Filter
	// Games is the most games against the clock that it takes on at once. A CodinGame bot's slow games count too.
	Games int
	// Challenge, unless empty, is an account to play Count games against. The bridge then ends.
	Challenge, Clock string
	Count            int
	Rated            bool
	// Room, unless empty, is the code of a room to join.
	Room string
}

// A Filter says which challenges to accept.
type Filter struct {
	// Variants also has first the one to challenge in.
	Variants, Speeds []string
	// From holds "people" and "bots", and Modes "casual" and "rated".
	From, Modes []string
}

// objection returns what is wrong with a challenge, or "".
func (f Filter) objection(c *challenge) string {
	from, mode := "people", "casual"
	if c.From.Bot {
		from = "bots"
	}
	if c.Rated {
		mode = "rated"
	}
	switch {
	case !slices.Contains(f.Variants, c.Variant):
		return "-variants lacks " + c.Variant
	case !slices.Contains(f.Speeds, c.Speed):
		return "-speeds lacks " + c.Speed
	case !slices.Contains(f.From, from):
		return "-from lacks " + from
	case !slices.Contains(f.Modes, mode):
		return "-modes lacks " + mode
	}
	return ""
}

// A bridge's fields belong to the goroutine of Run.
type bridge struct {
	Config
	site site
	// out gets the results, and log all else.
	out, log *log.Logger

	tables map[string]*table
	// ended holds the games that are over, so that a late event cannot seat them again.
	ended    map[string]bool
	finished chan *game
	playing  sync.WaitGroup

	// waiting are challenges that pass the filter, and wait for a free table.
	waiting []*challenge
	// asked is the ID of our own open challenge, and met counts the games that they led to.
	asked string
	met   int
	// ready is set while the stream has told all that there is.
	ready bool
}

// Run plays until ctx ends, the site refuses the token, or the games that were asked for are over.
func Run(ctx context.Context, config Config, out, progress io.Writer) error {
	b := &bridge{
		Config: config, site: site{strings.TrimRight(config.Site, "/"), config.Token},
		out: log.New(out, "", 0), log: log.New(progress, "", log.Ltime),
		tables: map[string]*table{}, ended: map[string]bool{}, finished: make(chan *game),
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer b.playing.Wait()
	defer cancel(nil)
	if err := b.enter(ctx); err != nil {
		return err
	}
	events := make(chan event)
	b.playing.Go(func() { cancel(b.keepListening(ctx, events)) })
	for b.Challenge == "" || b.met < b.Count || len(b.tables) > 0 {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(time.Second): // A challenger may have come back.
		case e := <-events:
			b.hear(ctx, e)
		case g := <-b.finished:
			delete(b.tables, g.ID)
			b.ended[g.ID] = true
			b.out.Printf("%s/g/%s\t%s\t%s\t%s\t%s", b.site.url, g.ID, g.Players["x"].Name, g.Players["o"].Name, g.Result, g.Termination)
		}
		if err := b.fillTables(ctx); err != nil {
			return err
		}
	}
	return nil
}

// enter finds what is wrong with the engine, the address or the token before anybody is kept waiting.
func (b *bridge) enter(ctx context.Context) error {
	if err := b.check(ctx, b.Variants[0], b.log.Writer()); err != nil {
		return err
	}
	var me struct{ Username string }
	if err := b.site.try(ctx, http.MethodPost, "/me/bot", "", nil, &me); err != nil {
		return err
	}
	b.log.Printf("playing as %s: %s/u/%s", me.Username, b.site.url, url.PathEscape(me.Username))
	if b.Room == "" {
		return nil
	}
	return b.site.call(ctx, http.MethodPost, "/rooms/"+url.PathEscape(b.Room)+"/join", nil, nil)
}

// keepListening returns only when it is of no use to go on.
func (b *bridge) keepListening(ctx context.Context, events chan<- event) error {
	for told := (time.Time{}); ctx.Err() == nil; pause(ctx, retryPause) {
		err := b.site.listen(ctx, events)
		if _, final := refused(err); final || ctx.Err() != nil {
			return err
		}
		if time.Since(told) > time.Minute {
			b.log.Printf("reconnecting: %v", err)
			told = time.Now()
		}
		select {
		case events <- event{Type: "lost"}:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

func (b *bridge) hear(ctx context.Context, e event) {
	switch c := e.Challenge; {
	case e.Game != nil:
		b.seat(ctx, e.Game)
	case e.Type == "lost": // The next stream tells the challenges afresh.
		b.ready, b.waiting = false, nil
	case e.Type == "ready":
		b.ready = true
		for _, t := range b.tables {
			t.doubt() // It may have ended unheard.
		}
		b.recallChallenge(ctx)
	case c == nil:
	case c.Yours:
		b.noteAnswer(ctx, c)
	case c.Status != "open":
		b.waiting = slices.DeleteFunc(b.waiting, func(w *challenge) bool { return w.ID == c.ID })
	case b.objection(c) != "":
		b.log.Printf("declined %q: %s", c.From.Name, b.objection(c))
		_ = b.site.call(ctx, http.MethodPost, "/challenges/"+c.ID+"/decline", nil, nil) // It may have been withdrawn.
	default:
		b.waiting = append(b.waiting, c)
	}
}

// seat hands a game's state to its table, which it sets up if need be. The state may be just an ID and terms.
func (b *bridge) seat(ctx context.Context, g *game) {
	t := b.tables[g.ID]
	if t == nil {
		if g.Over || b.ended[g.ID] {
			return
		}
		b.log.Printf("playing at %s/g/%s", b.site.url, g.ID)
		t = newTable(b.site, b.Engine, b.log, g)
		b.tables[g.ID] = t
		b.playing.Go(func() {
			select {
			case b.finished <- t.play(ctx):
			case <-ctx.Done():
			}
		})
	}
	t.tell(g)
}

func (b *bridge) hasRoom() bool {
	taken := 0
	for _, t := range b.tables {
		if t.taken() {
			taken++
		}
	}
	return taken < b.Games
}

// fillTables accepts challenges, and makes our own, while there is room.
func (b *bridge) fillTables(ctx context.Context) error {
	b.waiting = slices.DeleteFunc(b.waiting, func(c *challenge) bool { return b.ready && b.hasRoom() && b.accept(ctx, c) })
	return b.challenge(ctx)
}

// accept reports whether a challenge is done with. One whose owner is away, as after a
// restart of the site, stays open for a while.
func (b *bridge) accept(ctx context.Context, c *challenge) (done bool) {
	g := new(game)
	err := b.site.call(ctx, http.MethodPost, "/challenges/"+c.ID+"/accept", nil, g)
	if p, final := refused(err); final && p.Code == "seeker-away" {
		return false
	} else if err != nil {
		b.log.Printf("could not accept %q: %v", c.From.Name, err)
		return true
	}
	g.heard = time.Now()
	b.seat(ctx, g)
	return true
}
