package web_test

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"example.com/uttt/templates/words"
	"example.com/uttt/web"
)

// patience bounds every wait for something that should happen.
const patience = 30 * time.Second

// A site is the real server on loopback, with a database of its own.
type site struct {
	t      testing.TB
	config web.Config
	url    string
	// language is that of the pages from the next start on. Nil is English.
	language *words.Language
	// stop shuts the server down; start brings it back at the same address.
	stop func()
}

func newSite(t testing.TB, changes ...func(*web.Config)) *site {
	t.Helper()
	s := &site{t: t, config: web.DefaultConfig()}
	s.config.Addr, s.config.DataDir = "127.0.0.1:0", t.TempDir()
	s.config.Log = slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	for _, change := range changes {
		change(&s.config)
	}
	s.start()
	t.Cleanup(func() { s.stop() })
	return s
}

type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) {
	f(p)
	return len(p), nil
}

func (s *site) start() {
	s.t.Helper()
	ctx, cancel := context.WithCancel(words.With(context.Background(), s.language))
	address, stopped := make(chan string, 1), make(chan error, 1)
	s.config.Output = writerFunc(func(line []byte) {
		if rest, ok := strings.CutPrefix(string(line), "Play at http://"); ok {
			address <- strings.TrimSpace(rest)
		}
	})
	go func(config web.Config) { stopped <- web.Serve(ctx, config) }(s.config)
	select {
	case s.config.Addr = <-address:
		s.url = "http://" + s.config.Addr
	case err := <-stopped:
		s.t.Fatal(err)
	}
	s.stop = func() {
		s.stop = func() {}
		cancel()
		if err := <-stopped; err != nil {
			s.t.Error(err)
		}
	}
}

// A client is one browser without JavaScript. It follows no redirects by itself.
type client struct {
	*site
	http *http.Client
	// header goes with every request.
	header http.Header
}

func (s *site) client() *client {
	jar, _ := cookiejar.New(nil)
	c := &client{site: s, header: http.Header{}, http: &http.Client{
		Jar: jar, Timeout: patience, Transport: &http.Transport{},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	s.t.Cleanup(c.http.CloseIdleConnections)
	return c
}

// htmx returns the same visitor, asking as htmx does.
func (c *client) htmx() *client {
	return &client{c.site, c.http, http.Header{"Hx-Request": {"true"}}}
}

func (c *client) request(method, path, body string) *http.Request {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, strings.NewReader(body))
	if err != nil {
		c.t.Fatal(err)
	}
	request.Header = c.header.Clone()
	request.Host = cmp.Or(c.header.Get("Host"), request.Host)
	if method == http.MethodPost && request.Header.Get("Content-Type") == "" {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	return request
}

func (c *client) send(request *http.Request) page {
	c.t.Helper()
	response, err := c.http.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		c.t.Fatal(err)
	}
	return page{c.t, response.StatusCode, response.Header, string(body)}
}

func (c *client) get(path string) page {
	c.t.Helper()
	return c.send(c.request(http.MethodGet, path, ""))
}

// post sends a form given as names and values in turn.
func (c *client) post(path string, fields ...string) page {
	c.t.Helper()
	form := url.Values{}
	for pair := range slices.Chunk(fields, 2) {
		form.Add(pair[0], pair[1])
	}
	return c.send(c.request(http.MethodPost, path, form.Encode()))
}

// create starts a game and returns its path.
func (c *client) create(fields ...string) string {
	c.t.Helper()
	return c.post("/games", fields...).want(http.StatusSeeOther).header.Get("Location")
}

// act posts an action on a game with its current version.
func (c *client) act(game, action string, fields ...string) page {
	c.t.Helper()
	return c.post(game+"/"+action, append(fields, "version", c.get(game).version())...)
}

// play makes moves that must succeed.
func (c *client) play(game string, moves ...string) {
	c.t.Helper()
	for _, move := range moves {
		c.act(game, "move", "move", move).want(http.StatusSeeOther)
	}
}

// moves returns the moves in a game's record.
func (c *client) moves(game string) (moves []string) {
	c.t.Helper()
	lines := strings.Split(strings.TrimSuffix(c.get(game+"/record").want(http.StatusOK).body, "\n"), "\n")
	for word := range strings.FieldsSeq(lines[len(lines)-1]) {
		if !strings.HasSuffix(word, ".") && !slices.Contains([]string{"1-0", "0-1", "½-½"}, word) {
			moves = append(moves, word)
		}
	}
	return moves
}

// watch opens a game's event stream. The function that it returns reads events
// until one's text contains a phrase.
func (c *client) watch(game string) (until func(phrase string) page, stop func()) {
	c.t.Helper()
	response, err := c.http.Do(c.request(http.MethodGet, game+"/events", ""))
	if err != nil {
		c.t.Fatal(err)
	}
	stop = func() { _ = response.Body.Close() }
	c.t.Cleanup(stop)
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, 1<<20)
	return func(phrase string) page {
		c.t.Helper()
		for lines.Scan() {
			data, _ := strings.CutPrefix(lines.Text(), "data: ")
			if event := (page{t: c.t, body: data}); strings.Contains(event.text("", ""), phrase) {
				return event
			}
		}
		c.t.Fatalf("the stream ended before %q: %v", phrase, lines.Err())
		return page{}
	}, stop
}

// A page is a response.
type page struct {
	t      testing.TB
	code   int
	header http.Header
	body   string
}

// want fails unless the page has a status code, and each phrase in its text.
func (p page) want(code int, phrases ...string) page {
	p.t.Helper()
	if p.code != code {
		p.t.Fatalf("status %d, want %d: %s", p.code, code, p.status())
	}
	for _, phrase := range phrases {
		if text := p.text("", ""); !strings.Contains(text, phrase) {
			p.t.Fatalf("no %q in: %s", phrase, text)
		}
	}
	return p
}

// find returns the elements whose attribute has a value, or with an empty
// name, the whole document.
func (p page) find(name, value string) (found []*html.Node) {
	root, err := html.Parse(strings.NewReader(p.body))
	if err != nil {
		p.t.Fatal(err)
	}
	if name == "" {
		return []*html.Node{root}
	}
	for node := range root.Descendants() {
		if attribute(node, name) == value {
			found = append(found, node)
		}
	}
	return found
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// attribute returns an attribute of the first element that find finds.
func (p page) attribute(name, value, wanted string) string {
	p.t.Helper()
	found := p.find(name, value)
	if len(found) == 0 {
		p.t.Fatalf("no element has %s=%q: %s", name, value, p.text("", ""))
	}
	return attribute(found[0], wanted)
}

// text returns the words within the elements that find finds.
func (p page) text(name, value string) string {
	var text strings.Builder
	for _, element := range p.find(name, value) {
		for node := range element.Descendants() {
			if node.Type == html.TextNode {
				text.WriteString(node.Data)
			}
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

func (p page) status() string { return p.text("role", "status") }

func (p page) version() string {
	p.t.Helper()
	return p.attribute("name", "version", "value")
}

// playable returns the moves of the squares that can be played.
func (p page) playable() (moves []string) {
	for _, node := range p.find("name", "move") {
		if node.Data == "button" && attribute(node, "aria-disabled") != "true" {
			moves = append(moves, attribute(node, "value"))
		}
	}
	return moves
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
