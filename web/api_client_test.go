package web_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	pathpkg "path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// A program is a client of the API. It checks every answer against the OpenAPI document.
type program struct {
	*client
	token string
}

// token makes a token for a visitor who is signed in.
func (c *client) token(fields ...string) string {
	c.t.Helper()
	return c.get(c.post("/account/tokens", append(fields, "name", "test")...).want(http.StatusSeeOther).location()).text("id", "token")
}

// program has no cookies, and may have no token.
func (s *site) program(token string) *program {
	p := &program{s.client(), token}
	if token != "" {
		p.header.Set("Authorization", "Bearer "+token)
	}
	return p
}

// player signs up, and returns a program that plays for the account.
func (s *site) player(username string) *program {
	return s.program(s.client().signUp(username).token())
}

// A value is a part of a JSON answer.
type value struct{ any }

// at follows names and indexes, with full stops between them.
func (v value) at(path string) value {
	for step := range strings.SplitSeq(path, ".") {
		if index, err := strconv.Atoi(step); err == nil && index < len(v.list()) {
			v = v.list()[index]
		} else {
			object, _ := v.any.(map[string]any)
			v = value{object[step]}
		}
	}
	return v
}

func (v value) list() (items []value) {
	list, _ := v.any.([]any)
	for _, item := range list {
		items = append(items, value{item})
	}
	return items
}

// of returns the values at some paths, with spaces between them.
func (v value) of(paths ...string) string {
	var texts []string
	for _, path := range paths {
		texts = append(texts, fmt.Sprint(v.at(path).any))
	}
	return strings.Join(texts, " ")
}

// An openAPI is the document, which is the same for every site.
type openAPI struct {
	sync.Mutex
	paths    map[string]any
	compiler *jsonschema.Compiler
}

var document openAPI

func (p *program) decode(data string) any {
	p.t.Helper()
	decoded, err := jsonschema.UnmarshalJSON(strings.NewReader(data))
	if err != nil {
		p.t.Fatalf("%v in %q", err, data)
	}
	return decoded
}

// schema returns what the document says of an answer.
func (p *program) schema(method, path string, response *http.Response) *jsonschema.Schema {
	p.t.Helper()
	document.Lock()
	defer document.Unlock()
	if document.compiler == nil {
		whole := p.decode(p.get("/api/v1/openapi.json").want(http.StatusOK).body)
		document.paths, document.compiler = value{whole}.at("paths").any.(map[string]any), jsonschema.NewCompiler()
		document.compiler.AssertFormat()
		if err := document.compiler.AddResource("urn:uttt", whole); err != nil {
			p.t.Fatal(err)
		}
	}
	status := strconv.Itoa(response.StatusCode)
	if response.StatusCode >= http.StatusBadRequest {
		status = "default"
	}
	path, _, _ = strings.Cut(path, "?")
	for _, route := range slices.Sorted(maps.Keys(document.paths)) { // a name sorts before a {parameter}
		if matched, _ := pathpkg.Match(regexp.MustCompile(`\{\w+\}`).ReplaceAllString(route, "*"), "/api/v1"+path); matched {
			steps := []string{"paths", route, strings.ToLower(method), "responses", status, "content", response.Header.Get("Content-Type"), "schema"}
			for i, step := range steps {
				steps[i] = url.PathEscape(strings.ReplaceAll(step, "/", "~1"))
			}
			schema, err := document.compiler.Compile("urn:uttt#/" + strings.Join(steps, "/"))
			if err != nil {
				p.t.Fatalf("the document has no such answer to %s %s: %v", method, path, err)
			}
			return schema
		}
	}
	p.t.Fatalf("the document has no %s", path)
	return nil
}

// open sends a request such as "GET /me", with a body given as names and values in turn. next
// reads one JSON value of the answer, or returns the zero value at its end.
func (p *program) open(status int, route string, fields ...any) (next func() value, header http.Header) {
	p.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	object, body := map[string]any{}, []byte(nil)
	for pair := range slices.Chunk(fields, 2) {
		object[pair[0].(string)] = pair[1]
		body, _ = json.Marshal(object)
	}
	response, err := p.http.Do(p.request(method, "/api/v1"+path, string(body)))
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { _ = response.Body.Close() })
	schema, lines := p.schema(method, path, response), bufio.NewReader(response.Body)
	return func() value {
		p.t.Helper()
		line, err := lines.ReadString('\n')
		if response.StatusCode != status || err != nil && !errors.Is(err, io.EOF) {
			p.t.Fatalf("%s answered %d, not %d: %s %v", route, response.StatusCode, status, line, err)
		} else if line == "" {
			return value{}
		}
		answer := p.decode(line)
		if err := schema.Validate(answer); err != nil {
			p.t.Errorf("%s answered %s: %v", route, line, err)
		}
		return value{answer}
	}, response.Header
}

func (p *program) ask(status int, route string, fields ...any) value {
	p.t.Helper()
	next, _ := p.open(status, route, fields...)
	return next()
}

func (p *program) ok(route string, fields ...any) value {
	p.t.Helper()
	return p.ask(http.StatusOK, route, fields...)
}

func (p *program) refused(status int, code, route string, fields ...any) {
	p.t.Helper()
	equal(p.t, route, p.ask(status, route, fields...).of("code"), code)
}

// keyed returns the same program, sending one Idempotency-Key.
func (p *program) keyed(key string) *program {
	again := p.program(p.token)
	again.header.Set("Idempotency-Key", key)
	return again
}

// on acts on a game at the version in hand.
func (p *program) on(game value, action string, fields ...any) value {
	p.t.Helper()
	return p.ok("POST /games/"+game.of("id")+"/"+action, append(fields, "version", game.at("version").any)...)
}

// follow opens a stream. until reads it up to an event with some values at some paths.
func (p *program) follow(path string) (until func(want string, paths ...string) value) {
	p.t.Helper()
	next, _ := p.open(http.StatusOK, "GET "+path)
	return func(want string, paths ...string) value {
		p.t.Helper()
		for {
			if event := next(); event.of(paths...) == want {
				return event
			} else if event.any == nil {
				p.t.Fatalf("the stream ended before %v was %s", paths, want)
			}
		}
	}
}

// ended is what until waits for to see a stream end.
const ended = "<nil>"

// must returns a function that fails a test if there was an error, and otherwise gives the result.
func must[T any](result T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
}
