package web_test

import (
	"bufio"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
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

func TestEachScreenGetsItsOwnViewOfAChange(t *testing.T) {
	s := newSite(t)
	named, stranger := s.client(), s.client()
	named.post(named.create("opponent", "link")+"/name", "name", "Ada").want(http.StatusSeeOther)
	x, o := s.client(), s.client()
	game := x.create("variant", "classic", "opponent", "link")
	untilNamed, _ := named.watch(game)
	untilStranger, _ := stranger.watch(game)
	untilX, _ := x.watch(game)

	x.play(game, "5")
	equal(t, "a visitor's own name", untilNamed("5").attribute("name", "name", "value"), "Ada")
	equal(t, "a stranger's name", untilStranger("5").attribute("name", "name", "value"), "")

	o.post(game + "/join").want(http.StatusSeeOther)
	o.play(game, "1")
	untilX("Your friend played the top-left square.")
	untilNamed("O played the top-left square.")
	untilStranger("O played the top-left square.")
}

func TestAnEventKeepsANameSavedSinceTheStreamOpened(t *testing.T) {
	game, x, _ := linked(newSite(t))
	until, _ := x.watch(game)
	x.post(game+"/name", "name", "Ann").want(http.StatusSeeOther)
	equal(t, "name field", until("Ann (you)").attribute("name", "name", "value"), "Ann")
}

// BenchmarkMoveReachesAWatcher times a move from its post to its event, for the
// only watcher and for the last to come of a crowd.
func BenchmarkMoveReachesAWatcher(b *testing.B) {
	b.Run("alone", func(b *testing.B) { benchmarkWatcher(b, 0) })
	b.Run("beside 1000", func(b *testing.B) { benchmarkWatcher(b, 1000) })
}

func benchmarkWatcher(b *testing.B, others int) {
	s := newSite(b, unlimited)
	player := s.client()
	game := player.create("opponent", "friend")
	watcher := s.client()
	watcher.http.Timeout = 0
	for range others {
		response, err := watcher.http.Do(watcher.request(http.MethodGet, game+"/events", ""))
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(func() { _ = response.Body.Close() })
		go func() { _, _ = io.Copy(io.Discard, response.Body) }()
	}
	until, _ := watcher.watch(game)
	var delays []time.Duration
	for version := 0; b.Loop(); version += 2 {
		start := time.Now()
		player.htmx().post(game+"/move", "move", "5-5", "version", strconv.Itoa(version)).want(http.StatusOK)
		until("O to move")
		delays = append(delays, time.Since(start))
		player.post(game+"/undo", "version", strconv.Itoa(version+1)).want(http.StatusSeeOther)
		until("X to move")
	}
	slices.Sort(delays)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(delays[len(delays)*99/100].Seconds()*1000, "p99-ms")
}
