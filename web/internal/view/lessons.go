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
	Done []string
	// Room, unless empty, is the code of the room that set the lesson.
	Room   string
	Origin string
}

func lessonPath(l lesson.Lesson) string { return "/learn/" + l.Slug }

// Lesson returns what remains of the lesson.
func (p LessonPage) Lesson() lesson.Lesson { return lesson.All()[p.Index].After(p.Step) }

// Solved reports whether the learner's move ends the task.
func (p LessonPage) Solved() bool { return p.Tried != nil && p.Fault == nil }

// query holds what lasts through a try.
func (p LessonPage) query() url.Values {
	query := url.Values{}
	if p.Step > 0 {
		query.Set("step", strconv.Itoa(p.Step))
	}
	if p.Room != "" {
		query.Set("room", p.Room)
	}
	return query
}

// Path returns the address of the lesson as it stands.
func (p LessonPage) Path() string {
	query := p.query()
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
		Study:   templates.Study{Action: lessonPath(l), Fields: hiddenFields(p.query()), Success: p.Solved(), Links: p.links(), Status: p.prompt(show, start)},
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
	hinted := LessonPage{Index: p.Index, Step: p.Step, Room: p.Room, Hinted: true}
	first := templates.Link{ID: "hint", Label: p.Words.Say("study.hint"), Keys: "H", Href: hinted.Path()}
	if p.Solved() {
		first = templates.Link{ID: "again", Label: p.Words.Say("lesson.again"), Keys: "U", Href: LessonPage{Index: p.Index, Room: p.Room}.Path()}
	}
	return []templates.Link{first, p.nextLink()}
}

// nextLink leads to a room's next task or the next lesson. From the last, it leads to
// what was skipped or to the end of the course.
func (p LessonPage) nextLink() templates.Link {
	all, w := lesson.All(), p.Words
	next := templates.Link{ID: "next", Label: w.Say("study.skip"), Keys: "N", Primary: p.Solved()}
	if p.Solved() {
		next.Label = w.Say("lesson.next")
	}
	switch unsolved, found := lesson.Find("", p.Done); {
	case p.Room != "" && p.Solved():
		next.Label, next.Href, next.Leaves = w.Say("lesson.next-task"), "/r/"+url.PathEscape(p.Room)+"/task", true
	case p.Room != "": // the next task may be this one
		next.Label, next.Href, next.Leaves = w.Say("lesson.to-room"), "/r/"+url.PathEscape(p.Room), true
	case p.Index < len(all)-1:
		next.Href = lessonPath(all[p.Index+1])
	case !found:
		next.Label, next.Href, next.Leaves = w.Say("lesson.finish"), "/learn", true
	case unsolved < p.Index:
		next.Label, next.Href = w.Say("lesson.next-unsolved"), lessonPath(all[unsolved])
	default:
		return templates.Link{ID: "to-play", Label: w.Say("study.play-a-game"), Href: "/", Leaves: true}
	}
	return next
}
