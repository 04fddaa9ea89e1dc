package web_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/uttt/web"
	"example.com/uttt/web/internal/pgtest"
	"example.com/uttt/web/internal/store"
)

const goodPassword = "correct horse"

// signUp makes the client the owner of a new account.
func (c *client) signUp(username string) *client {
	c.t.Helper()
	c.post("/signup", "username", username, "password", goodPassword).want(http.StatusSeeOther)
	return c
}

func (c *client) signIn(username string) *client {
	c.t.Helper()
	c.post("/signin", "username", username, "password", goodPassword).want(http.StatusSeeOther)
	return c
}

// username returns the account that the client's cookie opens, if any.
func (c *client) username() string {
	c.t.Helper()
	if p := c.get("/account"); p.code == http.StatusOK {
		return p.text("id", "owner")
	}
	return ""
}

// copied returns another browser that has the cookies that c has now.
func (c *client) copied() *client {
	other, address := c.client(), c.request(http.MethodGet, "/", "").URL
	other.http.Jar.SetCookies(address, c.http.Jar.Cookies(address))
	return other
}

func (c *client) recoveryCodes() []string {
	c.t.Helper()
	codes := strings.ReplaceAll(c.get("/account/codes").want(http.StatusOK).text("id", "codes"), " ", "")
	var list []string
	for code := range slices.Chunk([]byte(codes), len("abcd-abcd-abcd-abcd")) {
		list = append(list, string(code))
	}
	return list
}

// exported returns the rows of an account's export, by table.
func (c *client) exported() (tables map[string][]map[string]any) {
	c.t.Helper()
	equal(c.t, "the export as JSON", json.Unmarshal([]byte(c.get("/account/export").want(http.StatusOK).body), &tables), nil)
	return tables
}

// onOneNodeAndTwo runs tests on one SQLite server, which is both a and b, and then on two
// PostgreSQL nodes. They share the servers, so each needs usernames of its own.
func onOneNodeAndTwo(t *testing.T, tests map[string]func(t *testing.T, a, b *site)) {
	run := func(t *testing.T, a, b *site) {
		for name, test := range tests {
			t.Run(name, func(t *testing.T) {
				test(t, &site{t: t, config: a.config, url: a.url}, &site{t: t, config: b.config, url: b.url})
			})
		}
	}
	t.Run("SQLite", func(t *testing.T) {
		s := newSite(t)
		run(t, s, s)
	})
	t.Run("PostgreSQL", func(t *testing.T) {
		url := pgtest.Database(t)
		run(t, newSite(t, onPostgres(url)), newSite(t, onPostgres(url)))
	})
}

func TestWaysIntoAnAccount(t *testing.T) {
	onOneNodeAndTwo(t, map[string]func(*testing.T, *site, *site){
		"old cookies": oldCookiesOpenNothing, "devices": devicesAreSignedOut, "password": aNewPasswordEndsEverySession,
		"recovery": aRecoveryCodeWorksOnce, "guessing": guessingIsThrottledButNotTheOwner, "rivals": oneOfTwoRivalsGetsAName,
		"admin": theHostAdministersBesideTheServer, "odd text": oddTextIsRefused,
	})
}

func oldCookiesOpenNothing(t *testing.T, a, b *site) {
	c, key := a.client(), strings.Repeat("K", 26)
	game := c.create("opponent", "friend", "key", key)
	asGuest := c.copied()
	signedUp := c.signUp("Ann").copied()
	equal(t, "at the other node", c.at(b).username(), "Ann")
	c.post("/signout").want(http.StatusSeeOther)
	signedOut := c.copied()
	c.signIn("ANN").at(b).play(game, "5-5")
	for what, old := range map[string]*client{"a guest's": asGuest, "a session's": signedUp, "a later guest's": signedOut} {
		equal(t, what+" cookie opens", old.at(b).username(), "")
		old.at(b).act(game, "move", "move", "5-1").want(http.StatusForbidden)
	}
	// A form's key makes a newcomer the same guest again, who no longer has the game.
	b.client().act(game, "move", "move", "5-1", "key", key).want(http.StatusForbidden)
}

func devicesAreSignedOut(t *testing.T, a, b *site) {
	laptop, phone := a.client().signUp("Bea"), b.client()
	phone.header.Set("User-Agent", "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Mobile/15E148 Safari/604.1")
	game := phone.signIn("Bea").create("opponent", "friend")
	socket := phone.screen(game)
	device := laptop.get("/account").want(http.StatusOK, "Safari on an iPhone").attribute("name", "device", "value")
	a.client().signUp("Mallory").post("/account/devices/signout", "device", device).want(http.StatusSeeOther)
	equal(t, "after a stranger's try", socket.move("5-5"), "played")

	laptop.post("/account/devices/signout", "device", device).want(http.StatusSeeOther)
	_ = socket.conn.WriteMessage(1, []byte("move=5-1&version=1")) // it may have closed already
	equal(t, "deadline", socket.conn.SetReadDeadline(time.Now().Add(patience)), nil)
	for err := error(nil); err == nil; {
		_, _, err = socket.conn.ReadMessage()
	}
	equal(t, "moves", strings.Join(laptop.moves(game), " "), "5-5")
	equal(t, "the phone", phone.username(), "")

	phone.signIn("Bea")
	laptop.post("/account/devices/signout").want(http.StatusSeeOther)
	equal(t, "the two", phone.username()+","+laptop.username(), ",Bea")
}

func aNewPasswordEndsEverySession(t *testing.T, a, b *site) {
	c := a.client().signUp("Cy")
	other, copied := b.client().signIn("Cy"), c.copied()
	c.post("/account/password", "current", "wrong", "password", "another horse").want(http.StatusUnprocessableEntity, "not your password")
	c.post("/account/password", "current", goodPassword, "password", "short").want(http.StatusUnprocessableEntity, "at least 8")
	c.post("/account/password", "current", goodPassword, "password", "another horse").want(http.StatusSeeOther)
	equal(t, "the three", c.username()+","+other.username()+","+copied.username(), "Cy,,")
	other.post("/signin", "username", "Cy", "password", goodPassword).want(http.StatusUnprocessableEntity, "is wrong")
	other.post("/signin", "username", "Cy", "password", "another horse").want(http.StatusSeeOther)
}

func aRecoveryCodeWorksOnce(t *testing.T, a, b *site) {
	c := a.client().signUp("Di")
	old := c.recoveryCodes()
	equal(t, "codes", len(old), 8)
	equal(t, "the codes at another node", c.at(b).recoveryCodes()[7], old[7])
	c.post("/account/codes").want(http.StatusSeeOther)
	code := c.recoveryCodes()[0]
	c.post("/account/codes/saved").want(http.StatusSeeOther)
	c.get("/account/codes").want(http.StatusSeeOther)

	lost := b.client()
	use := func(code, password string) page {
		return lost.post("/recover", "username", "di", "code", code, "password", password)
	}
	use(old[0], "another horse").want(http.StatusUnprocessableEntity, "no such recovery code")
	use(code, "short").want(http.StatusUnprocessableEntity, "at least 8")
	use(" "+strings.ToUpper(strings.ReplaceAll(code, "-", " "))+"\r\n", "another horse").want(http.StatusSeeOther)
	lost.get("/account").want(http.StatusOK, "7 are left")
	use(code, "a third horse").want(http.StatusUnprocessableEntity, "no such recovery code")
	equal(t, "the old device", c.username(), "")
}

func guessingIsThrottledButNotTheOwner(_ *testing.T, a, b *site) {
	owner, stranger := a.client().signUp("Ed"), a.client()
	owner.post("/signout").want(http.StatusSeeOther)
	for i := range 10 {
		stranger.at([]*site{a, b}[i%2]).post("/signin", "username", "ED", "password", "a guess").want(http.StatusUnprocessableEntity)
	}
	stranger.post("/signin", "username", "Ed", "password", goodPassword).want(http.StatusTooManyRequests, "Too many wrong passwords")
	owner.at(b).signIn("Ed")
}

// together posts the same form from several browsers at once, and counts those that succeed.
func together(clients []*client, path string, fields func(i int) []string) (succeeded int) {
	codes := make([]int, len(clients))
	var posting sync.WaitGroup
	for i, c := range clients {
		posting.Go(func() { codes[i] = c.post(path, fields(i)...).code })
	}
	posting.Wait()
	for _, code := range codes {
		equal(clients[0].t, "a fault of the server", code >= 500, false)
		if code == http.StatusSeeOther {
			succeeded++
		}
	}
	return succeeded
}

func oneOfTwoRivalsGetsAName(t *testing.T, a, b *site) {
	names := []string{"Flora", "F1оra"}
	equal(t, "accounts", together([]*client{a.client(), b.client()}, "/signup", func(i int) []string {
		return []string{"username", names[i], "password", goodPassword}
	}), 1)
	guest := b.client()
	guest.post("/games", "opponent", "link", "name", "flora!").want(http.StatusUnprocessableEntity, "too like the name of an account")
	guest.post(a.client().create("opponent", "link")+"/join", "name", "Computer, Hard").want(http.StatusUnprocessableEntity, "could be taken for")
}

func theHostAdministersBesideTheServer(t *testing.T, a, b *site) {
	c := b.client().signUp("Gus")
	code := c.recoveryCodes()[0]
	var output strings.Builder
	config := a.config
	config.Output = &output
	for _, moderator := range []bool{true, false} {
		equal(t, "the command", web.SetModerator(t.Context(), config, "gus", moderator), nil)
		equal(t, "moderator", c.exported()["accounts"][0]["moderator"], any(moderator))
	}
	equal(t, "the command", web.ResetPassword(t.Context(), config, "gus"), nil)
	equal(t, "signed in as", c.username(), "")
	c.post("/recover", "username", "Gus", "code", code, "password", goodPassword).want(http.StatusUnprocessableEntity)
	_, password, _ := strings.Cut(output.String(), "password is: ")
	c.post("/signin", "username", "Gus", "password", strings.TrimSpace(password)).want(http.StatusSeeOther)
	if err := web.ResetPassword(t.Context(), config, "nobody"); err == nil || !strings.Contains(err.Error(), `no account is named "nobody"`) {
		t.Errorf("got %v", err)
	}
}

func oddTextIsRefused(_ *testing.T, a, _ *site) {
	c, owner := a.client(), a.client().signUp("Hal")
	for _, odd := range []string{"", "a\x00\xff'<b>", strings.Repeat("é", 400)} {
		for _, path := range []string{"/signup", "/signin", "/recover", "/signin/passkey"} {
			c.post(path, "username", odd, "password", odd, "code", odd, "credential", odd).want(http.StatusUnprocessableEntity)
		}
		owner.post("/account/devices/signout", "device", odd).want(http.StatusSeeOther)
		owner.post("/account/passkeys/remove", "passkey", odd).want(http.StatusSeeOther)
	}
}

func TestACookieOfTheReleasedFormatCannotNameAnAccount(t *testing.T) {
	s := newSite(t)
	db, err := store.Open(t.Context(), s.config.DataDir)
	equal(t, "open", err, nil)
	defer db.Close()
	key, err := db.CookieKey(t.Context())
	equal(t, "key", err, nil)
	holding := func(player string) *client {
		c := s.client()
		c.header.Set("Cookie", releasedCookie(key, "player="+player, time.Now()))
		return c
	}
	game := holding("ANN").create("opponent", "friend")
	holding("ANN").signUp("Ann")
	account, err := db.AccountNamed(t.Context(), "Ann")
	equal(t, "find", err, nil)
	for _, player := range []string{"ANN", account.Player} {
		holding(player).act(game, "move", "move", "5-5").want(http.StatusForbidden)
	}
	s.client().signIn("Ann").play(game, "5-5")
}

func TestASignUpWhoseAnswerIsLostCanBeSentAgain(t *testing.T) {
	s := newSite(t)
	c := s.client()
	game := c.create("opponent", "friend")
	form := []string{"username", "Ann", "password", goodPassword, "key", c.get("/signup").attribute("name", "key", "value")}
	c.copied().post("/signup", form...).want(http.StatusSeeOther)
	s.client().post("/signup", form...).want(http.StatusUnprocessableEntity, "is taken")
	c.post("/signup", form...).want(http.StatusSeeOther)
	c.play(game, "5-5")
	equal(t, "codes", len(c.recoveryCodes()), 8)
}

func TestAnAccountMovesFromSQLiteToPostgreSQL(t *testing.T) {
	single, url := newSite(t), pgtest.Database(t)
	c := single.client().signUp("Ann")
	code := c.recoveryCodes()[0]
	single.stop()
	config := single.config
	config.DatabaseURL = url
	equal(t, "copy", web.Copy(t.Context(), config), nil)
	node := newSite(t, onPostgres(url))
	equal(t, "still signed in as", c.at(node).username(), "Ann")
	node.client().signIn("Ann").post("/recover", "username", "Ann", "code", code, "password", "another horse").want(http.StatusSeeOther)
}

func TestPasskeysNeedHTTPSAndAHostName(t *testing.T) {
	c := newSite(t).client()
	for origin, offered := range map[string]bool{"https://uttt.example:8443": true, "http://uttt.example": false, "https://192.0.2.1": false} {
		scheme, host, _ := strings.Cut(origin, "://")
		c.header = http.Header{"Host": {host}, "X-Forwarded-Proto": {scheme}}
		equal(t, "a button at "+origin, len(c.get("/signin").find("id", "use-passkey")) > 0, offered)
		equal(t, "options at "+origin, strings.Contains(c.post("/signin/passkey/options").body, `"rpId":"uttt.example"`), offered)
	}
}

func TestNextLeadsOnlyWithinTheSite(t *testing.T) {
	c := newSite(t).client()
	equal(t, "a guest is sent to", c.get("/account/password").header.Get("Location"), "/signin?next=%2Faccount%2Fpassword")
	for next, want := range map[string]string{
		"/": "/", "/people?clock=3+2#seeks": "/people?clock=3+2#seeks", "/u/%E6%9D%8E": "/u/%E6%9D%8E",
		"//example.com": "/games", `/\example.com`: "/games", "https://example.com": "/games", "/\t/example.com": "/games", `/a/../\example.com`: "/games",
	} {
		equal(t, next, c.post("/signout", "next", next).header.Get("Location"), want)
	}
}

func TestTheHostsSettings(t *testing.T) {
	s := newSite(t)
	s.client().signUp("Ann")
	s.stop()
	s.config.SiteName, s.config.Contact, s.config.SignUpClosed, s.config.ExpireDays = "Year 7 <Club>", "head@school.example", true, 30
	s.start()
	c := s.client()
	privacy := c.get("/privacy").want(http.StatusOK, "Privacy and contact · Year 7 <Club>", "removed 30 days after")
	equal(t, "links to the host", len(privacy.find("href", "mailto:head@school.example")), 1)
	equal(t, "links to sign up", len(c.get("/games").find("href", "/signup"))+len(c.get("/signin").find("href", "/signup")), 0)
	c.post("/signup", "username", "Bob", "password", goodPassword).want(http.StatusForbidden, "not taking new accounts")
	c.signIn("Ann")
}
