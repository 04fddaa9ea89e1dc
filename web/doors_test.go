package web_test

import (
	"net/http"
	"path"
	"testing"

	"example.com/uttt/web/internal/throttle"
)

// The site and the API are two doors to the same rules.

func TestWrongCodesAreCountedAcrossBothDoors(t *testing.T) {
	s := newSite(t, unlimited)
	class, stranger, program := s.class("Ann"), s.client(), s.program("")
	for range throttle.Misses - 2 {
		stranger.get("/r/none").want(http.StatusNotFound)
	}
	program.refused(http.StatusNotFound, "no-room", "GET /rooms/none/standings")
	stranger.post(class.path+"/pass", "pass", "none").want(http.StatusUnprocessableEntity)

	refused := stranger.get("/r?code="+path.Base(class.path)).want(http.StatusTooManyRequests, "wait 5 minutes")
	equal(t, "Retry-After", refused.header.Get("Retry-After"), "60")
	program.refused(http.StatusTooManyRequests, "too-many-misses", "GET /rooms/"+path.Base(class.path)+"/standings")
	class.pupils[0].get(class.path).want(http.StatusOK)

	for range throttle.Misses {
		stranger.get("/carry/none").want(http.StatusNotFound)
	}
	refused = stranger.get(class.host.offerSeat()).want(http.StatusTooManyRequests)
	equal(t, "Retry-After for a seat", refused.header.Get("Retry-After"), "60")
}

func TestAnAnswerToARematchCanBeRepeatedWithItsKey(t *testing.T) {
	s := newSite(t)
	ann, bob := s.player("ann"), s.player("bob")
	offer := func() (old, next value) {
		old = ann.ask(http.StatusCreated, "POST /games", "opponent", "link")
		old = bob.on(bob.ok("POST /games/"+old.of("id")+"/join"), "resign")
		return old, ann.ok("POST /games/" + old.of("id") + "/rematch")
	}
	answer := func(by *program, old value, action string) string {
		return by.keyed("once").on(old, action, "offer", "rematch").of("id")
	}

	old, next := offer()
	for range 2 {
		equal(t, "accepting leads to", answer(bob, old, "accept"), next.of("id"))
	}
	old, _ = offer()
	for range 2 {
		equal(t, "declining leads to", answer(bob, old, "decline"), old.of("id"))
	}
	old, _ = offer()
	for range 2 {
		equal(t, "withdrawing leads to", answer(ann, old, "withdraw"), old.of("id"))
	}
	bob.keyed("late").refused(http.StatusUnprocessableEntity, "offer-closed", "POST /games/"+old.of("id")+"/accept", "offer", "rematch", "version", 0)
}
