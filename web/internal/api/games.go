package api

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

func (d *Door) routeGames() {
	const tag = "Games"
	add(d, operation{
		route: "POST /games", id: "createGame", tag: tag, access: playing, status: http.StatusCreated, summary: "Start a game",
		more: "Against the computer, against yourself, or against whoever joins by its link. If the computer is to move, the answer waits for it.",
	}, d.createGame)
	add(d, operation{route: "GET /games/{id}", id: "getGame", tag: tag, summary: "Get a game"}, d.getGame)
	addStream(d, operation{
		route: "GET /games/{id}/stream", id: "streamGame", tag: tag, summary: "Follow a game",
		more: "Sends the game, and again whenever it changes, with a ping after five quiet seconds. It ends with the game.",
	}, d.streamGame)
	add(d, operation{
		route: "POST /games/{id}/moves", id: "move", tag: tag, access: playing, summary: "Make a move",
		more: "Against the computer, the answer waits up to five seconds for its reply.",
	}, d.move)
	for _, a := range []struct {
		name, summary string
		apply         action
	}{
		{"resign", "Resign", d.acting((*game.Game).Resign)},
		{"draw", "Offer a draw, or agree to one", d.acting((*game.Game).ProposeDraw)},
		{"undo", "Take back a move, or ask to", d.undo},
		{"accept", "Accept an offer", d.answering(true)},
		{"decline", "Decline an offer", d.answering(false)},
		{"withdraw", "Withdraw your offer", d.Play.Withdraw},
	} {
		op := operation{route: "POST /games/{id}/" + a.name, id: a.name, tag: tag, access: playing, summary: a.summary}
		add(d, op, func(c *call, in *posted[actionRequest]) (gameState, error) {
			g, err := a.apply(c.ctx, in.request(c, in.Body.Version, a.name), game.OfferKind(in.Body.Offer))
			return d.answered(c, g, err)
		})
	}
	add(d, operation{route: "POST /games/{id}/abort", id: "abort", tag: tag, access: playing, summary: "Call off a game in which a side has yet to move"}, d.abort)
	add(d, operation{route: "POST /games/{id}/claim", id: "claim", tag: tag, access: playing, summary: "End a timed game whose other player has been gone for 30 seconds"}, d.claim)
	add(d, operation{route: "POST /games/{id}/join", id: "joinGame", tag: tag, access: playing, summary: "Take the open seat of a game by link"}, d.join)
	add(d, operation{
		route: "POST /games/{id}/rematch", id: "rematch", tag: tag, access: playing, summary: "Offer a rematch, or accept one", more: "The answer is the new game.",
	}, d.rematch)
}

// OfGame names a game.
type OfGame struct {
	ID string `path:"id"`
}

// OnGame is an action on a game.
type OnGame struct {
	OfGame
	Keyed
}

type posted[Body any] struct {
	OnGame
	Body Body
}

func (p *OnGame) request(c *call, version field, what string) play.Request {
	r := play.Request{ID: p.ID, Player: c.Player, Version: string(version)}
	if p.Key != "" {
		r.Key = p.Key + " " + what
	}
	return r
}

type gameRequest struct {
	Variant  string   `json:"variant,omitempty" doc:"ultimate, the default, or the ID of another game."`
	Opponent string   `json:"opponent,omitempty" doc:"computer, the default; friend, to move for both sides; or link."`
	Level    field    `json:"level,omitempty" doc:"easy, medium, hard, or 1 to 10. The default is medium."`
	Side     string   `json:"side,omitempty" doc:"x, the default, o or random."`
	Clock    string   `json:"clock,omitempty" doc:"As in 3+2 or 3d. It does not apply against the computer."`
	Position string   `json:"position,omitempty" doc:"Where to start."`
	Moves    moveList `json:"moves,omitempty" doc:"Moves that are on the board from the start."`
	Move     field    `json:"move,omitempty" doc:"Your first move."`
	Name     string   `json:"name,omitempty" doc:"Ignored: an account plays under its username."`
	Key      string   `json:"key,omitempty" doc:"The same as Idempotency-Key."`
}

type moveRequest struct {
	Move    field  `json:"move" doc:"One of the game's legal moves."`
	Version field  `json:"version" doc:"The game's, as you last saw it."`
	Key     string `json:"key,omitempty" doc:"The same as Idempotency-Key."`
}

type actionRequest struct {
	Version field  `json:"version" doc:"The game's, as you last saw it."`
	Offer   string `json:"offer,omitempty" doc:"For accept, decline and withdraw: the kind of the offer."`
}

type claimRequest struct {
	Draw bool `json:"draw,omitempty" doc:"Calls it a draw, and not a win."`
}

// replyWait is how long an answer waits for the computer.
const replyWait = 5 * time.Second

// polling is how long a request about a game counts as being at it, for a caller with no stream.
const polling = 10 * time.Second

// answered returns the state after a change, and after the computer's reply to it.
func (d *Door) answered(c *call, g store.Game, err error) (gameState, error) {
	if err != nil {
		return gameState{}, err
	}
	d.Play.Seen(&g, c.actor(), polling)
	if g.ComputerToMove() {
		ctx, cancel := context.WithTimeout(c.ctx, replyWait)
		defer cancel()
		d.Play.AwaitReply(ctx, g)
		if later, err := d.Play.Look(c.ctx, g.ID); err == nil { // the change stands either way
			g = later
		}
	}
	return d.stateOf(c, g), nil
}

func (d *Door) createGame(c *call, in *struct {
	Keyed
	Body *gameRequest
}) (_ gameState, err error) {
	body := cmp.Or(in.Body, new(gameRequest))
	spec := play.Spec{Player: c.Player, Name: c.Username, Position: body.Position, Moves: string(body.Moves), Key: cmp.Or(in.Key, body.Key)}
	if body.Move != "" {
		spec.First = play.Move(string(body.Move))
	}
	fields := map[string]string{"variant": body.Variant, "opponent": body.Opponent, "level": string(body.Level), "side": body.Side, "clock": body.Clock}
	if spec.Settings, err = play.DefaultSettings().With(func(name string) string { return fields[name] }); err != nil {
		return gameState{}, err
	}
	if err := d.Limits.Game(c.request, c.Player); err != nil {
		return gameState{}, err
	}
	g, err := d.Play.Create(c.ctx, spec)
	if err == nil {
		c.response.Header().Set("Location", Root+"/games/"+g.ID)
	}
	return d.answered(c, g, err)
}

func (d *Door) getGame(c *call, in *OfGame) (gameState, error) {
	g, err := d.Play.Look(c.ctx, in.ID)
	if err != nil {
		return gameState{}, err
	}
	d.Play.Seen(&g, c.actor(), polling)
	return d.stateOf(c, g), nil
}

func (d *Door) move(c *call, in *posted[moveRequest]) (gameState, error) {
	move := string(in.Body.Move)
	in.Key = cmp.Or(in.Key, in.Body.Key)
	g, err := d.Play.Act(c.ctx, in.request(c, in.Body.Version, "move "+move), play.Move(move))
	return d.answered(c, g, err)
}

// An action changes a game at a version. Only those that concern an offer read its kind.
type action func(context.Context, play.Request, game.OfferKind) (store.Game, error)

func (d *Door) acting(change play.Action) action {
	return func(ctx context.Context, r play.Request, _ game.OfferKind) (store.Game, error) {
		return d.Play.Act(ctx, r, change)
	}
}

func (d *Door) undo(ctx context.Context, r play.Request, _ game.OfferKind) (store.Game, error) {
	return d.Play.Undo(ctx, r)
}

func (d *Door) answering(accept bool) action {
	return func(ctx context.Context, r play.Request, kind game.OfferKind) (store.Game, error) {
		return d.Play.Answer(ctx, r, kind, accept)
	}
}

func (d *Door) abort(c *call, in *OnGame) (gameState, error) {
	g, err := d.Play.Abort(c.ctx, in.request(c, "", "abort"))
	return d.answered(c, g, err)
}

func (d *Door) claim(c *call, in *posted[*claimRequest]) (gameState, error) {
	g, err := d.Play.Claim(c.ctx, in.request(c, "", "claim"), in.Body == nil || !in.Body.Draw)
	return d.answered(c, g, err)
}

func (d *Door) join(c *call, in *OfGame) (gameState, error) {
	g, err := d.Play.Join(c.ctx, in.ID, c.Player, func() (string, error) { return c.Username, nil })
	return d.answered(c, g, err)
}

func (d *Door) rematch(c *call, in *OfGame) (gameState, error) {
	if err := d.Limits.Game(c.request, c.Player); err != nil {
		return gameState{}, err
	}
	g, err := d.Play.Rematch(c.ctx, in.ID, c.Player, nil)
	return d.answered(c, g, err)
}
