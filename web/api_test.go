package web_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"example.com/uttt/engine/variant"
	"example.com/uttt/web"
	"example.com/uttt/web/internal/pgtest"
)

func TestAProgramPlaysTheComputerWithNoRulesOfItsOwn(t *testing.T) {
	p := newSite(t, unlimited).player("ann")
	for _, v := range variant.All() {
		g := p.ask(http.StatusCreated, "POST /games", "variant", v.ID, "level", 2, "side", "o")
		for range 60 {
			if g.of("over") == "true" {
				break
			}
			equal(t, "the turn", g.of("you", "turn", "your_turn"), "o o true")
			g = p.on(g, "moves", "move", g.of("legal.0"))
		}
		if g.of("over") != "true" { // Morris can go on for ever
			g = p.on(g, "resign")
		}
		if g.of("legal", "your_turn", "players.x.level") != "[] false 2" || g.of("result") == "" {
			t.Errorf("%s ended as %v", v.ID, g)
		}
		equal(t, "the page's moves", fmt.Sprint(p.moves("/g/"+g.of("id"))), g.of("moves"))
	}
}

func TestOnlyATokenAuthorisesAndOnlyWithinItsScope(t *testing.T) {
	s := newSite(t)
	ann := s.client().signUp("ann")
	s.program("").refused(http.StatusUnauthorized, "no-token", "POST /games", "level", "easy")
	(&program{client: ann}).refused(http.StatusUnauthorized, "no-token", "GET /me")
	s.program("uttt_wrong").refused(http.StatusUnauthorized, "bad-token", "GET /analysis")
	reader := s.program(ann.token("scope", "read"))
	equal(t, "me", reader.ok("GET /me").of("username", "scope"), "ann read")
	reader.refused(http.StatusForbidden, "token-only-reads", "POST /games")
	equal(t, "a token at a page", reader.get("/account").code, http.StatusSeeOther)

	g := s.player("bob").ask(http.StatusCreated, "POST /games", "opponent", "link")
	s.program(ann.token()).refused(http.StatusForbidden, "not-seated", "POST /games/"+g.of("id")+"/moves", "move", "5-5", "version", 0)
	stranger := s.program("")
	stranger.header.Set("Origin", "https://elsewhere.example")
	next, header := stranger.open(http.StatusOK, "GET /games/"+g.of("id"))
	equal(t, "a stranger's view", next().of("you", "your_turn", "players.x.name", "players.o.open"), "<nil> false bob true")
	equal(t, "origins", header.Get("Access-Control-Allow-Origin")+header.Get("Set-Cookie"), "*")
	equal(t, "the preflight", stranger.send(stranger.request(http.MethodOptions, "/api/v1/games", "")).code, http.StatusNoContent)
}

func TestATokenIsShownOnceAndNotStored(t *testing.T) {
	s := newSite(t)
	c := s.client().signUp("ann")
	form := append(c.get("/account/tokens").fieldsOf("new-token"), "name", "<b>mine</b>")
	c.post("/account/tokens", form...)
	c.post("/account/tokens", form...)
	equal(t, "on another device", len(s.client().signIn("ann").get("/account/tokens").find("id", "token")), 0)
	token := c.get("/account/tokens").want(http.StatusOK, "<b>mine</b>").text("id", "token")
	again := c.get("/account/tokens")
	if !strings.HasPrefix(token, "uttt_") || strings.Contains(again.body, token) || len(again.find("name", "token")) != 1 {
		t.Errorf("the token is %q, and the page is then %s", token, again.text("id", "main"))
	}
	c.post("/account/tokens", "name", " ").want(http.StatusUnprocessableEntity, "Give the token a name")
	s.program(token).ok("GET /me")
	s.stop()
	stored, err := os.ReadFile(filepath.Join(s.config.DataDir, "uttt.db"))
	if err != nil || !bytes.Contains(stored, []byte("<b>mine</b>")) || bytes.Contains(stored, []byte(strings.TrimPrefix(token, "uttt_"))) {
		t.Errorf("the database lacks the name or has the token: %v", err)
	}
}

func TestRevokingATokenEndsItsStreamsOnEveryNode(t *testing.T) {
	url := pgtest.Database(t)
	shared := func(c *web.Config) { c.DatabaseURL = url }
	ann := newSite(t, shared).client().signUp("ann")
	p := newSite(t, shared).program(ann.token())
	g := p.ask(http.StatusCreated, "POST /games")
	events, game := p.follow("/events"), p.follow("/games/"+g.of("id")+"/stream")
	events("ready", "type")
	p.on(g, "moves", "move", "5-5")
	game("2", "game.version")
	equal(t, "my games", p.ok("GET /games").of("games.0.id"), g.of("id"))
	ann.post("/account/tokens/revoke", "token", ann.get("/account/tokens").attribute("name", "token", "value")).want(http.StatusSeeOther)
	events(ended, "type")
	game(ended, "type")
	p.refused(http.StatusUnauthorized, "bad-token", "GET /events")
}

func TestARepeatedAPIPostActsOnce(t *testing.T) {
	p := newSite(t).player("ann")
	g := p.keyed("a").ask(http.StatusCreated, "POST /games", "opponent", "friend", "moves", []string{"5-5", "5-1"})
	equal(t, "the repeat", p.keyed("a").ask(http.StatusCreated, "POST /games", "opponent", "friend", "moves", []string{"5-5", "5-1"}).of("id"), g.of("id"))
	for range 2 {
		equal(t, "the moves", p.keyed("b").on(g, "moves", "move", "1-5").of("moves"), "[5-5 5-1 1-5]")
	}
	p.refused(http.StatusConflict, "stale", "POST /games/"+g.of("id")+"/moves", "move", "1-5", "version", g.of("version"))
	g = p.ok("GET /games/" + g.of("id"))
	for range 2 {
		equal(t, "after the undo", p.keyed("c").on(g, "undo").of("moves"), "[5-5 5-1]")
	}
}

func TestTheAPISaysWhatIsWrong(t *testing.T) {
	s := newSite(t, func(c *web.Config) { c.RateLimit = 40 })
	p := s.player("ann")
	game := "/games/" + p.ask(http.StatusCreated, "POST /games", "move", "5-5", "opponent", "friend").of("id")
	p.refused(http.StatusUnprocessableEntity, "wrong-board", "POST "+game+"/moves", "move", "1-1", "version", 1)
	p.refused(http.StatusUnprocessableEntity, "bad-choice", "POST /games", "variant", "chess")
	p.refused(http.StatusUnprocessableEntity, "bad-cursor", "GET /games?cursor=%00")
	p.refused(http.StatusNotFound, "no-game", "GET /games/%ff/stream")
	p.refused(http.StatusNotFound, "no-account", "GET /users/nobody/export")
	p.refused(http.StatusRequestEntityTooLarge, "too-large", "POST /games", "moves", strings.Repeat("5-5 ", 5000))
	if detail := p.ask(http.StatusUnprocessableEntity, "POST "+game+"/moves", "mvoe", "5-1").of("detail"); !strings.Contains(detail, "mvoe") || !strings.Contains(detail, "version") {
		t.Errorf("a slip is explained as %q", detail)
	}
	for status, request := range map[int]*http.Request{
		http.StatusBadRequest: p.request(http.MethodPost, "/api/v1/games", "level=easy"), http.StatusNotFound: p.request(http.MethodGet, "/api/v1/nothing", ""),
		http.StatusMethodNotAllowed: p.request(http.MethodPut, "/api/v1/games", ""),
	} {
		equal(t, "the type", p.send(request).want(status, `"code"`).header.Get("Content-Type"), "application/problem+json")
	}
	for range s.config.RateLimit {
		if p.get("/api/v1/me").code != http.StatusOK {
			break
		}
	}
	next, header := p.open(http.StatusTooManyRequests, "GET /me")
	equal(t, "past the limit", next().of("code")+" "+header.Get("Retry-After"), "too-fast 60")
}

func TestProgramsMeetPlayAndAreRated(t *testing.T) {
	s := newSite(t, unlimited)
	ann, bob, anyone := s.player("ann"), s.player("bob"), s.program("")
	annHears, bobHears := ann.follow("/events"), bob.follow("/events")
	annHears("ready", "type")
	bobHears("ready", "type")
	challenge := func() string {
		id := ann.ask(http.StatusCreated, "POST /challenges", "username", "Bob", "variant", "classic", "clock", "3+2", "rated", true).of("id")
		bobHears(id+" open false ann blitz", "challenge.id", "challenge.status", "challenge.yours", "challenge.from.name", "challenge.speed")
		return "/challenges/" + id
	}
	bob.ok("POST " + challenge() + "/decline")
	annHears("declined", "challenge.status")
	ann.ok("DELETE " + challenge())
	bobHears("withdrawn", "challenge.status")
	path := challenge()
	equal(t, "listed", "/challenges/"+bob.ok("GET /challenges").of("challenges.0.id"), path)
	g := bob.ok("POST " + path + "/accept")
	annHears(g.of("id")+" 180000 false", "game.id", "game.clock.x_ms", "game.clock.running")
	equal(t, "its game", ann.ok("GET "+path).of("status", "game"), "paired "+g.of("id"))

	x, o := ann, bob
	if g.of("you") == "x" {
		x, o = bob, ann
	}
	watched := anyone.follow("/games/" + g.of("id") + "/stream")
	g = o.on(x.on(g, "moves", "move", 1), "moves", "move", 4)
	x.refused(http.StatusUnprocessableEntity, "position-in-play", "GET /analysis?variant=classic&moves=1+4")
	x.refused(http.StatusUnprocessableEntity, "claim-too-soon", "POST /games/"+g.of("id")+"/claim")
	equal(t, "the offer", x.on(g, "draw").of("offer.kind", "offer.by"), "draw x")
	x.on(g, "withdraw")
	x.on(g, "draw")
	equal(t, "declined", o.on(g, "decline", "offer", "draw").of("offer", "over"), "<nil> false")
	g = x.on(o.on(x.on(g, "moves", "move", 2), "moves", "move", 5), "moves", "move", 3)
	watched("1-0 board", "game.result", "game.termination")
	watched(ended, "type")
	bobHears("1-0", "game.result")

	winner := g.of("players.x.name")
	after := 1500 + must(strconv.Atoi(g.of("players.x.rating_change")))(t)
	equal(t, "the profile", anyone.ok("GET /users/"+winner).of("ratings.0.rating", "ratings.0.wins"), fmt.Sprint(after, " 1"))
	equal(t, "the leader", anyone.ok("GET /leaderboard?variant=classic").of("players.0.username"), winner)
	equal(t, "the explorer", anyone.ok("GET /explorer?variant=classic").of("public.0.x_wins"), "1")
	equal(t, "public games", anyone.ok("GET /users/bob/games").of("games.0.id", "next"), g.of("id")+" <nil>")
	equal(t, "the export", strings.Contains(anyone.ok("GET /users/bob/export").of("record"), "3. 3 1-0"), true)
	equal(t, "the review", anyone.ok("GET /games/"+g.of("id")+"/review").of("done", "turning_point", "moves.1.grade"), "true 1 blunder")

	rematch := x.ok("POST /games/" + g.of("id") + "/rematch")
	o.on(g, "accept", "offer", "rematch")
	equal(t, "aborted", o.ok("POST /games/"+rematch.of("id")+"/abort").of("over", "termination", "result"), "true aborted ")

	seek := "/seeks/" + ann.ask(http.StatusCreated, "POST /seeks", "clock", "5+3").of("id")
	equal(t, "listed", "/seeks/"+anyone.ok("GET /seeks").of("seeks.0.id"), seek)
	ann.ok("DELETE " + seek)
	seek = "/seeks/" + ann.ask(http.StatusCreated, "POST /seeks", "clock", "5+3").of("id")
	equal(t, "taken", bob.ok("POST "+seek+"/accept").of("id"), ann.ok("GET "+seek).of("game"))
}

func TestListsArePagedAndExportedWhole(t *testing.T) {
	p := newSite(t, unlimited).player("ann")
	var made, listed, exported []string
	for range 205 {
		made = append(made, p.ask(http.StatusCreated, "POST /games", "opponent", "link").of("id"))
	}
	for cursor := ""; cursor != "<nil>"; {
		page := p.ok("GET /games?limit=41&cursor=" + cursor)
		for _, g := range page.at("games").list() {
			listed = append(listed, g.of("id"))
		}
		cursor = page.of("next")
	}
	next, _ := p.open(http.StatusOK, "GET /me/export")
	for line := next(); line.any != nil; line = next() {
		exported = append(exported, line.of("game.id"))
	}
	if !slices.Equal(listed, exported) || !slices.Equal(slices.Sorted(slices.Values(listed)), slices.Sorted(slices.Values(made))) {
		t.Errorf("%d were made, %d listed and %d exported", len(made), len(listed), len(exported))
	}
	equal(t, "in public", p.ok("GET /users/ann/games").of("games"), "[]")
	equal(t, "joined", p.player("bob").ok("POST /games/"+made[0]+"/join").of("you", "players.o.name"), "o bob")
}

func TestAProgramStudies(t *testing.T) {
	s := newSite(t)
	anyone, ann := s.program(""), s.player("ann")
	equal(t, "a win", anyone.ok("GET /analysis?variant=classic&moves=1+4+2+5+9&ply=4").of("best", "lines.0.proven", "lines.0.chance"), "3 true 1")
	equal(t, "every value", len(anyone.ok("GET /analysis?moves=5-5&values=1").at("lines").list()), 8)
	equal(t, "at the end", anyone.ok("GET /analysis?variant=classic&moves=1+4+2+5+3").of("best", "result"), " 1-0")
	equal(t, "a theme", anyone.ok("GET /puzzles/next?set=win-in-3").of("win_in", "themes.0"), "3 win-in-3")
	equal(t, "today's", anyone.ok("GET /puzzles/daily").of("verdict"), "open")
	path, solution, _ := winIn(t, 2)
	equal(t, "half way", ann.ok("POST "+path+"/moves", "move", solution[0]).of("verdict", "your_rating"), "open 700")
	solved := ann.ok("POST "+path+"/moves", "moves", solution[:1], "move", solution[1])
	if solved.of("verdict") != "solved" || solved.of("your_rating") == "700" {
		t.Errorf("it ended as %v", solved)
	}
}

func TestTheReferenceHasEveryOperationAndLoadsNothingFromElsewhere(t *testing.T) {
	p := newSite(t).program("")
	reference, whole := p.get("/api/v1/docs").want(http.StatusOK), value{p.decode(p.get("/api/v1/openapi.json").body)}
	equal(t, "the version", whole.of("openapi"), "3.1.0")
	for _, methods := range whole.at("paths").any.(map[string]any) {
		for _, operation := range methods.(map[string]any) {
			equal(t, "its entry", len(reference.find("id", value{operation}.of("operationId"))), 1)
		}
	}
	for node := range reference.find("", "")[0].Descendants() {
		switch address := attribute(node, "href") + attribute(node, "src"); {
		case strings.HasPrefix(address, "#"):
			equal(t, address, len(reference.find("id", address[1:])), 1)
		case address != "" && (!strings.HasPrefix(address, "/") || p.get(address).code >= http.StatusBadRequest):
			t.Errorf("it refers to %s", address)
		}
	}
}

func TestAGeneratedClientPlaysAWholeGame(t *testing.T) {
	generator, err := exec.LookPath("../.ci/node_modules/.bin/swagger-typescript-api")
	if err != nil {
		missing(t, fmt.Errorf("npm install --prefix .ci installs the generator: %w", err))
	}
	p, dir := newSite(t).player("ann"), t.TempDir()
	succeed := func(command ...string) string {
		output, err := exec.CommandContext(t.Context(), command[0], command[1:]...).CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", command[0], err, output)
		}
		return string(output)
	}
	spec, script := filepath.Join(dir, "openapi.json"), filepath.Join(dir, "play.mjs")
	if err := os.WriteFile(spec, []byte(p.get("/api/v1/openapi.json").body), 0o600); err != nil {
		t.Fatal(err)
	}
	succeed(generator, "generate", "--path", spec, "--output", dir, "--name", "client.ts")
	built := esbuild.Build(esbuild.BuildOptions{Bundle: true, Write: true, Outfile: script, Format: esbuild.FormatESModule, Stdin: &esbuild.StdinOptions{ResolveDir: dir, Contents: `
		import { Api } from "./client.ts";
		const { api } = new Api({ baseUrl: process.argv[2], securityWorker: () => ({ headers: { Authorization: "Bearer " + process.argv[3] } }) });
		let { data: game } = await api.createGame({ level: "easy" });
		while (!game.over) game = (await api.move(game.id, { move: game.legal.at(-1), version: game.version })).data;
		process.stdout.write(game.id + " " + game.termination);`}})
	if len(built.Errors) > 0 {
		t.Fatal(built.Errors)
	}
	equal(t, "the game", succeed("node", script, p.url, p.token), p.ok("GET /games").of("games.0.id")+" board")
}

func FuzzAPI(f *testing.F) {
	shared := newSite(f, unlimited).player("ann")
	game := "/games/" + shared.ask(http.StatusCreated, "POST /games", "opponent", "friend").of("id")
	paths := []string{"/games", game + "/moves", game + "/accept", "/challenges", "/seeks", "/analysis", "/explorer", "/leaderboard", "/puzzles/next", "/puzzles/daily/moves", "/users/ann/games"}
	for i := range paths {
		f.Add(uint8(i), "variant=classic&moves=5+1&ply=9&cursor=1-%00&speed=%ff&after=%00&limit=0", `{"move":5,"version":"0"}`)
		f.Add(uint8(i), "position=%00&set=games&cursor=1-a", `{"username":"\u0000","clock":"1d","variant":"\u0000"}`)
		f.Add(uint8(i), "", `{"moves":["\u0000"],"move":"5-5","key":"\u0000","level":1e2}`)
	}
	f.Fuzz(func(t *testing.T, path uint8, query, body string) {
		values, _ := url.ParseQuery(query) // what it can read is enough
		c, at := shared.within(t), "/api/v1"+paths[int(path)%len(paths)]
		c.get(at + "?" + values.Encode()).noFault()
		c.send(c.request(http.MethodPost, at, body)).noFault()
	})
}
