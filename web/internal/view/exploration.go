package view

import (
	"net/url"
	"slices"
	"strconv"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/study"
)

const (
	analysisPath = "/analysis"
	// longTree is the most of a tree that goes in an address. Proxies allow 4 KB
	// for all of an answer's headers.
	longTree = 1000
)

// An Exploration is the whole state of the analysis page.
type Exploration struct {
	Study *study.Study
	// End is the last node of the line to step through, and Ply how many of its moves are on the board.
	End *study.Node
	Ply int
	// Values asks for a value on every playable square.
	Values bool
	// Imported is how the game was read, until the visitor has seen enough of that.
	Imported url.Values
	// storedTree is kept under the name storedID.
	storedID, storedTree string
}

// AnalysisPath returns the address of a game's analysis, after some of its moves.
func AnalysisPath(h game.History, ply int) string {
	e := explore(study.New(game.Record{History: h}))
	e.Ply = ply
	return e.Path()
}

// explore starts at the end of the main line.
func explore(s *study.Study) *Exploration {
	e := &Exploration{Study: s}
	e.GoTo(s.MainEnd())
	return e
}

// At returns the node that is on the board.
func (e *Exploration) At() *study.Node { return e.End.At(e.Ply) }

// Board returns the moves that are on the board.
func (e *Exploration) Board() game.History { return e.Study.History(e.At()) }

// GoTo puts a node on the board, with the rest of its line ahead.
func (e *Exploration) GoTo(n *study.Node) { e.End, e.Ply = e.Study.LineEnd(n), n.Ply }

// GoToNode is GoTo for an index of [study.Study.Nodes], if there is such a node.
func (e *Exploration) GoToNode(index int) bool {
	nodes := e.Study.Nodes()
	found := 0 <= index && index < len(nodes)
	if found {
		e.GoTo(nodes[index])
	}
	return found
}

// Play makes a move on the board. One that the tree lacks is added to it.
func (e *Exploration) Play(m engine.Move) error {
	next, err := e.Study.Play(e.At(), m)
	switch {
	case err != nil:
	case next.LeadsTo(e.End):
		e.Ply++
	default:
		e.GoTo(next)
	}
	return err
}

// An Edit is a change that has just been made to the tree.
type Edit struct {
	Kind EditKind
	// Move is where it was made, and Moves how many were deleted.
	Move  string
	Moves int
	// LostResult is set if the main line is no longer the game that had the result.
	LostResult bool
	// Undo is the address of the state before it, if Back would not be enough.
	Undo string
}

// An EditKind is what an [Edit] did.
type EditKind string

// The kinds. The first two are values of the query "do".
const (
	promoted EditKind = "promote"
	deleted  EditKind = "delete"
	// Commented is a change to a comment.
	Commented EditKind = "comment"
)

// Do promotes or deletes the move on the board.
func (e *Exploration) Do(action string) (Edit, error) {
	at, hadResult := e.At(), e.offBoardResult()
	edit := Edit{Kind: EditKind(action), Undo: e.Path(), Moves: len(e.Study.Nodes())}
	switch {
	case edit.Kind == promoted && e.inVariation():
		e.Study.Promote(at)
	case edit.Kind == deleted && at.Parent != nil:
		e.Study.Delete(at)
		e.GoTo(at.Parent)
	default:
		return Edit{}, refusal.New("bad-edit", "text", engine.Quote(action, 20))
	}
	edit.Move, edit.Moves, edit.LostResult = at.Notation(), edit.Moves-len(e.Study.Nodes()), hadResult && !e.offBoardResult()
	return edit, nil
}

func (e *Exploration) offBoardResult() bool {
	return e.Study.Record().Result != e.Study.MainEnd().Position.Outcome()
}

func (e *Exploration) inVariation() bool { return !e.At().LeadsTo(e.Study.MainEnd()) }

// Tree returns the whole tree as text.
func (e *Exploration) Tree() string { return e.Study.Without(e.Study.Root) }

// Long reports whether the tree should be stored, and not be in the address.
func (e *Exploration) Long() bool {
	return !e.Study.Plain() && len(url.QueryEscape(e.Tree())) > longTree
}

// StoredAs has addresses give a name for the tree, for as long as it stays the same.
func (e *Exploration) StoredAs(id string) { e.storedID, e.storedTree = id, e.Tree() }

// Stored reports whether the tree has such a name.
func (e *Exploration) Stored() bool { return e.storedID != "" && e.storedTree == e.Tree() }

// lineQuery is all of the state but the tree and how it was imported.
func (e *Exploration) lineQuery() url.Values {
	query := RecordQuery(e.Study.Record())
	if query.Del("moves"); e.End.Ply > 0 {
		query.Set("moves", e.Study.History(e.End).String())
	}
	if e.Ply < e.End.Ply {
		query.Set("ply", strconv.Itoa(e.Ply))
	}
	if e.Values {
		query.Set("values", "1")
	}
	return query
}

// SharedQuery returns what a short link stores beside [Exploration.Tree]. It is never empty.
func (e *Exploration) SharedQuery() string {
	query := e.lineQuery()
	query.Set("ply", strconv.Itoa(e.Ply))
	return query.Encode()
}

func (e *Exploration) query() url.Values {
	query := e.lineQuery()
	if e.Stored() {
		query.Set("study", e.storedID)
	} else if tree := e.Study.Without(e.End); tree != "" {
		query.Set("game", tree)
	}
	for name, values := range e.Imported {
		query[name] = slices.Clone(values)
	}
	return query
}

// Path returns the address of the state.
func (e *Exploration) Path() string { return withQuery(analysisPath, e.query()) }

// pathWith returns the address of the state after a change that leaves the tree alone.
func (e Exploration) pathWith(change func(*Exploration)) string {
	change(&e)
	return e.Path()
}
