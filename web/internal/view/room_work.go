package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/lesson"
	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/room"
	"example.com/uttt/web/internal/store"
)

// TaskPath returns the address of a lesson or a puzzle that a room has set, and "" for a rung.
func TaskPath(code string, task room.Task) string {
	switch kind, id := task.Split(); kind {
	case room.Lesson:
		return "/learn/" + id + "?room=" + code
	case room.Puzzle:
		return puzzlePath(id) + "?room=" + code
	}
	return ""
}

// tasks lists the work, with how one member has done.
func (p RoomPage) tasks(m store.Member) []templates.RoomTask {
	return p.marked(p.blankTasks(), m)
}

func (p RoomPage) blankTasks() (tasks []templates.RoomTask) {
	w, puzzles := p.Words, 0
	for _, task := range p.Tasks() {
		row := templates.RoomTask{ID: string(task), Href: TaskPath(p.Code, task)}
		switch kind, id := task.Split(); kind {
		case room.Lesson:
			row.Label = w.Say("lesson." + id + ".title")
		case room.Puzzle:
			puzzles++
			row.Label = w.Say("room.work.puzzle", "number", puzzles)
		default:
			row.Label = w.Say("room.work.rung", "rung", id)
		}
		tasks = append(tasks, row)
	}
	return tasks
}

func (p RoomPage) marked(blank []templates.RoomTask, m store.Member) []templates.RoomTask {
	tasks := slices.Clone(blank)
	for i := range tasks {
		switch done, tried := p.Progress[m.Number][room.Task(tasks[i].ID)]; {
		case done:
			tasks[i].Mark = "done"
		case tried:
			tasks[i].Mark = "missed"
		default:
			tasks[i].Mark = "open"
		}
	}
	return tasks
}

// Work returns the page on which a host sets work and sees who has done it.
func (p RoomPage) Work() templates.WorkView {
	w := p.Words
	page := templates.WorkView{
		Frame: p.frame(w.Say("room.work.title", "room", p.Name)), Path: p.path(), Tasks: p.blankTasks(),
		Puzzles: puzzlesMenu(w), Count: room.UsualPuzzles, MostPuzzles: room.MostPuzzles,
		Rungs: templates.Menu{Name: "rung", Label: w.Say("room.work.ladder"), Options: []templates.Option{{Label: w.Say("room.work.none")}}},
	}
	people := p.People()
	slices.SortStableFunc(people, func(a, b store.Member) int { return cmp.Compare(name.Fold(a.Name), name.Fold(b.Name)) })
	for _, m := range people {
		page.Pupils = append(page.Pupils, templates.WorkRow{Name: m.Name, Tasks: p.marked(page.Tasks, m)})
	}
	lessons := p.Set(room.Lesson)
	for _, l := range lesson.All() {
		chapter := w.Say("room.work.lessons", "chapter", w.Say("lesson.chapter."+string(l.Chapter)))
		if len(page.Chapters) == 0 || page.Chapters[len(page.Chapters)-1].Label != chapter {
			page.Chapters = append(page.Chapters, templates.Ticks{Label: chapter})
		}
		last := &page.Chapters[len(page.Chapters)-1]
		last.Boxes = append(last.Boxes, templates.Tick{Value: l.Slug, Label: lessonText(w, l, "title"), Ticked: slices.Contains(lessons, l.Slug)})
	}
	first := []templates.Option{{Label: w.Say("room.work.none")}}
	page.Puzzles.Chosen = ""
	if set := p.Set(room.Puzzle); len(set) > 0 {
		first = append(first, templates.Option{Value: "keep", Label: w.Say("room.work.keep", "count", len(set))})
		page.Puzzles.Chosen, page.Count, page.Sheet = "keep", len(set), SheetPath(set)
	}
	page.Puzzles.Options = append(first, page.Puzzles.Options...)
	for rung := 1; rung <= engine.Rungs; rung++ {
		page.Rungs.Options = append(page.Rungs.Options, templates.Option{Value: strconv.Itoa(rung), Label: w.Say("room.work.rung", "rung", rung)})
	}
	page.Rungs.Chosen = strings.Join(p.Set(room.Rung), "")
	return page
}

func puzzlesMenu(w *words.Language) templates.Menu {
	m := templates.Menu{Name: "puzzles", Label: w.Say("room.work.puzzles"), Chosen: room.Difficulties[0]}
	for _, difficulty := range room.Difficulties {
		m.Options = append(m.Options, templates.Option{Value: difficulty, Label: w.Say("room.work.difficulty." + difficulty)})
	}
	return m
}
