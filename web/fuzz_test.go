package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"example.com/uttt/web"
)

func unlimited(c *web.Config) { c.RateLimit = 0 }

// within returns the client as a fuzz target must use it: reporting to its own t.
func (c *client) within(t *testing.T) *client {
	return &client{&site{t: t, url: c.url}, c.http, http.Header{}}
}

func (p page) noFault() {
	p.t.Helper()
	if p.code >= http.StatusInternalServerError {
		p.t.Fatalf("status %d: %s", p.code, p.status())
	}
}

func FuzzForms(f *testing.F) {
	actions := strings.Fields("move undo redo hint resign draw accept decline join name rematch setup delete")
	for i := range actions {
		f.Add("variant=classic&opponent=link&moves=5", uint8(i), "version=0&move=1&offer=draw&name=%00")
		f.Add("variant=morris&level=easy&side=random&hint=1", uint8(i), "version=-1&move=%ff&level=;")
	}
	f.Add("position=x../.../...+o&variant=classic&name=a", uint8(0), "version=0&move=5%E2%80%933&typed=1")
	shared := newSite(f, unlimited).client()
	f.Fuzz(func(t *testing.T, creation string, action uint8, form string) {
		c := shared.within(t)
		c.header.Set("Hx-Request", "true")
		// Easy unless the input says otherwise, so that no queue fills.
		created := c.send(c.request(http.MethodPost, "/games", creation+"&level=easy"))
		created.noFault()
		if game := created.header.Get("Hx-Replace-Url"); game != "" {
			c.send(c.request(http.MethodPost, game+"/"+actions[int(action)%len(actions)], form)).noFault()
			c.post(game + "/delete").noFault()
		}
	})
}

func FuzzQueries(f *testing.F) {
	shared := newSite(f, unlimited).client()
	game := shared.create("variant", "morris", "moves", "5 1 3 7 4 6")
	paths := []string{"/games", "/board.png", game}
	for i := range paths {
		f.Add(uint8(i), "page=99999999999999999999&from=3&hint=0&variant=gomoku&moves=h8")
		f.Add(uint8(i), "page=-1&from=%00&position=%ff")
	}
	f.Fuzz(func(t *testing.T, path uint8, query string) {
		values, _ := url.ParseQuery(query) // what it can read is enough
		shared.within(t).get(paths[int(path)%len(paths)] + "?" + values.Encode()).noFault()
	})
}

func FuzzCookie(f *testing.F) {
	s := newSite(f, unlimited)
	owner := s.client()
	created := owner.post("/games", "opponent", "friend")
	cookie, err := http.ParseSetCookie(created.header.Get("Set-Cookie"))
	if err != nil {
		f.Fatal(err)
	}
	for _, junk := range []string{"", "junk", `"`, "MTIzfHx8", cookie.Value[:len(cookie.Value)/2], "A" + cookie.Value[1:]} {
		f.Add(junk)
	}
	shared := s.client()
	shared.http.Jar = nil
	f.Fuzz(func(t *testing.T, value string) {
		c := shared.within(t)
		c.header.Set("Cookie", "uttt="+url.PathEscape(value[:min(len(value), 4000)]))
		c.get("/").want(http.StatusOK, "Your turn in any open board.")
		c.post(created.header.Get("Location")+"/move", "move", "5-5", "version", "0").want(http.StatusForbidden)
	})
}
