package store

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
)

// A record is a game in the shape of its row.
type record struct {
	Game
	setup, moves string
	turn         engine.Side
	updated      int64
	timing       timing
}

// settled is the part of a row that seldom changes. A save leaves it out if it
// can, since SQLite rewrites an index whenever one of its columns is assigned.
type settled struct {
	players [2]string
	variant string
	level   engine.Level
	result  engine.Outcome
	source  game.Source
	created int64

	clock, event, previous string
	speed                  game.Speed
	rated, listed          bool
	invited                [2]bool
	ratings                [2]SeatRating
}

// aborted is the result of a game that is over and has none.
const aborted = engine.Draw + 1

// Every statement on whole games is made from these lists.
var (
	// A save's condition counts on id and revision being $1 and $2.
	plainColumns = columns{
		text("id", func(r *record) *string { return &r.ID }),
		number("revision", func(r *record) *int { return &r.Revision }),
		text("setup", func(r *record) *string { return &r.setup }),
		text("moves", func(r *record) *string { return &r.moves }),
		number("played", func(r *record) *int { return &r.Cursor }),
		number("turn", func(r *record) *engine.Side { return &r.turn }),
		text("first_name", func(r *record) *string { return &r.Seats[0].Name }),
		text("second_name", func(r *record) *string { return &r.Seats[1].Name }),
		boolean("first_left", func(r *record) *bool { return &r.Left[0] }),
		boolean("second_left", func(r *record) *bool { return &r.Left[1] }),
		text("first_last_act", func(r *record) *string { return &r.LastActs[0] }),
		text("second_last_act", func(r *record) *string { return &r.LastActs[1] }),
		number("ending", func(r *record) *engine.Outcome { return &r.Ending }),
		text("ended_by", func(r *record) *game.Termination { return &r.EndedBy }),
		number("undone_ending", func(r *record) *engine.Outcome { return &r.UndoneEnding }),
		text("offer", func(r *record) *game.OfferKind { return &r.Offer.Kind }),
		number("offer_by", func(r *record) *engine.Side { return &r.Offer.By }),
		boolean("answered", func(r *record) *bool { return &r.Answered }),
		boolean("assisted", func(r *record) *bool { return &r.Assisted }),
		number("version", func(r *record) *int { return &r.Version }),
		text("rematch", func(r *record) *string { return &r.Rematch }),
		number("updated_at", func(r *record) *int64 { return &r.updated }),
	}
	// A game without a clock never assigns these, so the index on deadlines costs it nothing.
	timedColumns = slices.Concat(plainColumns, columns{
		text("times", func(r *record) *string { return &r.timing.left }),
		number("turn_began", func(r *record) *int64 { return &r.timing.since }),
		number("turn_spent", func(r *record) *int64 { return &r.timing.spent }),
		number("deadline", func(r *record) *int64 { return &r.timing.deadline }),
	})
	allColumns = slices.Concat(timedColumns, columns{
		text("first_player", func(r *record) *string { return &r.stored.players[0] }),
		text("second_player", func(r *record) *string { return &r.stored.players[1] }),
		text("variant", func(r *record) *string { return &r.stored.variant }),
		number("level", func(r *record) *engine.Level { return &r.stored.level }),
		number("result", func(r *record) *engine.Outcome { return &r.stored.result }),
		text("source", func(r *record) *game.Source { return &r.stored.source }),
		number("created_at", func(r *record) *int64 { return &r.stored.created }),
		text("clock", func(r *record) *string { return &r.stored.clock }),
		text("speed", func(r *record) *game.Speed { return &r.stored.speed }),
		boolean("rated", func(r *record) *bool { return &r.stored.rated }),
		text("event", func(r *record) *string { return &r.stored.event }),
		boolean("listed", func(r *record) *bool { return &r.stored.listed }),
		text("previous", func(r *record) *string { return &r.stored.previous }),
		boolean("first_invited", func(r *record) *bool { return &r.stored.invited[0] }),
		boolean("second_invited", func(r *record) *bool { return &r.stored.invited[1] }),
		number("first_rating", func(r *record) *int { return &r.stored.ratings[0].Value }),
		number("second_rating", func(r *record) *int { return &r.stored.ratings[1].Value }),
		boolean("first_provisional", func(r *record) *bool { return &r.stored.ratings[0].Provisional }),
		boolean("second_provisional", func(r *record) *bool { return &r.stored.ratings[1].Provisional }),
		number("first_rating_change", func(r *record) *int { return &r.stored.ratings[0].Change }),
		number("second_rating_change", func(r *record) *int { return &r.stored.ratings[1].Change }),
	})
)

func newRecord(g Game) *record {
	g.stored = settled{
		players: [2]string{g.Seats[0].Player, g.Seats[1].Player},
		variant: g.History.Variant().ID, level: g.Level(), result: g.Outcome(), created: g.Created.UnixMilli(),
		source: g.Terms.Source, clock: g.Terms.Clock.String(), speed: g.Terms.Clock.Speed(), rated: g.Terms.Rated,
		event: g.Terms.Event, listed: g.Terms.Listed, previous: g.Previous, invited: g.Invited, ratings: g.Ratings,
	}
	for side, seat := range g.Seats {
		g.Seats[side].Account = hasUsername(seat.Player, g.Terms)
	}
	if g.Aborted() {
		g.stored.result = aborted
	}
	return &record{g, g.History.Setup(), g.History.String(), g.Position().Turn(), g.Updated.UnixMilli(), timingOf(&g.Game)}
}

// hasUsername is false in a private room, where everyone goes by a nickname.
func hasUsername(player string, terms game.Terms) bool {
	return IsAccount(player) && (terms.Source != game.FromRoom || terms.Listed)
}

func (r *record) replay() (Game, error) {
	g := r.Game
	g.Created, g.Updated = time.UnixMilli(cmp.Or(g.stored.created, r.updated)), time.UnixMilli(r.updated)
	g.Terms = game.Terms{Source: g.stored.source, Rated: g.stored.rated, Event: g.stored.event, Listed: g.stored.listed}
	g.Previous, g.Invited, g.Ratings = g.stored.previous, g.stored.invited, g.stored.ratings
	for side, player := range g.stored.players {
		g.Seats[side].Account = hasUsername(player, g.Terms)
		if g.Seats[side].Player = player; player == "" {
			g.Seats[side].Level = g.stored.level
		}
	}
	v, err := variant.Lookup(g.stored.variant)
	if err == nil {
		g.History, err = game.Replay(v, r.setup, r.moves)
	}
	if err == nil && g.stored.clock != "" {
		g.Terms.Clock, err = game.ParseClock(g.stored.clock)
	}
	if err == nil {
		g.Timing, err = r.timing.read()
	}
	if err != nil {
		// Not wrapped: it would pass for a refusal of the player's input.
		return Game{}, fmt.Errorf("the row is damaged: %s", err.Error())
	}
	if g.Cursor < 0 || g.Cursor > g.History.Len() {
		return Game{}, fmt.Errorf("%d moves are marked as played, out of %d", g.Cursor, g.History.Len())
	}
	return g, nil
}

// A column ties a name to a field of a record.
type column struct {
	name string
	// pointer is for a scan, and value for a statement, in a type that both drivers take as it is.
	pointer, value func(*record) any
}

func text[T ~string](name string, field func(*record) *T) column {
	return column{name, func(r *record) any { return field(r) }, func(r *record) any { return string(*field(r)) }}
}

func number[T ~int | ~int64 | ~uint8](name string, field func(*record) *T) column {
	return column{name, func(r *record) any { return field(r) }, func(r *record) any { return int64(*field(r)) }}
}

func boolean(name string, field func(*record) *bool) column {
	return column{name, func(r *record) any { return field(r) }, func(r *record) any { return *field(r) }}
}

type columns []column

func mapColumns[T any](cs columns, f func(i int, c column) T) []T {
	mapped := make([]T, len(cs))
	for i, c := range cs {
		mapped[i] = f(i, c)
	}
	return mapped
}

func (cs columns) pointers(r *record) []any {
	return mapColumns(cs, func(_ int, c column) any { return c.pointer(r) })
}

func (cs columns) values(r *record) []any {
	return mapColumns(cs, func(_ int, c column) any { return c.value(r) })
}

func (cs columns) names() string {
	return strings.Join(mapColumns(cs, func(_ int, c column) string { return c.name }), ", ")
}

// parameters are numbered from first.
func (cs columns) parameters(first int) string {
	return strings.Join(mapColumns(cs, func(i int, _ column) string { return fmt.Sprint("$", first+i) }), ", ")
}

// update assigns all but the ID, if the row is at the revision before the new one.
func (cs columns) update() string {
	return `UPDATE games SET (` + cs[1:].names() + `) = (` + cs[1:].parameters(2) + `) WHERE id = $1 AND revision + 1 = $2`
}
