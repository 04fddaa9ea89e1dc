package web_test

import (
	"net/http"
	"testing"
	"time"
)

func TestAnExportHasNoDateForWhatHasNeverHappened(t *testing.T) {
	s := newSite(t)
	ann := s.client().signUp("ann")
	token := ann.token()
	used := func() any { return ann.exported()["tokens"][0]["used_at"] }
	equal(t, "before its first use", used(), nil)
	ann.get("/account/tokens").want(http.StatusOK, "not used yet")

	s.program(token).ok("GET /me")
	when := must(time.Parse(time.RFC3339, used().(string)))(t)
	equal(t, "used just now", time.Since(when).Abs() < time.Hour, true)
}
