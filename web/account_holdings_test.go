package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"example.com/uttt/web/internal/lesson"
)

func TestWhatAPlayerHas(t *testing.T) {
	onOneNodeAndTwo(t, map[string]func(*testing.T, *site, *site){
		"merge": signingInLosesNothing, "mutual games": gamesAgainstOneselfSurviveAMerge, "delete": opponentsKeepTheirGamesWithoutTheName,
		"carry a guest": aGuestCarriesTheirSeat, "carry an account": anAccountIsCarriedOnce, "public games": publicGamesFollowTheirPlayer,
	})
}

// solveFirstLesson tries every move.
func (c *client) solveFirstLesson() {
	c.t.Helper()
	path := "/learn/" + lesson.All()[0].Slug
	for _, move := range c.get(path).playable() {
		if c.get(path + "?move=" + move); c.lessonsDone() == "1" {
			return
		}
	}
	c.t.Fatal("no move solves the lesson")
}

func (c *client) lessonsDone() string {
	return c.get("/games").attribute("max", fmt.Sprint(len(lesson.All())), "value")
}

func (c *client) lists(game string) bool { return len(c.get("/games").find("href", game)) > 0 }

// invite starts a classic game by link, which another joins.
func (c *client) invite(other *client, name string) string {
	c.t.Helper()
	game := c.create("variant", "classic", "opponent", "link")
	other.post(game+"/join", "name", name).want(http.StatusSeeOther)
	return game
}

func signingInLosesNothing(t *testing.T, a, b *site) {
	puzzle, solution, _ := winIn(t, 1)
	laptop, phone, friend := a.client(), b.client(), a.client()
	first := laptop.create("opponent", "friend")
	laptop.post(puzzle, "move", solution[0])
	laptop.signUp("Ann")

	second, running := phone.create("level", "easy", "move", "5-5"), friend.invite(phone, "Guesty")
	phone.post(puzzle, "move", solution[0])
	phone.solveFirstLesson()
	friend.play(running, "5")
	sees, _ := friend.watch(running)
	sees("Guesty")
	phone.signIn("Ann")
	sees("Ann")

	laptop.play(running, "1")
	friend.play(running, "9")
	phone.play(running, "2")
	for _, game := range []string{first, second, running} {
		equal(t, "the laptop lists "+game, laptop.lists(game), true)
	}
	equal(t, "lessons on the laptop", laptop.lessonsDone(), "1")
	exported := laptop.exported()
	equal(t, "games, puzzles and devices", fmt.Sprint(len(exported["games"]), len(exported["puzzle_results"]), len(exported["devices"])), "3 1 2")
	equal(t, "the export has a hash", strings.Contains(fmt.Sprint(exported), "argon2"), false)

	phone.post("/signout").want(http.StatusSeeOther)
	equal(t, "what is left on the phone", fmt.Sprint(phone.lists(second), " ", phone.lessonsDone()), "false 0")
	phone.signUp("Annabel").solveFirstLesson()
	equal(t, "lessons on another device", a.client().signIn("Annabel").lessonsDone(), "1")
}

func gamesAgainstOneselfSurviveAMerge(t *testing.T, a, b *site) {
	owner, guest := a.client().signUp("Bea"), b.client()
	finished, running := owner.invite(guest, "Me too"), owner.invite(guest, "Me too")
	owner.play(finished, "5")
	owner.post(finished + "/delete").want(http.StatusSeeOther)
	owner.play(running, "5")
	old := guest.copied()
	guest.signIn("Bea")

	equal(t, "the game that only the guest listed", owner.lists(finished), true)
	owner.get(finished+"/record").want(http.StatusOK, "Me too", "0-1")
	old.act(running, "move", "move", "1").want(http.StatusForbidden)
	guest.play(running, "1", "9")
	owner.play(running, "2")
}

func opponentsKeepTheirGamesWithoutTheName(t *testing.T, a, b *site) {
	c, friend := a.client().signUp("Cyrus"), b.client()
	own, waiting := c.create("opponent", "friend"), c.create("opponent", "link")
	finished, running := c.invite(friend, "Pal"), friend.invite(c, "")
	c.play(finished, "5")
	friend.act(finished, "resign").want(http.StatusSeeOther)
	friend.play(running, "5")
	other := c.copied()

	c.post("/account/delete", "password", "wrong").want(http.StatusUnprocessableEntity, "not your password")
	friend.get(running).want(http.StatusOK, "Cyrus")
	c.post("/account/delete", "password", goodPassword).want(http.StatusSeeOther)
	for _, game := range []string{finished, running} {
		equal(t, "the friend lists "+game, friend.lists(game), true)
		friend.get(game+"/record").want(http.StatusOK, "1-0")
		equal(t, "the name shows", strings.Contains(friend.get(game).body+friend.get("/games").body, "Cyrus"), false)
	}
	friend.get(own).want(http.StatusNotFound)
	friend.get(waiting).want(http.StatusNotFound)
	equal(t, "another device", other.username(), "")
	equal(t, "the games of the name's next owner", len(b.client().signUp("Cyrus").exported()["games"]), 0)
}

func publicGamesFollowTheirPlayer(t *testing.T, a, b *site) {
	c, rival := a.client(), b.client().signUp("Rival")
	asGuest := beatInPublic(c, rival)
	c.signUp("Fenella")
	equal(t, "the profile has the guest's game", strings.Contains(rival.get("/u/Fenella").body, asGuest), true)
	running, x, o := pairUp(c, rival, "rated", "1")
	x.play(running, "5-5")
	o.play(running, "5-1")

	c.post("/account/delete", "password", goodPassword).want(http.StatusSeeOther)
	rival.get("/u/Fenella").want(http.StatusNotFound)
	for _, path := range []string{asGuest, running, "/u/Rival", "/watch", "/leaderboard", "/account/export"} {
		equal(t, "the name is on "+path, strings.Contains(rival.get(path).want(http.StatusOK).body, "Fenella"), false)
	}
	equal(t, "the rival's changes of rating", len(rival.exported()["rating_steps"]), 1)
}

func (c *client) offerSeat() string {
	c.t.Helper()
	return c.post("/carry").want(http.StatusSeeOther).header.Get("Location")
}

func aGuestCarriesTheirSeat(t *testing.T, a, b *site) {
	laptop, phone := a.client(), b.client()
	laptop.solveFirstLesson()
	game, onPhone := laptop.create("opponent", "link", "name", "Dot"), phone.create("opponent", "friend")
	cancelled, link := laptop.offerSeat(), laptop.offerSeat()
	code := laptop.get(link).want(http.StatusOK).text("id", "carry-code")
	equal(t, "the picture's type", laptop.get(link+"/qr.png").header.Get("Content-Type"), "image/png")
	phone.post(cancelled).want(http.StatusNotFound, "wrong, used or too old")
	b.client().get(link).want(http.StatusOK, "Play here as Dot?") // a link's preview
	b.client().signUp("Dorian").post(link).want(http.StatusUnprocessableEntity, "sign out")
	phone.get("/carry?code="+strings.ToUpper(code)).want(http.StatusOK, "Play here as Dot?")
	phone.post(link).want(http.StatusSeeOther)

	equal(t, "the phone opens at", phone.get("/").attribute("id", "game", "data-path"), game)
	equal(t, "lessons", phone.lessonsDone(), "1")
	phone.play(game, "5-5")
	laptop.play(onPhone, "5-5")
	a.client().post(link).want(http.StatusNotFound)
}

func anAccountIsCarriedOnce(t *testing.T, a, b *site) {
	laptop := a.client().signUp("Eve")
	phones := []*client{a.client(), b.client(), a.client(), b.client()}
	equal(t, "devices signed in", together(phones, laptop.offerSeat(), func(int) []string { return nil }), 1)
	for _, phone := range phones {
		if phone.username() == "Eve" {
			equal(t, "new codes lead to", phone.post("/account/codes").header.Get("Location"), "/account/confirm?next=%2Faccount%23codes")
		}
	}
	equal(t, "devices", len(laptop.exported()["devices"]), 2)
	link := laptop.offerSeat()
	laptop.post("/signout").want(http.StatusSeeOther)
	b.client().post(link).want(http.StatusNotFound)
}
