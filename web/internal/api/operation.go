package api

import (
	"cmp"
	"context"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/account"
	"example.com/uttt/web/internal/limit"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// An access is what an operation asks of its caller.
type access int

const (
	// anyone needs no token, though one may show more.
	anyone access = iota
	reading
	playing
)

// An operation describes a route. One whose answer is a type of its own has 200 unless status is set.
type operation struct {
	// route is a method and a path under [Root].
	route, id, tag string
	access         access
	status         int
	summary, more  string
}

// A call is one request and whoever makes it. Account is zero without a token.
type call struct {
	store.Account
	ctx          context.Context
	request      *http.Request
	response     http.ResponseWriter
	token, scope string
	// leaveGate may be called more than once.
	leaveGate func()
}

func (c *call) seat() game.Seat { return game.Seat{Player: c.Player, Name: c.Username, Account: true} }

// actor is the player whose presence the call shows: none, if its token only reads.
func (c *call) actor() string {
	if c.scope != account.ScopePlay {
		return ""
	}
	return c.Player
}

// asker is whom the limits count the call against.
func (c *call) asker() string { return cmp.Or(c.Player, "at "+limit.Address(c.request)) }

type callKey struct{}

const maxBodyBytes = 16 << 10

// describe returns an operation as the OpenAPI document has it.
func (d *Door) describe(op operation) huma.Operation {
	method, path, _ := strings.Cut(op.route, " ")
	described := huma.Operation{
		Method: method, Path: Root + path, OperationID: op.id, Tags: []string{op.tag}, Summary: op.summary, Description: op.more,
		DefaultStatus: cmp.Or(op.status, http.StatusOK), MaxBodyBytes: maxBodyBytes, BodyReadTimeout: -1,
		Security:    []map[string][]string{{"token": {[]string{reading: account.ScopeRead, playing: account.ScopePlay}[op.access]}}},
		Middlewares: huma.Middlewares{d.admit(op.access)},
	}
	if op.access == anyone {
		described.Security = []map[string][]string{{}, {"token": {}}}
	}
	return described
}

// add routes an operation that answers with one JSON value.
func add[In, Out any](d *Door, op operation, handle func(*call, *In) (Out, error)) {
	type answer struct{ Body Out }
	huma.Register(d.api, d.describe(op), func(ctx context.Context, in *In) (*answer, error) {
		c := ctx.Value(callKey{}).(*call)
		out, err := handle(c, in)
		if err != nil {
			return nil, d.problemFor(c.response, c.request, err)
		}
		return &answer{out}, nil
	})
}

// addStream routes an operation that answers with a Line on each line. An error before the
// first is a problem, and a later one breaks the stream off.
func addStream[In, Line any](d *Door, op operation, handle func(*call, *In, *stream[Line]) error) {
	described := d.describe(op)
	schema := d.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[Line](), true, "")
	described.Responses = map[string]*huma.Response{
		strconv.Itoa(http.StatusOK): {Description: "One of these on each line.", Content: map[string]*huma.MediaType{Lines: {Schema: schema}}},
	}
	huma.Register(d.api, described, func(ctx context.Context, in *In) (*huma.StreamResponse, error) {
		c := ctx.Value(callKey{}).(*call)
		return &huma.StreamResponse{Body: func(huma.Context) {
			s := &stream[Line]{call: c}
			err := d.runStream(c, func() error { return handle(c, in, s) })
			switch {
			case err != nil && !s.begun:
				d.refuse(c.response, c.request, err)
			case err != nil:
				s.breakOff()
			default:
				s.begin()
			}
		}}, nil
	})
}

// admit finds the caller, and applies the site's limits, before a body is read.
func (d *Door) admit(needs access) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		r, w := humachi.Unwrap(ctx)
		r.Header.Set("Content-Type", "application/json") // whatever curl calls it
		c := &call{request: r, response: w}
		leave, err := d.Gate.Enter(r, "", 1)
		if err == nil {
			c.leaveGate = sync.OnceFunc(leave)
			defer c.leaveGate()
			err = d.identify(c, needs)
		}
		if err != nil {
			d.refuse(w, r, err)
			return
		}
		next(huma.WithValue(ctx, callKey{}, c))
	}
}

func (d *Door) identify(c *call, needs access) (err error) {
	var unknown error
	if header := strings.Fields(c.request.Header.Get("Authorization")); len(header) > 0 && strings.EqualFold(header[0], "Bearer") {
		c.token = header[len(header)-1]
		c.Account, c.scope, unknown = d.Accounts.Bearer(c.request.Context(), c.token)
	}
	c.request, err = d.Limits.Request(limit.Asking(c.request, c.Player), c.asker())
	c.ctx = c.request.Context()
	switch {
	case err != nil || unknown != nil:
		return cmp.Or(err, unknown)
	case needs != anyone && c.Player == "":
		return refusal.New("no-token")
	case needs == playing && c.scope != account.ScopePlay:
		return refusal.New("token-only-reads")
	}
	return nil
}
