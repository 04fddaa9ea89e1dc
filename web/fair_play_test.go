package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func TestTheEngineKeepsOutOfARatedGameByEveryDoor(t *testing.T) {
	s := newSite(t)
	game, x, o := pairUp(s.client().signUp("Ann"), s.client().signUp("Bob"), "clock", "10+5", "rated", "1")
	const line, refused = "5-5 5-3 3-1 1-2 2-4 4-6 6-7 7-8", "a game that you are playing"
	for ply, move := range strings.Fields(line) {
		[]*client{x, o}[ply%2].play(game, move)
	}
	x.get("/analysis?variant=ultimate-count&moves="+url.QueryEscape(line)).want(http.StatusUnprocessableEntity, refused)
	beside := x.create("opponent", "friend", "moves", line)
	x.act(beside, "hint").want(http.StatusUnprocessableEntity, refused)
	x.post("/games", "level", "1", "side", "o", "moves", line).want(http.StatusUnprocessableEntity, refused)
	x.create("level", "1", "side", "o", "moves", "5-5")
	s.client().create("level", "1", "side", "o", "moves", line)

	o.act(game, "resign")
	x.act(beside, "hint").want(http.StatusSeeOther)
}

func TestASwitchIsNeverMisread(t *testing.T) {
	s := newSite(t)
	room := s.class("🐱", "🐶")
	room.command("lock", "locked", "false")
	room.join("Late")
	room.host.post(room.path+"/lock", "locked", "maybe").want(http.StatusUnprocessableEntity, "maybe")
	room.host.post(room.path+"/settings", "name", "7B", "bots", "perhaps").want(http.StatusUnprocessableEntity, "perhaps")
	room.host.post(room.path+"/start", "rated", "true").want(http.StatusUnprocessableEntity, "rated")
	s.client().post("/rooms", "name", "Open", "public", "on", "clock", "3+2").want(http.StatusUnprocessableEntity)
	s.client().signUp("Ann").post("/account/tokens", "name", "\u200b").want(http.StatusUnprocessableEntity)
}

func TestTheAPIsAnalysisTakesAMoveAsThePageDoes(t *testing.T) {
	p := newSite(t).program("")
	equal(t, "the winning move", p.ok("GET /analysis?variant=classic&moves=1+4+2+9&ply=3&move=5").of("best"), "3")
}
