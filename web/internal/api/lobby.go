package api

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/lobby"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

func (d *Door) routeLobby() {
	const tag = "Challenges and seeks"
	add(d, operation{
		route: "POST /challenges", id: "challenge", tag: tag, access: playing, status: http.StatusCreated, summary: "Challenge a player",
		more: "With minutes on the clock it lasts while you are online: keep /events open, or get the challenge every few seconds.",
	}, d.challenge)
	add(d, operation{route: "GET /challenges", id: "listChallenges", tag: tag, access: reading, summary: "List your open challenges, made and received"}, d.challenges)
	add(d, operation{route: "GET /challenges/{id}", id: "getChallenge", tag: tag, access: reading, summary: "Get a challenge, and the game that it led to"}, d.getSeek)
	add(d, operation{route: "POST /challenges/{id}/accept", id: "acceptChallenge", tag: tag, access: playing, summary: "Accept a challenge"}, d.accept)
	add(d, operation{route: "POST /challenges/{id}/decline", id: "declineChallenge", tag: tag, access: playing, summary: "Decline a challenge"}, d.decline)
	add(d, operation{route: "DELETE /challenges/{id}", id: "withdrawChallenge", tag: tag, access: playing, summary: "Withdraw your challenge"}, d.withdrawSeek)
	add(d, operation{
		route: "POST /seeks", id: "seek", tag: tag, access: playing, status: http.StatusCreated, summary: "Ask anyone for a game",
		more: "It lasts while you are online, as a challenge does. Seeks are for people, and bots are refused.",
	}, d.seek)
	add(d, operation{route: "GET /seeks", id: "listSeeks", tag: tag, summary: "List open seeks"}, d.seeks)
	add(d, operation{route: "GET /seeks/{id}", id: "getSeek", tag: tag, summary: "Get a seek, and the game that it led to"}, d.getSeek)
	add(d, operation{route: "POST /seeks/{id}/accept", id: "acceptSeek", tag: tag, access: playing, summary: "Take a seek"}, d.accept)
	add(d, operation{route: "DELETE /seeks/{id}", id: "withdrawSeek", tag: tag, access: playing, summary: "Withdraw your seek"}, d.withdrawSeek)
}

type seek struct {
	ID string `json:"id"`
	Terms
	Clock   string    `json:"clock" doc:"Empty for none." example:"3+2"`
	From    player    `json:"from"`
	To      *player   `json:"to,omitempty" doc:"Whom a challenge invites."`
	Yours   bool      `json:"yours" doc:"The caller made it."`
	Status  string    `json:"status" doc:"open, paired, withdrawn or declined; left if its owner went away, or busy if they began another game."`
	Game    string    `json:"game,omitempty" doc:"The ID of its game, once it is paired."`
	Created time.Time `json:"created_at"`
}

func seekOf(c *call, s store.Seek) seek {
	shaped := seek{
		ID: s.ID, Terms: termsOf(s.Variant.ID, s.Clock, s.Rated), Clock: s.Clock.String(), Yours: s.Owner.Player == c.Player,
		From: playerOf(s.Owner, store.SeatRating{}), Status: cmp.Or(string(s.Ending), "open"), Game: s.Game, Created: s.Created.UTC(),
	}
	if s.Owner.Account {
		shaped.From.Rating, shaped.From.Provisional = s.Rating, s.Provisional
	} else if !s.Challenge() {
		shaped.From.Name = "" // a guest's name is not for public lists
	}
	if s.Challenge() {
		shaped.To = new(playerOf(s.Invited, store.SeatRating{}))
	}
	return shaped
}

// SeekRequest is the game that a player asks for.
type SeekRequest struct {
	Variant string `json:"variant,omitempty" doc:"ultimate by default."`
	Clock   string `json:"clock,omitempty" doc:"As in 3+2 or 3d. A seek needs one, and so does a rated game."`
	Rated   bool   `json:"rated,omitempty"`
}

type challengeRequest struct {
	Username string `json:"username"`
	SeekRequest
}

func (d *Door) wish(c *call, asked SeekRequest, key string) (w lobby.Wish, err error) {
	w = lobby.Wish{Seat: c.seat(), Rated: asked.Rated, Key: key}
	if w.Variant, err = play.ReadVariant(asked.Variant); err != nil {
		return w, err
	}
	if w.Clock, err = game.ParseClock(asked.Clock); err != nil {
		return w, err
	}
	d.visit(c)
	return w, d.Limits.Game(c.request, c.Player)
}

// visit keeps a caller online for a while, if they ask again and again in place of a stream.
func (d *Door) visit(c *call) {
	if c.actor() != "" {
		d.Hub.Visit(presenceTopic(c), c.Player)
	}
}

func (d *Door) challenge(c *call, in *struct {
	Keyed
	Body challengeRequest
}) (seek, error) {
	wish, err := d.wish(c, in.Body.SeekRequest, in.Key)
	if err != nil {
		return seek{}, err
	}
	s, err := d.Lobby.Challenge(c.ctx, wish, in.Body.Username)
	return seekOf(c, s), err
}

func (d *Door) seek(c *call, in *struct {
	Keyed
	Body SeekRequest
}) (seek, error) {
	wish, err := d.wish(c, in.Body, in.Key)
	if err != nil {
		return seek{}, err
	}
	s, err := d.Lobby.Seek(c.ctx, wish)
	return seekOf(c, s), err
}

type challengeList struct {
	Challenges []seek `json:"challenges"`
}

func (d *Door) challenges(c *call, _ *struct{}) (challengeList, error) {
	d.visit(c)
	seeks, _, err := d.Lobby.Affairs(c.ctx, c.Player)
	seeks = slices.DeleteFunc(seeks, func(s store.Seek) bool { return !s.Challenge() || s.Ending != store.SeekOpen })
	return challengeList{each(seeks, func(s store.Seek) seek { return seekOf(c, s) })}, err
}

type seekList struct {
	Seeks  []seek `json:"seeks" doc:"Those that the People page lists."`
	Online int    `json:"online" doc:"How many other people are."`
}

func (d *Door) seeks(c *call, _ *struct{}) (seekList, error) {
	hall, err := d.Lobby.Hall(c.ctx, c.Player)
	return seekList{each(hall.Seeks, func(s store.Seek) seek { return seekOf(c, s) }), hall.Others}, err
}

type ofSeek struct {
	ID string `path:"id"`
}

func (d *Door) getSeek(c *call, in *ofSeek) (seek, error) {
	d.visit(c)
	s, err := d.Lobby.Look(c.ctx, in.ID, c.Player)
	return seekOf(c, s), err
}

func (d *Door) accept(c *call, in *ofSeek) (gameState, error) {
	s, err := d.Lobby.Accept(c.ctx, in.ID, c.seat())
	if err != nil {
		return gameState{}, err
	}
	g, err := d.Play.Look(c.ctx, s.Game)
	return d.answered(c, g, err)
}

func (d *Door) decline(c *call, in *ofSeek) (seek, error) {
	s, err := d.Lobby.Decline(c.ctx, in.ID, c.Player, false)
	return seekOf(c, s), err
}

func (d *Door) withdrawSeek(c *call, in *ofSeek) (seek, error) {
	s, err := d.Lobby.Withdraw(c.ctx, in.ID, c.Player)
	return seekOf(c, s), err
}
