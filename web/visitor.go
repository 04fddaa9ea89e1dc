package web

import (
	"crypto/rand"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/gorilla/securecookie"
	"github.com/gorilla/sessions"

	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

const (
	cookieName = "uttt"
	// cookieSeconds is the longest that browsers allow. Each new game starts it again.
	cookieSeconds = 400 * 24 * 60 * 60
)

func newCookieStore(key []byte) *sessions.CookieStore {
	cookies := sessions.NewCookieStore(key)
	cookies.Options = &sessions.Options{Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode}
	cookies.MaxAge(cookieSeconds)
	cookies.Codecs[0].(*securecookie.SecureCookie).SetSerializer(cookieFields{})
	return cookies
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

// A visitor is what the cookie holds. Nothing is sent to the browser until
// [server.remember].
type visitor struct {
	player   string
	name     string
	current  string // a game's ID
	settings play.Settings
	lessons  []string // the slugs of those solved
	session  *sessions.Session
}

// visitor returns a newcomer if the cookie is missing, junk or expired.
func (s *server) visitor(r *http.Request) *visitor {
	session, _ := s.cookies.New(r, cookieName) // usable even with an error
	get := func(key string) string {
		value, _ := session.Values[key].(string)
		return value
	}
	v := &visitor{player: get("player"), name: get("name"), current: get("current"), lessons: strings.Fields(get("lessons")), session: session}
	if v.player == "" {
		v.player = rand.Text()
	}
	var err error
	if v.settings, err = play.DefaultSettings().With(get); err != nil {
		v.settings = play.DefaultSettings()
	}
	return v
}

// sitAt makes a game the current one, and reports whether it was not. The menus
// follow it, so that they differ from the board only by the visitor's choice.
func (v *visitor) sitAt(g store.Game) bool {
	if v.current == g.ID {
		return false
	}
	v.current, v.settings = g.ID, v.settings.Following(&g.Game, v.player)
	return true
}

func (s *server) remember(w http.ResponseWriter, r *http.Request, v *visitor) error {
	values := v.session.Values
	values["player"], values["name"], values["current"] = v.player, v.name, v.current
	values["lessons"] = strings.Join(v.lessons, " ")
	for name, value := range v.settings.Values() {
		values[name] = value[0]
	}
	// Browsers drop a Secure cookie on a plain-HTTP home network.
	v.session.Options.Secure = overHTTPS(r)
	return s.cookies.Save(r, w, v.session)
}

// overHTTPS believes any proxy: a client that lies only loses its own cookie.
func overHTTPS(r *http.Request) bool {
	return r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" || strings.HasPrefix(r.Header.Get("Origin"), "https://")
}

// origin returns the start of links that are meant for other devices, and
// whether they would work only on this machine.
func (s *server) origin(r *http.Request) (origin string, local bool) {
	origin, configured := originOf(s.config.PublicURL)
	if !configured {
		origin = "http://" + r.Host
		if overHTTPS(r) {
			origin = "https://" + r.Host
		}
	}
	u, err := url.Parse(origin)
	if err != nil {
		return origin, false
	}
	host := strings.ToLower(u.Hostname())
	ip := net.ParseIP(host)
	return origin, strings.HasSuffix("."+host, ".localhost") || ip.IsLoopback() || ip.IsUnspecified()
}
