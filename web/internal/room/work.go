package room

import (
	"context"
	"math/rand/v2"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/puzzle"
	"example.com/uttt/web/internal/lesson"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/store"
)

// A Task is a piece of set work: its kind, a colon and its name, as in "rung:3".
type Task string

// The kinds of task.
const (
	Lesson = "lesson"
	Puzzle = "puzzle"
	Rung   = "rung"
)

func newTask(kind, name string) Task { return Task(kind + ":" + name) }

// Split returns a task's kind, and the lesson's slug, the puzzle's ID or the rung's number.
func (t Task) Split() (kind, name string) {
	kind, name, _ = strings.Cut(string(t), ":")
	return kind, name
}

// Tasks returns the work that is set, without anything that this release no longer has.
func (r *Room) Tasks() (tasks []Task) {
	for text := range strings.FieldsSeq(r.Work) {
		exists := true
		switch kind, name := Task(text).Split(); kind {
		case Lesson:
			_, exists = lesson.Find(name, nil)
		case Puzzle:
			_, exists = puzzle.Lookup(name)
		}
		if exists {
			tasks = append(tasks, Task(text))
		}
	}
	return tasks
}

// Set returns the names of the tasks of one kind.
func (r *Room) Set(kind string) (names []string) {
	for _, task := range r.Tasks() {
		if k, name := task.Split(); k == kind {
			names = append(names, name)
		}
	}
	return names
}

// Difficulties name bands of the puzzles, from the easiest.
var Difficulties = []string{"starter", "easy", "medium", "hard"}

// bandEdges are where each band starts and ends in the collection, in hundredths.
var bandEdges = []int{0, 10, 35, 70, 100}

// The number of puzzles in a set or on a sheet: when none is given, and at most.
const (
	UsualPuzzles = 6
	MostPuzzles  = 24
)

// PickPuzzles draws so many of a difficulty at random, and returns their IDs, the easiest first.
func PickPuzzles(difficulty, count string) (ids []string, err error) {
	if difficulty, err = choose("puzzles", difficulty, Difficulties...); err != nil {
		return nil, err
	}
	n, err := ReadNumber("count", count, UsualPuzzles, MostPuzzles)
	if err != nil {
		return nil, err
	}
	all, i := puzzle.All(), slices.Index(Difficulties, difficulty)
	band := all[len(all)*bandEdges[i]/100 : len(all)*bandEdges[i+1]/100]
	for _, picked := range slices.Sorted(slices.Values(rand.Perm(len(band))[:n])) {
		ids = append(ids, band[picked].ID)
	}
	return ids, nil
}

// SetWork replaces the work by a form's: each "lesson", a "rung", and a "count" of
// "puzzles", which is a difficulty or "keep".
func (s *Service) SetWork(ctx context.Context, id string, v Visitor, form url.Values) error {
	return s.command(ctx, id, v, func(e *edit) (err error) {
		var work []string
		for _, l := range lesson.All() {
			if slices.Contains(form["lesson"], l.Slug) {
				work = append(work, string(newTask(Lesson, l.Slug)))
			}
		}
		var puzzles []string
		if choice := form.Get("puzzles"); choice == "keep" {
			puzzles = e.Set(Puzzle)
		} else if choice != "" {
			if puzzles, err = PickPuzzles(choice, form.Get("count")); err != nil {
				return err
			}
		}
		for _, id := range puzzles {
			work = append(work, string(newTask(Puzzle, id)))
		}
		if form.Get("rung") != "" {
			rung, err := ReadNumber("rung", form.Get("rung"), 1, engine.Rungs)
			if err != nil {
				return err
			}
			work = append(work, string(newTask(Rung, strconv.Itoa(rung))))
		}
		e.Work = strings.Join(work, " ")
		return e.save()
	})
}

// Progress holds, by member's number, the tasks that they have tried: true for one that
// is done, and false for a puzzle that was missed at the first try.
type Progress map[int]map[Task]bool

// Progress returns one member's, or with 0 everyone's. It tells nothing of what was not set.
func (s *Service) Progress(ctx context.Context, r *Room, member int) (Progress, error) {
	if r.Work == "" {
		return nil, nil
	}
	marks, err := s.store.Marks(ctx, r.ID, member)
	for _, m := range r.Members {
		for task := range strings.FieldsSeq(m.Carried) {
			marks = append(marks, store.Mark{Member: m.Number, Task: task, Done: true})
		}
	}
	progress := Progress{}
	for _, mark := range marks {
		if progress[mark.Member] == nil {
			progress[mark.Member] = map[Task]bool{}
		}
		progress[mark.Member][Task(mark.Task)] = mark.Done
	}
	return progress, err
}

// Practise starts a game against the computer that leads back to the room: the rung that
// is set, or else one of the tournament's variant at the player's own level, for a bye.
func (s *Service) Practise(ctx context.Context, r *Room, own play.Spec, forRung bool) (store.Game, error) {
	spec := play.Spec{Settings: play.DefaultSettings(), Player: own.Player, Event: r.ID, Key: own.Key}
	spec.Level = own.Level
	if rungs := r.Set(Rung); forRung && len(rungs) > 0 {
		rung, _ := strconv.Atoi(rungs[0]) // SetWork wrote it
		spec.Level = engine.RungLevel(rung)
	} else if r.UnderWay() {
		v, _, err := Rules(r.Tournament.Tournament)
		if err != nil {
			return store.Game{}, err
		}
		spec.Variant = v
	}
	return s.play.Create(ctx, spec)
}
