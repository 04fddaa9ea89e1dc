package web_test

import (
	"net/http"
	"net/url"
	"slices"
	"testing"

	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/lesson"
)

// answers returns the right moves of a lesson, in turn.
func answers(l lesson.Lesson) (moves []string) {
	for done := range l.Steps() {
		rest := l.After(done)
		moves = append(moves, rest.Start().Last().FormatMove(rest.Answer()))
	}
	return moves
}

// submit sends a page's board as a browser would, with one more field.
func (c *client) submit(p page, name, value string) page {
	c.t.Helper()
	query := url.Values{name: {value}}
	for pair := range slices.Chunk(p.fieldsOf("play"), 2) {
		query.Add(pair[0], pair[1])
	}
	return c.get(p.attribute("id", "play", "action") + "?" + query.Encode())
}

func TestTheCourseLeadsFromTheFirstVisitToItsEnd(t *testing.T) {
	c := newSite(t, unlimited).client()
	c.get("/").want(http.StatusOK, "Learn it in two minutes")
	text := func(l lesson.Lesson, part string) string {
		return words.From(t.Context()).Say("lesson." + l.Slug + "." + part)
	}
	p := c.get("/learn")
	for i, l := range lesson.All() {
		for done, move := range answers(l) {
			c.get("/learn").want(http.StatusOK, text(l, "task"))
			p.want(http.StatusOK, text(l, "idea"), text(l, "task"))
			if done > 0 {
				p.want(http.StatusOK, "Right. O answers", text(l, "step-"+string(rune('1'+done))))
				equal(t, "lessons ticked midway", len(p.find("aria-label", "done")), i)
			}
			p = c.submit(p, "move", move)
		}
		p = c.get(p.want(http.StatusOK, text(l, "moral")).attribute("id", "next", "href"))
	}
	p.want(http.StatusOK, "You have finished the course")
	equal(t, "lessons ticked", len(p.find("aria-label", "done")), len(lesson.All()))
	c.get("/learn/sending").want(http.StatusOK, "Send O to the top-right board.")
	equal(t, "pointers in a game", len(c.get(c.create()).find("id", "newcomer")), 0)
}

func TestALessonExplainsAWrongMoveAndKeepsItsStep(t *testing.T) {
	c := newSite(t).client()
	c.get("/learn/sending?move=1-9").want(http.StatusOK, "it sends O to the bottom-right board")
	c.get("/learn/being-sent?move=1-9").want(http.StatusUnprocessableEntity, "You must play in the top-right board.")
	c.get("/learn/none").want(http.StatusNotFound)

	wrong := c.get("/learn/notation?step=1&move=7-4").want(http.StatusOK, "That is 7-4: board 7, square 4.")
	c.get(wrong.attribute("id", "hint", "href")).want(http.StatusOK, "Hint: the top-left square")
	c.submit(wrong, "move", "7-1").want(http.StatusOK, "O answers 1-9.")
	c.get("/learn/notation?step=3").want(http.StatusUnprocessableEntity, "from 0 to 2")

	last := c.get("/learn/win-in-three?step=2&move=7-4").want(http.StatusOK, "Right.", "Next unsolved")
	c.get(last.attribute("id", "next", "href")).want(http.StatusOK, "Your square sends them")
}

func TestALessonThatARoomSetLeadsBackToIt(t *testing.T) {
	c := newSite(t).client()
	p := c.get("/learn/forks?room=ABCD")
	equal(t, "the way out", p.attribute("id", "next", "href"), "/r/ABCD")
	p = c.submit(c.submit(c.via(p, "hint"), "move", "7"), "move", "4").want(http.StatusOK, "Two threats")
	equal(t, "the way on", p.attribute("id", "next", "href"), "/r/ABCD/task")
}
