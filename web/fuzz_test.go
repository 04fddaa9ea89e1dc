package web_test

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"example.com/uttt/web"
	"example.com/uttt/web/internal/pgtest"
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
	actions := strings.Fields("move undo redo hint resign draw accept decline join name rematch setup delete abort claim withdraw")
	for i := range actions {
		f.Add("variant=classic&opponent=link&moves=5", uint8(i), "version=0&move=1&offer=draw&name=%00")
		f.Add("variant=morris&level=easy&side=random&hint=1", uint8(i), "version=-1&move=%ff&level=;")
	}
	f.Add("opponent=friend&clock=custom&clock-minutes=0,5&clock-increment=%00", uint8(0), "version=0&move=5-5")
	f.Add("opponent=link&clock=3d", uint8(slices.Index(actions, "setup")), "clock=1e9+0")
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

// FuzzEveryForm sends one text in every field of every form and link that a member is offered.
func FuzzEveryForm(f *testing.F) {
	for _, text := range []string{"\x00", "\xff%", "-1", "99999999999999999999"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c := newSite(t, unlimited, func(c *web.Config) { c.DatabaseURL = pgtest.Database(t) }).client() // the stricter of the two
		var requests []*http.Request
		sent := map[string]bool{}
		for _, path := range everyMemberPage(t, c) {
			for _, form := range formsOn(c.get(path)) {
				for name := range form.fields {
					if kind := particular.ReplaceAllString(form.action, "") + name; !sent[kind] {
						sent[kind], requests = true, append(requests, form.with(c, name, text))
					}
				}
			}
		}
		for _, request := range requests {
			if answer := c.send(request); answer.code >= http.StatusInternalServerError {
				t.Errorf("%s %s: status %d", request.Method, request.URL, answer.code)
			}
		}
	})
}

type form struct {
	method, action string
	fields         url.Values
}

func formsOn(p page) (forms []form) {
	for node := range p.find("", "")[0].Descendants() {
		if link, err := url.Parse(attribute(node, "href")); node.Data == "a" && err == nil && strings.HasPrefix(link.Path, "/") {
			forms = append(forms, form{http.MethodGet, link.EscapedPath(), link.Query()})
		}
		if node.Data != "form" {
			continue
		}
		f := form{strings.ToUpper(cmp.Or(attribute(node, "method"), "get")), attribute(node, "action"), url.Values{}}
		for control := range node.Descendants() {
			if name := attribute(control, "name"); name != "" && !f.fields.Has(name) {
				f.fields.Set(name, attribute(control, "value"))
			}
		}
		// These would end the session, or take away what the other forms act on.
		if f.action != "" && !strings.HasSuffix(f.action, "signout") && !strings.HasSuffix(f.action, "/delete") && !strings.HasSuffix(f.action, "/close") {
			forms = append(forms, f)
		}
	}
	return forms
}

// with returns the form's request, with a text in one field.
func (f form) with(c *client, name, text string) *http.Request {
	fields := maps.Clone(f.fields)
	fields.Set(name, text)
	if f.method == http.MethodGet {
		return c.request(f.method, f.action+"?"+fields.Encode(), "")
	}
	return c.request(f.method, f.action, fields.Encode())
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
