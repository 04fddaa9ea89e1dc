package web_test

import (
	"bufio"
	"net/http"
	"strings"
	"testing"
)

func TestAStreamLeavesOutOnlyTheStateThatThePageShows(t *testing.T) {
	c := newSite(t).client()
	startsWithState := func(address string) bool {
		response, err := c.http.Do(c.request(http.MethodGet, address, ""))
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		line, err := bufio.NewReader(response.Body).ReadString('\n')
		if err != nil {
			t.Fatal(err)
		}
		return strings.HasPrefix(line, "data: ")
	}
	game := c.create()
	stream := c.htmx().act(game, "move", "move", "5-5").attribute("id", "game", "data-stream")
	until, _ := c.watch(game)
	answered := until("Computer played").attribute("id", "game", "data-revision")

	equal(t, "a page that missed the answer gets it", startsWithState(stream), true)
	equal(t, "a page that has the answer gets it again", startsWithState(game+"/events?shown="+answered), false)
	equal(t, "an unreadable revision gets the state", startsWithState(game+"/events?shown=x"), true)
}
