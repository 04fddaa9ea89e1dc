package web_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/web/internal/store"
)

// releasedCookie spells out the format that browsers hold. A stored cookie would
// expire, so this signs one afresh.
func releasedCookie(key []byte, fields string, set time.Time) string {
	value := fmt.Sprintf("%d|%s", set.Unix(), base64.URLEncoding.EncodeToString([]byte(fields)))
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte("uttt|" + value))
	return "uttt=" + base64.URLEncoding.EncodeToString(mac.Sum([]byte(value+"|")))
}

func TestAYearOldCookieOfTheReleasedFormatKeepsItsSeatAndMenus(t *testing.T) {
	s := newSite(t)
	db, err := store.Open(t.Context(), s.config.DataDir)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	key, err := db.CookieKey(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	start, err := game.Replay(variant.Default(), "", "")
	if err != nil {
		t.Fatal(err)
	}
	const id = "abcdefghijklmnop"
	if _, err := db.Insert(t.Context(), store.Game{ID: id, Game: game.New(start, [2]game.Seat{{Player: "ANN"}, {Player: "BOB"}})}); err != nil {
		t.Fatal(err)
	}

	c := s.client()
	fields := "current=" + id + "&level=hard&name=Ann+%26+co&opponent=link&player=ANN&side=o&variant=wild"
	c.header.Set("Cookie", releasedCookie(key, fields, time.Now().AddDate(-1, 0, 0)))
	home := c.get("/").want(http.StatusOK, "Your turn")
	equal(t, "game", home.attribute("id", "game", "data-path"), "/g/"+id)
	for _, option := range []string{"wild", "link", "hard", "o"} {
		equal(t, option+" is chosen", strings.Contains(home.body, `value="`+option+`" selected`), true)
	}
	c.get(c.create("opponent", "link")).want(http.StatusOK, "Ann & co (you)")
}

func TestTwoServersOnOneHostKeepTheirOwnCookies(t *testing.T) {
	first := newSite(t).client()
	second := first.at(newSite(t))
	games := map[*client]string{first: first.create("opponent", "friend")}
	games[second] = second.create("opponent", "friend")
	for _, move := range []string{"5-5", "5-1"} {
		for c, game := range games {
			c.play(game, move)
			c.create("opponent", "friend") // which sets the cookie again
		}
	}
}

func TestAVisitRenewsAnOldCookieThatAnotherServerLeftAlone(t *testing.T) {
	s := newSite(t)
	db, err := store.Open(t.Context(), s.config.DataDir)
	equal(t, "open", err, nil)
	defer db.Close()
	key, err := db.CookieKey(t.Context())
	equal(t, "key", err, nil)
	c := s.client()
	equal(t, "cookies for a newcomer's look", len(c.get("/").header["Set-Cookie"]), 0)

	old, err := http.ParseCookie(releasedCookie(key, "name=Ann&player=ANN", time.Now().AddDate(-1, 0, 0)))
	equal(t, "parse", err, nil)
	c.http.Jar.SetCookies(c.request(http.MethodGet, "/", "").URL, old)
	c.at(newSite(t)).create("opponent", "friend")
	equal(t, "cookies with a picture that caches keep", len(c.get("/board.png").header["Set-Cookie"]), 0)
	if renewed := c.get("/rules").header.Get("Set-Cookie"); !strings.Contains(renewed, "Max-Age=34560000") {
		t.Errorf("a visit sets the cookie %q", renewed)
	}
	equal(t, "cookies at the day's second visit", len(c.get("/rules").header["Set-Cookie"]), 0)
	c.get(c.create("opponent", "link")).want(http.StatusOK, "Ann")
}
