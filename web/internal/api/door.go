// Package api is the door for programs: JSON under /api/v1. An operation reads its
// request, calls the use case that the site calls, and shapes the result. It holds no rules.
package api

import (
	"log/slog"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"example.com/uttt/web/internal/account"
	"example.com/uttt/web/internal/coach"
	"example.com/uttt/web/internal/explorer"
	"example.com/uttt/web/internal/identity"
	"example.com/uttt/web/internal/limit"
	"example.com/uttt/web/internal/live"
	"example.com/uttt/web/internal/lobby"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/room"
	"example.com/uttt/web/internal/standing"
	"example.com/uttt/web/internal/workers"
)

// Root starts every address of the API.
const Root = "/api/v1"

// A Door is what the operations share.
type Door struct {
	Play     *play.Service
	Accounts *account.Service
	Lobby    *lobby.Service
	Standing *standing.Service
	Explorer *explorer.Service
	Rooms    *room.Service
	Reviews  *coach.Reviews
	Puzzles  *coach.Puzzles
	Pool     *workers.Pool
	Hub      *live.Hub

	Languages *identity.Languages
	Limits    *limit.Limits
	Gate      *limit.Gate

	Log *slog.Logger
	// OpenStreams counts live connections, and Closing is closed when they should end.
	OpenStreams interface{ Add(float64) }
	Closing     <-chan struct{}

	api huma.API
}

const introduction = `Play, watch and study games from a program.

Send a token from /account/tokens as "Authorization: Bearer uttt_...". Cookies count for nothing here, and any origin may ask.

An error is application/problem+json, with a code that stays the same in later releases. A limit answers 429 with Retry-After.

Give a post an Idempotency-Key of your own choosing, and repeat it freely: it acts once. An action on a game also names the version that you saw, and answers 409 if the game has moved on.

A list has a "next" while there is more: send it back as "cursor". A stream is a JSON object on each line. Later releases may add fields, values and types of event: pass over those that you do not know.`

// Route adds the API to a router that has no routes yet.
func (d *Door) Route(root chi.Router) {
	root.Use(d.Languages.Speak, d.recoverPanic, middleware.GetHead, anyOrigin)
	root.NotFound(func(w http.ResponseWriter, r *http.Request) { d.refuse(w, r, refusal.NoPage) })
	root.MethodNotAllowed(func(w http.ResponseWriter, r *http.Request) { d.refuse(w, r, refusal.New("bad-method")) })

	config := huma.DefaultConfig("uttt", "1")
	config.Info.Description, config.OpenAPIPath = introduction, Root+"/openapi"
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	var operations []*huma.Operation
	config.OnAddOperation = []huma.AddOpFunc{func(_ *huma.OpenAPI, op *huma.Operation) { operations = append(operations, op) }}
	d.api = humachi.New(root, config)
	d.routeAccount()
	d.routeGames()
	d.routeLobby()
	d.routeStudy()
	d.routePuzzles()
	d.routePlayers()
	d.routeRooms()
	for name, schema := range config.Components.Schemas.Map() {
		if !strings.HasSuffix(name, "Request") {
			schema.AdditionalProperties = nil // a request's unknown field is a slip, and an answer's is from a later release
		}
	}
	root.Get(Root+"/docs", reference(d.api.OpenAPI(), operations))
	root.Handle(Root, http.RedirectHandler(Root+"/docs", http.StatusFound))
}

// anyOrigin is safe because only a token authorises, and a browser never adds one by itself.
func anyOrigin(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Access-Control-Allow-Origin", "*")
		header.Set("Access-Control-Expose-Headers", "Retry-After, Location")
		header.Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		if r.Method != http.MethodOptions {
			next.ServeHTTP(w, r)
			return
		}
		header.Set("Access-Control-Allow-Methods", "GET, POST, DELETE")
		header.Set("Access-Control-Allow-Headers", "Authorization, Content-Type, Idempotency-Key")
		header.Set("Access-Control-Max-Age", "86400")
		w.WriteHeader(http.StatusNoContent)
	})
}
