package web_test

import (
	"flag"
	"net/http"
	"path/filepath"
	"testing"

	"example.com/uttt/web"
	"example.com/uttt/web/internal/pgtest"
)

var writeFixture = flag.String("fixture", "", "back up a site with accounts, ratings and rooms to this new `file`, such as testdata/members-12.db")

// Each fixture is a backup after everyMemberPage, in the format of its name. A released one never changes.
func TestEarlierAccountsRatingsAndRoomsOpenWhole(t *testing.T) {
	if *writeFixture != "" {
		s := newSite(t, unlimited)
		c := s.client()
		everyMemberPage(t, c)
		solveDaily(t, c)
		c.get("/learn/sending?move=5-3")
		equal(t, "backup", web.Backup(t.Context(), s.config, *writeFixture), nil)
	}
	fixtures, _ := filepath.Glob("testdata/members-*.db")
	if len(fixtures) == 0 {
		t.Fatal("there is no fixture: write one with -fixture")
	}
	for _, fixture := range fixtures {
		restore := func(c *web.Config) { equal(t, "restore", web.Restore(t.Context(), *c, fixture), nil) }
		t.Run(fixture, func(t *testing.T) { wantMembers(newSite(t, restore)) })
		t.Run(fixture+" copied to PostgreSQL", func(t *testing.T) {
			wantMembers(newSite(t, restore, onPostgres(pgtest.Database(t)), func(c *web.Config) { equal(t, "copy", web.Copy(t.Context(), *c), nil) }))
		})
	}
}

func wantMembers(s *site) {
	c := s.client().signIn(memberName)
	for path, phrases := range map[string][]string{
		"/u/" + memberName: {"1662", longName}, "/people": {longName}, "/account/tokens": {longName},
		"/games": {"1 solved", "1 of "}, "/rooms": {longName}, "/moderation": {memberName},
	} {
		c.get(path).want(http.StatusOK, phrases...)
	}
}
