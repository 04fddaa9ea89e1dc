package web_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/uttt/web"
	"example.com/uttt/web/internal/pgtest"
	"example.com/uttt/web/internal/store"
)

// The first release's binary made what is in this directory, so it never changes:
// a backup of SQLite, a dump of the same games in PostgreSQL, and seen.json.
const released = "testdata/release-1/"

// seen is what the release gave its players.
type seen struct {
	Players map[string]struct {
		Cookie, ID string
		Games      []string
		Puzzles    []store.PuzzleResult
	}
	Games []struct {
		What, Path, Record, Version, ToMove string
		// Review is the chance in each position.
		Review []float64
	}
}

func TestWhatTheReleaseStoredOpensAndPlaysOn(t *testing.T) {
	t.Run("SQLite", func(t *testing.T) {
		s := newSite(t, func(c *web.Config) { equal(t, "restore", web.Restore(t.Context(), *c, released+"backup.db"), nil) })
		db, err := store.Open(t.Context(), s.config.DataDir)
		equal(t, "open", err, nil)
		defer db.Close()
		playOnFromTheRelease(t, s, db)
	})
	t.Run("PostgreSQL", func(t *testing.T) {
		url := pgtest.Database(t)
		dump, err := os.ReadFile(released + "dump.sql")
		equal(t, "read", err, nil)
		execSQL(t, "pgx", url, string(dump))
		s := newSite(t, onPostgres(url))
		db, err := store.OpenPostgres(t.Context(), url)
		equal(t, "open", err, nil)
		defer db.Close()
		playOnFromTheRelease(t, s, db)
	})
}

func playOnFromTheRelease(t *testing.T, s *site, db *store.Store) {
	var then seen
	data, err := os.ReadFile(released + "seen.json")
	equal(t, "read", err, nil)
	equal(t, "parse", json.Unmarshal(data, &then), nil)
	key, err := db.CookieKey(t.Context())
	equal(t, "key", err, nil)

	stranger, players := s.client(), map[string]*client{}
	for name, player := range then.Players {
		c := s.client()
		players[name] = c
		c.header.Set("Cookie", "uttt="+signedToday(t, key, player.Cookie))
		list := c.get("/games").want(http.StatusOK)
		for _, g := range then.Games {
			equal(t, name+" lists "+g.What, len(list.find("href", g.Path)) > 0, slices.Contains(player.Games, g.Path))
		}
		results, err := db.PuzzleResults(t.Context(), player.ID)
		equal(t, name+"'s puzzles", fmt.Sprint(results, err), fmt.Sprint(player.Puzzles, nil))
		for _, result := range results {
			c.get("/puzzles/" + result.Puzzle).want(http.StatusOK)
		}
	}

	for _, g := range then.Games {
		record := stranger.get(g.Path + "/record").want(http.StatusOK).body
		for line := range strings.Lines(g.Record) {
			equal(t, fmt.Sprintf("%s: %q is in %q", g.What, line, record), strings.Contains(record, line), true)
		}
		if g.Review != nil {
			stranger.get(g.Path + "/review?wait=1&ply=0")
			stranger.get(g.Path + "/review").want(http.StatusOK)
			stored, err := db.Load(t.Context(), strings.TrimPrefix(g.Path, "/g/"))
			equal(t, "load", err, nil)
			lines, err := db.Review(t.Context(), stored.ID, stored.Played())
			equal(t, g.What+": positions reviewed", fmt.Sprint(len(lines), err), fmt.Sprint(len(g.Review), nil))
			for ply, line := range lines {
				equal(t, g.What+": chance", line.Value.Chance, g.Review[ply])
			}
		}
		if c := players[g.ToMove]; c != nil {
			move, before := c.get(g.Path).playable()[0], c.moves(g.Path)
			stranger.post(g.Path+"/move", "move", move, "version", g.Version).want(http.StatusForbidden)
			c.post(g.Path+"/move", "move", move, "version", g.Version).want(http.StatusSeeOther)
			equal(t, g.What+" goes on", len(c.moves(g.Path)) > len(before), true)
		}
	}
}

// signedToday changes only the date of a cookie, which would otherwise expire.
func signedToday(t *testing.T, key []byte, cookie string) string {
	sign := func(date, fields string) string {
		mac := hmac.New(sha256.New, key)
		mac.Write([]byte("uttt|" + date + "|" + fields))
		return base64.URLEncoding.EncodeToString(mac.Sum([]byte(date + "|" + fields + "|")))
	}
	signed, err := base64.URLEncoding.DecodeString(cookie)
	equal(t, "decode", err, nil)
	parts := strings.SplitN(string(signed), "|", 3)
	equal(t, "the cookie under its own date", sign(parts[0], parts[1]), cookie)
	return sign(fmt.Sprint(time.Now().Unix()), parts[1])
}
