package web_test

import (
	"bytes"
	"database/sql"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/uttt/web"
	"example.com/uttt/web/internal/pgtest"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never happened:", what)
		}
	}
}

func onPostgres(url string) func(*web.Config) { return func(c *web.Config) { c.DatabaseURL = url } }

// at returns the same visitor at another node. Cookies ignore the port.
func (c *client) at(node *site) *client { return &client{node, c.http, c.header} }

func execSQL(t *testing.T, driver, source, statement string, args ...any) {
	t.Helper()
	db, err := sql.Open(driver, source)
	equal(t, "open", err, nil)
	defer db.Close()
	_, err = db.Exec(statement, args...)
	equal(t, statement, err, nil)
}

func TestAGameMovesFromSQLiteToTwoNodes(t *testing.T) {
	single, url := newSite(t), pgtest.Database(t)
	ann, bob := single.client(), single.client()
	game := ann.create("variant", "classic", "opponent", "link")
	bob.post(game + "/join").want(http.StatusSeeOther)
	single.stop()
	config := single.config
	config.DatabaseURL = url
	equal(t, "copy", web.Copy(t.Context(), config), nil)

	a, b := newSite(t, onPostgres(url)), newSite(t, onPostgres(url))
	annSees, _ := ann.at(a).watch(game)
	annSees("away")
	bobSees, _ := bob.at(b).watch(game)
	annSees("here")
	ann.at(a).play(game, "5")
	bobSees("Your turn")
	bob.at(a).play(game, "1")
	ann.at(b).play(game, "9")
	equal(t, "moves", strings.Join(bob.at(a).moves(game), " "), "5 1 9")
}

func TestADatabaseOutageIsWordedHonestly(t *testing.T) {
	cluster, url := pgtest.Shared(t), pgtest.Database(t)
	c := newSite(t, onPostgres(url)).client()
	game := c.create("variant", "classic", "opponent", "friend")
	c.get("/readyz").want(http.StatusOK)

	equal(t, "stop", cluster.Stop(), nil)
	ready, alive, move := c.get("/readyz"), c.get("/healthz"), c.post(game+"/move", "move", "5", "version", "0")
	equal(t, "start", cluster.Start(), nil)
	ready.want(http.StatusServiceUnavailable)
	alive.want(http.StatusOK)
	move.want(http.StatusServiceUnavailable, "nothing was changed")
	eventually(t, "the node is ready again", func() bool { return c.get("/readyz").code == http.StatusOK })
	c.play(game, "5")

	execSQL(t, "pgx", url, `
		CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS
			'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(1); RETURN NEW; END';
		CREATE TRIGGER hang_up AFTER UPDATE ON games FOR EACH ROW EXECUTE FUNCTION hang_up()`)
	c.act(game, "move", "move", "1").want(http.StatusServiceUnavailable, "cannot tell whether that was saved")
}

func TestAReadOnlySpellEndsWithItsCause(t *testing.T) {
	url := pgtest.Database(t)
	c := newSite(t, onPostgres(url)).client()
	game := c.create("variant", "classic", "opponent", "friend")
	const admin = "&default_transaction_read_only=off"
	execSQL(t, "pgx", url+admin, `DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET default_transaction_read_only = on', current_database()); END $$;
		SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()`)
	eventually(t, "games can be looked at", func() bool { return c.get(game).code == http.StatusOK })
	c.get("/readyz").want(http.StatusServiceUnavailable)
	eventually(t, "a move is refused", func() bool {
		return strings.Contains(c.post(game+"/move", "move", "5", "version", "0").want(http.StatusServiceUnavailable).body, "nothing was changed")
	})

	execSQL(t, "pgx", url+admin, `DO $$ BEGIN EXECUTE format('ALTER DATABASE %I RESET ALL', current_database()); END $$`)
	eventually(t, "a move is saved", func() bool { return c.post(game+"/move", "move", "5", "version", "0").code == http.StatusSeeOther })
	eventually(t, "the node is ready", func() bool { return c.get("/readyz").code == http.StatusOK })
}

func TestNothingIsAcknowledgedWhileTheDataDirectoryIsGone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not move a directory with open files")
	}
	s := newSite(t)
	c, away := s.client(), filepath.Join(t.TempDir(), "away")
	game := c.create("variant", "classic", "opponent", "friend")
	equal(t, "move away", os.Rename(s.config.DataDir, away), nil)
	c.get("/readyz").want(http.StatusServiceUnavailable)
	c.post(game+"/move", "move", "5", "version", "0").want(http.StatusServiceUnavailable, "nothing was changed")
	equal(t, "move back", os.Rename(away, s.config.DataDir), nil)
	c.get("/readyz").want(http.StatusOK)
	c.play(game, "5")
	equal(t, "delete", os.RemoveAll(s.config.DataDir), nil)
	c.get("/readyz").want(http.StatusServiceUnavailable)
}

func TestANewKeyForOldGamesIsLogged(t *testing.T) {
	var log bytes.Buffer
	s := newSite(t, func(c *web.Config) { c.Log = slog.New(slog.NewTextHandler(&log, nil)) })
	s.client().create("opponent", "friend")
	s.stop()
	s.start()
	s.stop()
	equal(t, "the log with the key in place", log.String(), "")
	execSQL(t, "sqlite", filepath.Join(s.config.DataDir, "uttt.db"), `DELETE FROM secrets`)
	s.start()
	s.stop()
	equal(t, log.String(), strings.Contains(log.String(), "games but no cookie key"), true)
}

func TestGamesExpireOnlyWhenAskedTo(t *testing.T) {
	s := newSite(t)
	c := s.client()
	old, recent := c.create("opponent", "friend"), c.create("opponent", "friend")
	s.stop()
	for game, days := range map[string]int{old: 31, recent: 29} {
		execSQL(t, "sqlite", filepath.Join(s.config.DataDir, "uttt.db"), `UPDATE games SET updated_at = $1 WHERE id = $2`,
			time.Now().AddDate(0, 0, -days).UnixMilli(), strings.TrimPrefix(game, "/g/"))
	}
	s.start()
	c.get(old).want(http.StatusOK)
	s.stop()
	s.config.ExpireDays = 30
	s.start()
	eventually(t, "the old game goes", func() bool { return c.get(old).code == http.StatusNotFound })
	c.get(recent).want(http.StatusOK)
}

func TestMetricsHaveTheirOwnListener(t *testing.T) {
	config := web.DefaultConfig()
	config.Addr, config.MetricsAddr, config.DataDir = "127.0.0.1:0", "127.0.0.1:0", t.TempDir()
	urls, stopped := make(chan string, 2), make(chan error)
	config.Output = writerFunc(func(line []byte) { urls <- strings.TrimSuffix(strings.Fields(string(line))[2], "/metrics") })
	go func() { stopped <- web.Serve(t.Context(), config) }()
	t.Cleanup(func() { equal(t, "serve", <-stopped, nil) })
	pages, metrics := (&site{t: t, url: <-urls}).client(), (&site{t: t, url: <-urls}).client()

	game := pages.create("variant", "classic", "level", "easy", "move", "5")
	until, _ := pages.watch(game)
	until("Your turn")
	pages.get("/metrics").want(http.StatusNotFound)
	metrics.get("/debug/pprof/cmdline").want(http.StatusNotFound)
	text := metrics.get("/metrics").want(http.StatusOK,
		`uttt_requests_total{route="POST /games",status="303"} 1`, `uttt_requests_total{route="other",status="404"} 1`,
		`uttt_request_seconds_count{route="POST /games"} 1`, `uttt_open_streams 1`,
		`uttt_searches_total{queue="quick_answer"} 1`, `uttt_searches_waiting{queue="hint"} 0`).body
	equal(t, "metrics name a game", strings.Contains(text, strings.TrimPrefix(game, "/g/")), false)
}
