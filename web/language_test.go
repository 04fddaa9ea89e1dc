package web_test

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/text/language"

	"example.com/uttt/engine/variant"
	"example.com/uttt/templates/words"
)

var (
	tomlString = regexp.MustCompile(`= (?:"(?:\\.|[^"\\])*"|'[^']*')`)
	// A letter of a message is one that is in no placeholder, tag or escape.
	messagePart = regexp.MustCompile(`\{\w+\}|</?\w+>|\\u\w{4}|\\.|[A-Za-z]`)
)

// pseudoLanguage is the catalogue with every letter in a circle, so that any
// plain word on a page did not come from it.
func pseudoLanguage(t *testing.T) *words.Language {
	t.Helper()
	english, err := os.ReadFile("../templates/words/en.toml")
	if err != nil {
		t.Fatal(err)
	}
	l, err := words.Parse(language.MustParse("en-XA"), tomlString.ReplaceAllStringFunc(string(english), func(text string) string {
		return messagePart.ReplaceAllStringFunc(text, func(part string) string {
			if len(part) > 1 {
				return part
			}
			return string('ⓐ' + rune(strings.ToLower(part)[0]-'a'))
		})
	}))
	if err != nil {
		t.Fatal(err)
	}
	return l
}

var (
	// notWords are addresses, what the player typed, positions, and the values of form fields.
	notWords = regexp.MustCompile(`https?://\S+|"[^"]*"|[xo.]{3,}|\b(variant|result|level) |[a-z0-9-]+(, [a-z0-9-]+){2,}`)
	anyWord  = regexp.MustCompile(`[A-Za-z]{2,}`)
	// prose is for attributes that may also hold a list of names.
	prose = regexp.MustCompile(`\b[A-Z][a-z]+ [a-z]|[a-z] [a-z]{2,}[.:,]( |$)|‹missing`)
	// jsonName is a name in the script's table of sentences.
	jsonName = regexp.MustCompile(`"[\w.-]+":|\\u\w{4}|\{\w+\}|"`)
)

var spokenAttributes = []string{
	"aria-label", "aria-description", "aria-valuetext", "title", "alt", "placeholder", "label", "data-why", "data-locked", "data-chosen",
}

// escapes returns the texts in some markup that are not from the pseudo-language.
func escapes(p page) (found []string) {
	check := func(text string, pattern *regexp.Regexp) {
		if pattern.MatchString(notWords.ReplaceAllString(text, "")) {
			found = append(found, text)
		}
	}
	for node := range p.find("", "")[0].Descendants() {
		switch {
		case node.Type != html.TextNode || node.Parent.Data == "noscript": // whose markup is read as text
		case node.Parent.Data == "script":
			check(jsonName.ReplaceAllString(node.Data, ""), anyWord)
		case node.Parent.Data != "textarea" && node.Parent.Data != "code" && attribute(node.Parent, "translate") != "no": // notation and codes
			check(node.Data, anyWord)
		}
		described := slices.Contains([]string{"description", "og:description", "og:title", "og:image:alt"}, attribute(node, "name")+attribute(node, "property"))
		for _, a := range node.Attr {
			if slices.Contains(spokenAttributes, a.Key) || a.Key == "content" && described {
				check(a.Val, anyWord)
			} else {
				check(a.Val, prose)
			}
		}
	}
	return found
}

func TestWhatEscapesTheCatalogueIsFound(t *testing.T) {
	for _, markup := range []string{
		`<p>ⓞⓚ to`, `<title>Home</title>`, `<a aria-label="back">`, `<input placeholder="Name">`, `<p data-new="Try it again">`,
		`<meta property="og:title" content="Play">`, `<p data-new="‹missing name›">`, `<script type="application/json">{"copied":"Copied."}</script>`,
	} {
		equal(t, "escapes in "+markup, len(escapes(page{t: t, body: markup})), 1)
	}
}

// A proofreader checks pages, and one of each kind that they link to.
type proofreader struct {
	t        *testing.T
	reported map[string]bool
	followed map[string]bool
}

var particular = regexp.MustCompile(`/(g|r|rooms|seeks|s)/[^/?]+|/puzzles/\w{8}|=[^&]*|#.*`)

func (r proofreader) read(c *client, what string, p page) {
	r.t.Helper()
	for _, text := range escapes(p) {
		if !r.reported[text] {
			r.t.Errorf("%s: %q is not from the catalogue", what, text)
		}
		r.reported[text] = true
	}
	for node := range p.find("", "")[0].Descendants() {
		link := attribute(node, "href")
		if kind := particular.ReplaceAllString(link, ""); node.Data == "a" && strings.HasPrefix(link, "/") && !r.followed[kind] && link != "/api/v1/docs" {
			r.followed[kind] = true
			r.visit(c, link)
		}
	}
}

func (r proofreader) visit(c *client, path string) {
	r.t.Helper()
	if p := c.get(path); strings.HasPrefix(p.header.Get("Content-Type"), "text/html") && p.code != http.StatusSeeOther {
		r.read(c, path, p)
	}
}

func TestEveryWordIsFromTheCatalogue(t *testing.T) {
	s := newSite(t, unlimited)
	s.stop()
	s.language = pseudoLanguage(t)
	s.start()
	r, c := proofreader{t, map[string]bool{}, map[string]bool{}}, s.client()
	equal(t, "language", c.get("/").attribute("lang", "en-XA", "lang"), "en-XA")
	for _, path := range []string{"/", "/games", "/people"} {
		r.visit(c, path)
	}
	for _, path := range everyPage(t, c) {
		r.visit(c, path)
	}
	member := s.client()
	for _, path := range everyMemberPage(t, member) {
		r.visit(member, path)
	}
	r.readGamesAtOneDevice(s.client())
	r.readGamesByLink(s)
	r.readRefusals(c)
}

func (r proofreader) readGamesAtOneDevice(c *client) {
	for _, v := range variant.All() {
		game := c.create("variant", v.ID, "level", "3")
		r.visit(c, game)
		r.read(c, "a move", c.htmx().act(game, "move", "move", v.Start.FormatMove(v.Start.Moves()[0])))
		r.read(c, "a resignation", c.htmx().act(game, "resign"))
		game = c.create("variant", v.ID, "opponent", "friend", "moves", v.Start.FormatMove(v.Start.Moves()[0]))
		r.visit(c, game+"?hint=0")
		r.read(c, "a change of menus", c.htmx().post(game+"/setup", "opponent", "computer"))
		r.read(c, "an undo", c.htmx().act(game, "undo"))
	}
	for _, ended := range [][2]string{
		{"classic", "1 4 2 5 3"}, {"classic", "5 1 9 3 2 8 4 6 7"}, {"misere", "1 4 2 5 3"}, {"wild", "1x 2x 3x"}, {"grid4", "a1 b1 a2 b2 a3 b3 a4"},
		{"gomoku", "a1 b1 a2 b2 a3 b3 a4 b4 a5"}, {"morris", "1 5 9 2 8 7 1-4 2-6 4-1 6-2 1-4 2-6 4-1 6-2"}, {"morris", "1 5 9 2 8 7"},
		{"ultimate", "5-9 9-1 1-1 1-9 9-7 7-5 5-2 2-4 4-1 1-5 5-8 8-9 9-5 5-1 1-2 2-9 9-2 2-1 1-7 7-8 8-7 7-1 1-3 3-6 6-3 3-8 8-5 5-5 5-7 7-9 9-8"},
	} {
		for _, seats := range [][2]string{{"opponent", "friend"}, {"side", "x"}, {"side", "o"}} {
			game := c.create("variant", ended[0], "moves", ended[1], seats[0], seats[1])
			r.visit(c, game+"?from=1")
			r.visit(c.client(), game)
		}
	}
	r.visit(c, "/games")
}

func (r proofreader) readGamesByLink(s *site) {
	x, o, watcher := s.client(), s.client(), s.client()
	var game string
	// step reads the game as each of them sees it, and as it is sent to an open page.
	step := func(done page) {
		done.want(http.StatusSeeOther)
		for _, c := range []*client{x, o, watcher} {
			r.visit(c, game)
			until, stop := c.watch(game)
			r.read(c, "an event", until("ⓔ"))
			stop()
		}
	}
	for _, ending := range [][]string{{"undo", "accept"}, {"undo", "decline"}, {"draw", "accept"}, {"resign", "rematch"}} {
		created := x.post("/games", "variant", "classic", "opponent", "link", "move", "5")
		game = created.location()
		step(created)
		step(o.post(game + "/join"))
		step(x.act(game, ending[0]))
		step(o.act(game, ending[1], "offer", ending[0]))
		r.visit(x, "/people")
	}
}

func (r proofreader) readRefusals(c *client) {
	game := c.create("opponent", "friend", "moves", "5-5")
	for what, p := range map[string]page{
		"an illegal move": c.act(game, "move", "move", "1-1"), "a stale move": c.post(game+"/move", "move", "5-1", "version", "99"),
		"not a move": c.act(game, "move", "move", "what", "typed", "1"), "a stranger's move": c.client().act(game, "move", "move", "5-1"),
		"a bad level": c.post("/games", "level", "best"), "a long name": c.post("/games", "name", longName+longName),
		"a bad position": c.get("/analysis?position=x"), "a bad line": c.get("/analysis?moves=5-5+1-1"), "no game": c.get("/g/none"),
		"a bad import": c.post("/import", "text", "E5 F6 A1"), "a large import": c.post("/import", "text", strings.Repeat("5", 70<<10)),
		"a bad draft": c.get("/analysis/setup?squares=x"), "a bad ply": c.get(game + "/review?ply=9"),
	} {
		equal(r.t, what+" is refused", p.code >= http.StatusBadRequest, true)
		r.read(c, what, p)
	}
}

var (
	jsComment = regexp.MustCompile(`(?s:/\*.*?\*/)|(?m:(^|\s)//.*)`)
	jsProse   = regexp.MustCompile("[\"'`][A-Z][a-z]+( [a-z]|[.!…][\"'`]).*")
	cssProse  = regexp.MustCompile(`content: *"[^"]*[A-Za-z]{2}[^"]*"`)
)

func TestScriptsAndStylesHaveNoWordsOfTheirOwn(t *testing.T) {
	for pattern, sentence := range map[string]*regexp.Regexp{"../static/js/*.js": jsProse, "../static/css/*.css": cssProse} {
		files, _ := filepath.Glob(pattern)
		equal(t, "files are found", len(files) > 0, true)
		for _, file := range files {
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			for _, text := range sentence.FindAll(jsComment.ReplaceAll(source, nil), -1) {
				t.Errorf("%s says %s", file, text)
			}
		}
	}
}
