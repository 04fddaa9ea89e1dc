package view

import (
	"slices"
	"strconv"
	"strings"

	"example.com/uttt/templates"
	"example.com/uttt/web/internal/study"
)

// tree returns the moves with their variations and comments, and what changes them.
func (a AnalysisPage) tree(p *presenter) *templates.Tree {
	at, record := a.At(), a.Study.Record()
	t := &templates.Tree{Lead: a.Study.Root.Comment, Tools: a.treeTools(p), Comment: at.Comment, CommentOn: p.Say("analysis.comment.start")}
	if record.Names != [2]string{} {
		t.Players = p.players(record)
	}
	if t.Clock = p.timeControl(record); t.Players != "" || record.Result != record.History.Last().Outcome() {
		t.Result = p.ending(record)
	}
	if at.Parent != nil {
		t.CommentOn = p.Say("analysis.comment.move", "move", at.Notation())
	}
	if a.Unsaved != "" {
		t.Comment, t.Editing = a.Unsaved, true
	}
	drawing := treeDrawing{presenter: p, at: at, index: map[*study.Node]int{}, line: map[*study.Node]bool{}}
	for i, n := range a.Study.Nodes() {
		drawing.index[n] = i
	}
	for n := a.End; n != nil; n = n.Parent {
		drawing.line[n] = true
	}
	if t.Moves = drawing.moves(a.Study.Steps()); len(at.Next) > 1 {
		for _, next := range at.Next {
			t.Choices = append(t.Choices, drawing.move(next))
		}
	}
	return t
}

type treeDrawing struct {
	*presenter
	at    *study.Node
	index map[*study.Node]int
	// line holds the nodes of the line that is being stepped through.
	line map[*study.Node]bool
}

func (d treeDrawing) move(n *study.Node) templates.TreeMove {
	move := templates.TreeMove{
		Text: n.Notation(), Label: d.Say("study.step", "side", d.sides[n.Side()], "move", n.Notation()), Comment: n.Comment, Current: n == d.at,
		Field: templates.Field{Name: "node", Value: strconv.Itoa(d.index[n])},
	}
	if d.line[n] {
		move.Field = templates.Field{Name: "go", Value: strconv.Itoa(n.Ply)}
	}
	return move
}

func (d treeDrawing) moves(steps []study.Step) (moves []templates.TreeMove) {
	for _, step := range steps {
		if step.Again {
			continue
		}
		step.Numbered = step.Numbered || len(moves) == 0
		move := d.move(step.Node)
		move.Number = strings.Replace(step.Label(), "...", "…", 1)
		for _, variation := range step.Variations {
			move.Variations = append(move.Variations, d.moves(variation))
		}
		moves = append(moves, move)
	}
	return moves
}

// treeTools stay in their places for as long as there are variations, whether or not they apply.
func (a AnalysisPage) treeTools(p *presenter) (tools []templates.Link) {
	at, here := a.At(), a.Path()
	edit := func(kind EditKind, keys string) templates.Link {
		query := a.query()
		query.Set("do", string(kind))
		return templates.Link{ID: string(kind), Label: p.Say("analysis.tool." + string(kind)), Keys: keys, Href: withQuery(analysisPath, query)}
	}
	if a.Study.Varies() {
		next := templates.Link{ID: "next-variation", Label: p.Say("analysis.tool.next"), Keys: "N", Href: here, Why: p.Say("analysis.tool.no-other")}
		if at.Parent != nil && len(at.Parent.Next) > 1 {
			siblings := at.Parent.Next
			next.Why, next.Href = "", a.pathWith(func(e *Exploration) { e.GoTo(siblings[(slices.Index(siblings, at)+1)%len(siblings)]) })
		}
		back := templates.Link{ID: "return", Label: p.Say("analysis.tool.return"), Keys: "E", Href: a.pathWith(func(e *Exploration) { e.GoTo(e.Study.Fork(at)) })}
		if a.End == a.Study.MainEnd() {
			back.Why = p.Say("analysis.tool.on-main")
		}
		promote := edit(promoted, "P")
		if !a.inVariation() {
			promote.Href, promote.Why = here, p.Say("analysis.tool.on-main")
		}
		tools = append(tools, next, back, promote)
	}
	if len(a.Study.Root.Next) > 0 {
		remove := edit(deleted, "Delete Backspace")
		if at.Parent == nil {
			remove.Href, remove.Why = here, p.Say("study.at-start")
		}
		tools = append(tools, remove)
	}
	if a.Edit.Undo != "" {
		tools = append(tools, templates.Link{ID: "undo-edit", Label: p.Say("analysis.tool.undo"), Keys: "Z", Href: a.Edit.Undo})
	}
	return tools
}

func (e Edit) notice(p *presenter) string {
	notice := p.Say("analysis.done."+string(e.Kind), "move", e.Move, "count", e.Moves)
	if e.LostResult {
		return then(notice, p.Say("analysis.lost-result"))
	}
	return notice
}
