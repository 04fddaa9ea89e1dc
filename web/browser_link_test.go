package web_test

import (
	"testing"
)

func TestBrowsersPlayByLinkThroughARestart(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	host, friend, watcher := s.tab(t, device{}), s.tab(t, phone), s.tab(t, device{})
	host.open("/")
	host.choose("variant", "classic")
	host.choose("opponent", "link")
	host.until(`$(".size-3") && $("#link")?.value === location.href && $(".invite img").naturalWidth > 0`)
	host.click("#copy")
	host.until(`$("#link").selectionEnd === location.href.length && $("#status.noticed")`)
	game := eval[string](host, `location.pathname`)

	// Two people press Join at once, and the one who is let through second watches.
	friend.open(game)
	watcher.open(game)
	eval[bool](watcher, holdRequests)
	watcher.click("#join")
	friend.click("#name")
	friend.press("<b>Zoe")
	friend.click("#join")
	host.until(`!$("#invite") && text("#panel").includes("<b>Zoe here")`)
	eval[bool](watcher, `!release()`)
	watcher.says("Someone else has taken the seat")

	host.click(square("5"))
	friend.until(`document.title.startsWith("● Your turn")`)
	watcher.says("<b>Zoe to move")

	host.click("#undo")
	friend.says("asks to undo")
	friend.accessible("an offer")
	friend.click("#accept")
	host.until(marks + ` === 0`)
	host.click(square("1"))
	friend.says("Your turn")

	s.stop()
	host.until(`text("#trouble").includes("Connection lost")`)
	s.start()
	friend.click(square("4"))
	host.says("<b>Zoe played the left square. Your turn.")
	watcher.until(marks + ` === 2`)

	friend.tool("#resign-confirm summary")
	friend.click("#resign")
	host.says("You won. <b>Zoe resigned.")
	host.click("#rematch")
	friend.says("A rematch is waiting.")
	friend.click("#rematch")
	friend.until(`text("#status").includes("Your turn") && text("#score").startsWith("Won 0 · Drawn 0 · Lost 1")`)

	host.until(`$(".presence.here")`)
	friend.open("/rules")
	host.until(`$(".presence.away")`)
}

func TestBrowsersPlayByLinkWithoutJavaScript(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	host := s.client()
	game := host.create("opponent", "link")
	friend := s.tab(t, device{noJS: true})
	friend.open(game)
	friend.click("#join")
	friend.says("Your friend to move")
	host.play(game, "5-3")
	friend.click("#status-row a")
	friend.says("Your turn in the top-right board.")
}

func TestBrowserLearnsThatAnInvitationWasDeleted(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	host, friend := s.client(), s.tab(t, phone)
	game := host.create("opponent", "link")
	friend.open(game)
	host.post(game+"/name", "name", "Ada")
	friend.until(`text("#panel").includes("Ada")`) // so the stream is open
	host.post(game + "/delete")
	friend.says("no such game")
}

func TestBrowserLearnsOfADeletionThatItWasOfflineFor(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	l := s.line()
	host, friend := s.client(), l.tab(t, phone)
	game := host.create("opponent", "link")
	friend.open(game)
	l.set(fault{down: true})
	friend.until(`text("#trouble").includes("Reconnecting")`)
	host.post(game + "/delete")
	l.set(fault{})
	friend.says("no such game")
}

func TestBrowserIsSilentUntilSoundIsSwitchedOn(t *testing.T) {
	t.Parallel()
	b := newSite(t).tab(t, device{})
	b.create("opponent", "friend", "moves", "5-1 1-5")
	eval[bool](b, `(start => !!(OscillatorNode.prototype.start = function (when) { window.tones++; start.call(this, when) }))
		(OscillatorNode.prototype.start, window.tones = 0)`)
	b.click(square("5-9"))
	b.until(marks + ` === 3 && tones === 0`)
	b.click("#sound")
	b.until(`tones === 1`)
	b.click(square("9-5"))
	b.until(marks + ` === 4 && tones === 2`)
	b.click(square("5-5"))
	b.until(marks + ` === 5 && tones === 4`) // a won board has two notes
}
