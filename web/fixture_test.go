package web_test

import (
	"flag"
	"net/http"
	"path/filepath"
	"testing"

	"example.com/uttt/web"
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
		c := newSite(t, func(c *web.Config) { equal(t, "restore", web.Restore(t.Context(), *c, fixture), nil) }).client().signIn(memberName)
		for path, phrases := range map[string][]string{
			"/u/" + memberName: {"1662", longName}, "/people": {longName}, "/account/tokens": {longName},
			"/games": {"1 solved", "1 of "}, "/rooms": {longName}, "/moderation": {memberName},
		} {
			c.get(path).want(http.StatusOK, phrases...)
		}
	}
}
