package view

import (
	"net/url"
	"slices"
	"strconv"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/engine/ultimate"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/lesson"
)

// A LessonPage is a lesson, and the learner's try at it if there has been one.
type LessonPage struct {
	Input
	Words *words.Language
	// Index is the lesson's place in [lesson.All], and Step counts the right moves made in it.
	Index, Step int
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

// Lesson returns what remains of the lesson.
func (p LessonPage) Lesson() lesson.Lesson { return lesson.All()[p.Index].After(p.Step) }

// Solved reports whether the learner's move ends the task.
func (p LessonPage) Solved() bool { return p.Tried != nil && p.Fault == nil }

// stepQuery is empty at the first step.
func (p LessonPage) stepQuery() url.Values {
	if p.Step == 0 {
		return url.Values{}
	}
	return url.Values{"step": {strconv.Itoa(p.Step)}}
}

// Path returns the address of the lesson as it stands.
func (p LessonPage) Path() string {
	query := p.stepQuery()
	switch {
	case p.Tried != nil:
		query.Set("move", p.Tried.Notation(p.Tried.Len()-1))
	case p.Hinted:
		query.Set("hint", "1")
	}
	return withQuery(lessonPath(lesson.All()[p.Index]), query)
}

// lessonText returns a lesson's "title", "idea", "task" or "moral", or a prompt such as "step-2".
func lessonText(w *words.Language, l lesson.Lesson, part string) string {
	return w.Say("lesson." + l.Slug + "." + part)
}

// chapters lists the lessons. current is the slug of the one that is open, if any.
func chapters(w *words.Language, current string, done []string) (list []templates.Chapter) {
	var last lesson.Chapter
	for i, l := range lesson.All() {
		if l.Chapter != last {
			list, last = append(list, templates.Chapter{Name: w.Say("lesson.chapter." + string(l.Chapter))}), l.Chapter
		}
		chapter := &list[len(list)-1]
		chapter.Lessons = append(chapter.Lessons, templates.LessonLink{
			Number: i + 1, Title: lessonText(w, l, "title"), Href: lessonPath(l), Current: l.Slug == current, Done: slices.Contains(done, l.Slug),
		})
	}
	return list
}

// CourseEnd returns the page of one who has solved every lesson.
func CourseEnd(w *words.Language, done []string) templates.LessonView {
	heading := w.Say("lesson.finished")
	return templates.LessonView{
		Frame:   templates.Frame{Title: heading, Section: "/learn"},
		Heading: heading, Idea: w.Say("lesson.finished-how", "count", len(lesson.All())), Chapters: chapters(w, "", done), Finished: true,
	}
}

// Page returns the lesson page.
func (p LessonPage) Page() templates.LessonView {
	all, w := lesson.All(), p.Words
	l := p.Lesson()
	start := l.Start()
	show := present(start.Variant(), w)
	page := templates.LessonView{
		Study:   templates.Study{Action: lessonPath(l), Fields: hiddenFields(p.stepQuery()), Success: p.Solved(), Links: p.links(), Status: p.prompt(show, start)},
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
		page.Board = show.board(start, p.numbering())
		if p.Step == 0 {
			page.Status.Spoken = w.Say("lesson.spoken", "title", page.Heading, "idea", page.Idea, "task", page.Task)
		}
	}
	p.finish(&page.Study, show)
	return page
}

// prompt says where to play or, after a right move, what O answered and what to do next.
func (p LessonPage) prompt(show *presenter, start game.History) templates.Status {
	if p.Step == 0 {
		return show.turn(start.Last(), reader)
	}
	next := lessonText(p.Words, p.Lesson(), "step-"+strconv.Itoa(p.Step+1))
	s := show.status(show.icons[engine.First], "lesson.answered", "move", start.Notation(start.Len()-1), "prompt", next)
	s.Spoken = show.lastMove(start, show.sides[engine.Second])
	return s
}

// numbering writes their numbers on the squares of the centre board, for the first move of the lesson on notation.
func (p LessonPage) numbering() (options BoardOptions) {
	if p.Lesson().Slug == "notation" && p.Step == 0 {
		options.Notes = map[engine.Move]templates.Note{}
		for square := range 9 {
			options.Notes[engine.Place(ultimate.Square(4, square), engine.X)] = templates.Note{Text: strconv.Itoa(square + 1)}
		}
	}
	return options
}

func (p LessonPage) links() []templates.Link {
	all, w := lesson.All(), p.Words
	here := lessonPath(all[p.Index])
	hinted := LessonPage{Index: p.Index, Step: p.Step, Hinted: true}
	first := templates.Link{ID: "hint", Label: w.Say("study.hint"), Keys: "H", Href: hinted.Path()}
	if p.Solved() {
		first = templates.Link{ID: "again", Label: w.Say("lesson.again"), Keys: "U", Href: here}
	}
	if p.Index == len(all)-1 {
		return []templates.Link{first, p.lastLink()}
	}
	next := templates.Link{ID: "next", Label: w.Say("study.skip"), Keys: "N", Href: lessonPath(all[p.Index+1])}
	if p.Solved() {
		next.Label, next.Primary = w.Say("lesson.next"), true
	}
	return []templates.Link{first, next}
}

// lastLink leads on from the last lesson: to the end of the course, or to what was skipped.
func (p LessonPage) lastLink() templates.Link {
	link := templates.Link{ID: "next", Label: p.Words.Say("lesson.finish"), Keys: "N", Href: "/learn", Leaves: true, Primary: p.Solved()}
	switch unsolved, found := lesson.Find("", p.Done); {
	case found && unsolved == p.Index:
		return templates.Link{ID: "to-play", Label: p.Words.Say("study.play-a-game"), Href: "/", Leaves: true}
	case found:
		link.Label = p.Words.Say("lesson.next-unsolved")
	}
	return link
}
