package web_test

import (
	"net/http"
	"testing"

	"example.com/uttt/web/internal/nodetest"
)

func TestARoomGoesWithItsHostsAccount(t *testing.T) {
	room := newSite(t).class("Ann", "Bo")
	room.host.signUp("Teacher")
	room.command("start", "clock", "3+2")
	ann := room.pupils[0]
	game := room.gameOf(ann)
	room.host.post("/account/delete", "password", goodPassword).want(http.StatusSeeOther)
	nodetest.Eventually(t, "the room is gone", func() bool { return ann.get(room.path).code == http.StatusNotFound })
	equal(t, "the record", ann.get(game+"/record").body, "[TimeControl \"180+2\"]\n[Termination \"aborted\"]\n\n\n")
}
