package view

import (
	"fmt"
	"net/url"
	"slices"

	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/lesson"
)

// A LessonPage is a lesson, and the learner's try at it if there has been one.
type LessonPage struct {
	Input
	// Index is the lesson's place in [lesson.All].
	Index int
	// Tried ends with the learner's move, and Fault says what is wrong with it.
	Tried *game.History
	Fault string
	// Hinted shows a right move.
	Hinted bool
	// Done holds the slugs of the lessons that the learner has solved.
	Done   []string
	Origin string
}

func lessonPath(l lesson.Lesson) string { return "/learn/" + l.Slug }

// Solved reports whether the learner's move does the task.
func (p LessonPage) Solved() bool { return p.Tried != nil && p.Fault == "" }

// Path returns the address of the lesson as it stands.
func (p LessonPage) Path() string {
	query := url.Values{}
	switch {
	case p.Tried != nil:
		query.Set("move", p.Tried.Notation(p.Tried.Len()-1))
	case p.Hinted:
		query.Set("hint", "1")
	}
	return address(lessonPath(lesson.All()[p.Index]), query)
}

// Page returns the lesson page.
func (p LessonPage) Page() templates.LessonView {
	all := lesson.All()
	l := all[p.Index]
	start := l.Start()
	page := templates.LessonView{
		Frame:   templates.Frame{Title: "Lesson: " + l.Title, Section: "/learn", Description: l.Idea, Picture: p.Origin + PicturePath(start)},
		Study:   templates.Study{Action: lessonPath(l)},
		Heading: l.Title, Tag: fmt.Sprintf("%d of %d", p.Index+1, len(all)), Idea: l.Idea, Task: l.Task,
		Chapters: []templates.Chapter{{Name: "The rules"}, {Name: "Strategy"}},
	}
	for i, other := range all {
		chapter := &page.Chapters[0]
		if other.Strategy {
			chapter = &page.Chapters[1]
		}
		chapter.Lessons = append(chapter.Lessons, templates.LessonLink{
			Number: i + 1, Title: other.Title, Href: lessonPath(other), Current: i == p.Index, Done: slices.Contains(p.Done, other.Slug),
		})
	}

	first := templates.Link{ID: "hint", Label: "Hint", Keys: "H", Href: lessonPath(l) + "?hint=1"}
	done := p.Solved()
	page.Status = templates.Status{Icon: "x", Spoken: l.Title + ". " + l.Idea + " " + l.Task, Headline: "Your turn", Detail: whereToPlay(start.Last())}
	switch {
	case done:
		first = templates.Link{ID: "again", Label: "Again", Keys: "U", Href: lessonPath(l)}
		page.Status = templates.Status{Icon: "x", Headline: "Right.", Detail: " " + l.Moral}
		page.Board = Board(*p.Tried, BoardOptions{Locked: "This lesson is done."})
	case p.Tried != nil:
		// The board stays as it was, ready for another try.
		page.Board = Board(start, marking(p.Tried.Move(start.Len()), "No"))
		outlineTargets(&page.Board, *p.Tried)
		page.Status.Notice, page.Status.NoticeIcon, page.Status.Spoken = p.Fault, "notice", ""
	case p.Hinted:
		page.Board = Board(start, BoardOptions{Hint: new(l.Answer())})
		page.Status.Notice, page.Status.NoticeIcon, page.Status.Spoken = hintText(start, l.Answer()), "hint", ""
	default:
		page.Board = Board(start, BoardOptions{})
	}
	page.Links = []templates.Link{first}
	switch {
	case p.Index == len(all)-1:
		page.Links = append(page.Links, templates.Link{ID: "to-puzzles", Label: "Puzzles", Href: "/puzzles", Leaves: true},
			templates.Link{ID: "to-play", Label: "Play a game", Href: "/", Leaves: true, Primary: done})
	case done:
		page.Links = append(page.Links, templates.Link{ID: "next", Label: "Next lesson", Keys: "N", Href: lessonPath(all[p.Index+1]), Primary: true})
	default:
		page.Links = append(page.Links, templates.Link{ID: "next", Label: "Skip", Keys: "N", Href: lessonPath(all[p.Index+1])})
	}
	p.finish(&page.Study, start.Variant())
	return page
}
