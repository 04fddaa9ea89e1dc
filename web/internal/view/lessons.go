package view

import (
	"net/url"
	"slices"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/lesson"
)

// A LessonPage is a lesson, and the learner's try at it if there has been one.
type LessonPage struct {
	Input
	Words *words.Language
	// Index is the lesson's place in [lesson.All].
	Index int
	// Tried ends with the learner's move, and Fault says what is wrong with it.
	Tried *game.History
	Fault *engine.Message
	// Hinted shows a right move.
	Hinted bool
	// Done holds the slugs of the lessons that the learner has solved.
	Done   []string
	Origin string
}

func lessonPath(l lesson.Lesson) string { return "/learn/" + l.Slug }

// Solved reports whether the learner's move does the task.
func (p LessonPage) Solved() bool { return p.Tried != nil && p.Fault == nil }

// Path returns the address of the lesson as it stands.
func (p LessonPage) Path() string {
	query := url.Values{}
	switch {
	case p.Tried != nil:
		query.Set("move", p.Tried.Notation(p.Tried.Len()-1))
	case p.Hinted:
		query.Set("hint", "1")
	}
	return withQuery(lessonPath(lesson.All()[p.Index]), query)
}

// lessonText returns a lesson's "title", "idea", "task" or "moral".
func lessonText(w *words.Language, l lesson.Lesson, part string) string {
	return w.Say("lesson." + l.Slug + "." + part)
}

// chapters lists the lessons. current is the slug of the one that is open, if any.
func chapters(w *words.Language, current string, done []string) []templates.Chapter {
	rules, strategy := templates.Chapter{Name: w.Say("lesson.rules")}, templates.Chapter{Name: w.Say("lesson.strategy")}
	for i, l := range lesson.All() {
		chapter := &rules
		if l.Strategy {
			chapter = &strategy
		}
		chapter.Lessons = append(chapter.Lessons, templates.LessonLink{
			Number: i + 1, Title: lessonText(w, l, "title"), Href: lessonPath(l), Current: l.Slug == current, Done: slices.Contains(done, l.Slug),
		})
	}
	return []templates.Chapter{rules, strategy}
}

// Page returns the lesson page.
func (p LessonPage) Page() templates.LessonView {
	all, w := lesson.All(), p.Words
	l := all[p.Index]
	start := l.Start()
	show := present(start.Variant(), w)
	page := templates.LessonView{
		Study:   templates.Study{Action: lessonPath(l), Success: p.Solved(), Links: p.links(), Status: show.turn(start.Last(), reader)},
		Heading: lessonText(w, l, "title"), Idea: lessonText(w, l, "idea"), Task: lessonText(w, l, "task"),
		Tag: w.Say("lesson.number", "number", p.Index+1, "total", len(all)), Chapters: chapters(w, l.Slug, p.Done),
	}
	page.Frame = templates.Frame{
		Title: w.Say("lesson.title", "title", page.Heading), Section: "/learn", Description: page.Idea, Picture: p.Origin + PicturePath(start),
	}
	switch {
	case p.Solved():
		page.Status = show.status("check", "lesson.right", "moral", lessonText(w, l, "moral"))
		page.Board = show.board(*p.Tried, BoardOptions{Locked: w.Say("lesson.locked")})
	case p.Tried != nil:
		// The board stays as it was, ready for another try.
		page.Board = show.board(start, marking(p.Tried.Move(start.Len()), w.Say("study.wrong")))
		show.outline(&page.Board, p.Tried.Last())
		page.Status.Notice, page.Status.NoticeIcon = w.Tell(p.Fault), "notice"
	case p.Hinted:
		page.Board = show.board(start, BoardOptions{Hint: new(l.Answer())})
		page.Status.Notice, page.Status.NoticeIcon = show.hintText(start, l.Answer()), "hint"
	default:
		page.Board = show.board(start, BoardOptions{})
		page.Status.Spoken = w.Say("lesson.spoken", "title", page.Heading, "idea", page.Idea, "task", page.Task)
	}
	p.finish(&page.Study, show)
	return page
}

func (p LessonPage) links() []templates.Link {
	all, w := lesson.All(), p.Words
	here := lessonPath(all[p.Index])
	first := templates.Link{ID: "hint", Label: w.Say("study.hint"), Keys: "H", Href: here + "?hint=1"}
	if p.Solved() {
		first = templates.Link{ID: "again", Label: w.Say("lesson.again"), Keys: "U", Href: here}
	}
	if p.Index == len(all)-1 {
		return []templates.Link{first, {ID: "to-play", Label: w.Say("study.play-a-game"), Href: "/", Leaves: true, Primary: p.Solved()}}
	}
	next := templates.Link{ID: "next", Label: w.Say("study.skip"), Keys: "N", Href: lessonPath(all[p.Index+1])}
	if p.Solved() {
		next.Label, next.Primary = w.Say("lesson.next"), true
	}
	return []templates.Link{first, next}
}
