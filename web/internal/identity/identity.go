// Package identity turns a request's cookie into a visitor, once.
package identity

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/gorilla/securecookie"
	"github.com/gorilla/sessions"

	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/account"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

const (
	// sharedName is the name that the first release gave every server's cookie.
	sharedName = "uttt"
	// cookieSeconds is the longest that browsers allow. A visit starts it again.
	cookieSeconds = int(account.DeviceLife / time.Second)
)

// Cookies reads and writes the signed cookie.
type Cookies struct {
	store *sessions.CookieStore
	key   []byte
	// name follows from the key. Cookies ignore the port, so two servers on one host
	// would otherwise overwrite each other's.
	name     string
	accounts *account.Service
}

// NewCookies returns cookies that are signed with a key.
func NewCookies(key []byte, accounts *account.Service) *Cookies {
	jar := sessions.NewCookieStore(key)
	jar.Options = &sessions.Options{Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode}
	jar.MaxAge(cookieSeconds)
	jar.Codecs[0].(*securecookie.SecureCookie).SetSerializer(cookieFields{})
	return &Cookies{jar, key, fmt.Sprintf("%s-%.4x", sharedName, sha256.Sum256(key)), accounts}
}

// cookieFields writes a session's strings as a query. The default, gob, took a
// tenth of a move's CPU.
type cookieFields struct{}

func (cookieFields) Serialize(session any) ([]byte, error) {
	fields := url.Values{}
	for name, value := range session.(map[any]any) {
		fields.Set(name.(string), value.(string))
	}
	return []byte(fields.Encode()), nil
}

func (cookieFields) Deserialize(signed []byte, session any) error {
	fields, err := url.ParseQuery(string(signed))
	for name := range fields {
		(*session.(*map[any]any))[name] = fields.Get(name)
	}
	return err
}

type contextKey struct{}

// Identify is middleware that finds the visitor for [Of]: a newcomer if the cookie
// is missing, junk or expired. It makes no query, so nobody has an account before [Verify].
func (c *Cookies) Identify(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), contextKey{}, c.read(r))))
	})
}

// Of returns the visitor of a request that has passed [Cookies.Identify].
func Of(r *http.Request) *Visitor { return r.Context().Value(contextKey{}).(*Visitor) }

// Find is [Of] for a request that may not have.
func Find(r *http.Request) (v *Visitor, found bool) {
	v, found = r.Context().Value(contextKey{}).(*Visitor)
	return v, found
}

func (c *Cookies) read(r *http.Request) *Visitor {
	session, _ := c.store.New(r, c.name) // usable even with an error
	if session.IsNew {
		shared, _ := c.store.New(r, sharedName)
		session.Values = shared.Values
	}
	get := func(key string) string {
		value, _ := session.Values[key].(string)
		return value
	}
	v := &Visitor{
		Player: get("player"), Name: get("name"), Current: get("current"), Lessons: strings.Fields(get("lessons")), Social: get("social") != "",
		token: get("device"), known: strings.Fields(get("known")), session: session, accounts: c.accounts,
	}
	if v.Player == "" || store.IsAccount(v.Player) {
		v.Player, v.newcomer = rand.Text(), v.token == ""
	}
	var err error
	if v.Settings, err = play.FirstSettings().With(get); err != nil {
		v.Settings = play.FirstSettings()
	}
	return v
}

// shortestKey is the length of [rand.Text]. A shorter key might be someone else's too.
const shortestKey = 26

// Recognise gives a newcomer the ID that follows from the key of their form. Their
// cookie comes with the answer, so if that is lost, nothing else tells who repeats it.
func (c *Cookies) Recognise(r *http.Request, formKey string) {
	if v := Of(r); v.newcomer && len(formKey) >= shortestKey {
		mac := hmac.New(sha256.New, c.key)
		mac.Write([]byte("player " + formKey))
		v.Player = base32.StdEncoding.EncodeToString(mac.Sum(nil))[:shortestKey]
	}
}

// Remember sends the request's visitor to the browser, unless it has them as they are,
// and stores any lesson that they have just solved.
func Remember(w http.ResponseWriter, r *http.Request) error {
	v := Of(r)
	values := maps.Clone(v.session.Values)
	values["player"], values["name"], values["lessons"] = v.Player, v.Name, strings.Join(v.Lessons, " ")
	if v.token != "" { // whatever reads only these fields, as the first release does, sees a newcomer
		values["player"], values["name"], values["lessons"] = "", "", ""
	}
	values["current"] = v.Current
	for name, value := range v.Settings.Values() {
		values[name] = value[0]
	}
	social := ""
	if v.Social || v.Settings.Opponent == game.Link {
		social = "1"
	}
	for name, value := range map[string]string{"device": v.token, "known": strings.Join(v.known, " "), "social": social} {
		if values[name] = value; value == "" {
			delete(values, name)
		}
	}
	if err := v.send(w, r, values); err != nil || !v.solved || v.newcomer {
		return err
	}
	v.solved = false
	return v.accounts.AddLessons(r.Context(), v.Player, v.Lessons)
}

// send dates the values, and sends them unless the browser has just those.
func (v *Visitor) send(w http.ResponseWriter, r *http.Request, values map[any]any) error {
	values["day"] = today()
	if maps.Equal(values, v.session.Values) {
		return nil
	}
	v.session.Values = values
	// Browsers drop a Secure cookie on a plain-HTTP home network.
	v.session.Options.Secure = OverHTTPS(r)
	// The shared name serves scripts and older nodes, unless another server has it.
	shared, taken := v.session.Store().New(r, sharedName)
	if taken == nil {
		shared.Values, shared.Options = values, v.session.Options
		if err := shared.Save(r, w); err != nil {
			return err
		}
	}
	return v.session.Save(r, w)
}

func today() string { return time.Now().UTC().Format(time.DateOnly) }

// Renew sends a known visitor's cookie again, once a day, so that it does not expire
// while they keep coming. The response must be one that no cache keeps.
func Renew(w http.ResponseWriter, r *http.Request) error {
	v, identified := Find(r)
	if !identified || v.newcomer || v.session.Values["day"] == today() {
		return nil
	}
	return v.send(w, r, maps.Clone(v.session.Values))
}

// OverHTTPS believes any proxy: a client that lies only loses its own cookie.
func OverHTTPS(r *http.Request) bool {
	return r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" || strings.HasPrefix(r.Header.Get("Origin"), "https://")
}
