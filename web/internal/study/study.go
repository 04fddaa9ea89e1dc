// Package study is a game with its variations and comments.
package study

import (
	"slices"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
)

// The limits keep the record of any study small enough to import.
const (
	maxMoves        = 2000
	maxCommentBytes = 24_000
)

// A Study is a tree of moves. It is changed in place.
type Study struct {
	// Root is the starting position.
	Root *Node
	// record has the tags, and the start for its history.
	record game.Record
	// end is nil unless the main line stops short of the end of the board's game and
	// must not grow, as after a resignation. Moves from there are variations.
	end *Node

	moves, commentBytes int
}

// A Node is a move, and the position after it.
type Node struct {
	Parent *Node
	// Next holds the moves from here. The first goes on with the line, and the rest
	// start variations.
	Next     []*Node
	Move     engine.Move
	Position engine.Position
	// Ply counts the moves from the root.
	Ply     int
	Comment string
}

// New returns the study of a game.
func New(r game.Record) *Study {
	s := &Study{Root: &Node{Position: r.History.Position(0)}}
	last, _ := s.Add(r.History) // no game is as long as the limit
	s.Conclude(last, r)
	return s
}

// Conclude gives the study the tags of a record, and makes its moves, which end at
// last, the main line.
func (s *Study) Conclude(last *Node, r game.Record) {
	s.record, s.end = r, nil
	s.record.History = r.History.Until(0)
	if r.Result == last.Position.Outcome() {
		s.record.Result = engine.Ongoing // the board tells it, however the main line changes
	}
	if s.record.Result != engine.Ongoing || len(last.Next) > 0 {
		s.end = last
	}
	for n := last; n.Parent != nil; n = n.Parent {
		n.lead()
	}
}

// Record returns the main line, with the tags.
func (s *Study) Record() game.Record {
	r := s.record
	if r.History = s.History(s.MainEnd()); s.end == nil {
		r.Result = r.History.Last().Outcome()
	}
	return r
}

// MainEnd returns the last node of the main line.
func (s *Study) MainEnd() *Node {
	if s.end != nil {
		return s.end
	}
	return s.Root.leaf()
}

// LineEnd returns the end of the line that goes on from n.
func (s *Study) LineEnd(n *Node) *Node {
	if end := s.MainEnd(); n.LeadsTo(end) {
		return end
	}
	return n.leaf()
}

// Fork returns the last node on the way to n that is in the main line.
func (s *Study) Fork(n *Node) *Node {
	fork := s.MainEnd().At(n.Ply)
	for n = n.At(fork.Ply); n != fork; n = n.Parent {
		fork = fork.Parent
	}
	return fork
}

// History returns the moves that lead to n.
func (s *Study) History(n *Node) game.History {
	start := s.record.History
	h, _ := game.Replay(start.Variant(), start.Setup(), n.line()) // each was legal when it was added
	return h
}

// Nodes lists the root and then every move, each before those that follow it.
func (s *Study) Nodes() []*Node { return s.Root.appendTree(nil) }

// Varies reports whether there are moves off the main line.
func (s *Study) Varies() bool { return s.moves > s.MainEnd().Ply }

// Plain reports whether there is nothing but the main line.
func (s *Study) Plain() bool { return s.commentBytes == 0 && !s.Varies() }

func (n *Node) appendTree(nodes []*Node) []*Node {
	nodes = append(nodes, n)
	for _, next := range n.Next {
		nodes = next.appendTree(nodes)
	}
	return nodes
}

func (n *Node) leaf() *Node {
	for len(n.Next) > 0 {
		n = n.Next[0]
	}
	return n
}

// lead puts n before its siblings.
func (n *Node) lead() {
	siblings := n.Parent.Next
	copy(siblings[1:], siblings[:slices.Index(siblings, n)])
	siblings[0] = n
}

// At returns the node after so many of the moves that lead to n, or n if there are fewer.
func (n *Node) At(ply int) *Node {
	for n.Ply > ply {
		n = n.Parent
	}
	return n
}

// ReadPly reads a count of moves from 0 to most. It returns otherwise for no text, and with a refusal.
func ReadPly(text string, most, otherwise int) (int, error) {
	if text == "" {
		return otherwise, nil
	}
	ply, err := strconv.Atoi(text)
	if err != nil || ply < 0 || ply > most {
		return otherwise, refusal.New("bad-ply", "ply", engine.Quote(text, 20), "most", most)
	}
	return ply, nil
}

// LeadsTo reports whether other is n or comes after it.
func (n *Node) LeadsTo(other *Node) bool { return other.At(n.Ply) == n }

// Notation returns the move as text. The root has none.
func (n *Node) Notation() string { return n.Parent.Position.FormatMove(n.Move) }

// Side returns who made the move.
func (n *Node) Side() engine.Side { return n.Position.Turn().Other() }

// Number returns the number that a record gives to the move.
func (n *Node) Number() int { return (n.Ply-int(n.Side()))/2 + 1 }

func (n *Node) line() string {
	texts := make([]string, n.Ply)
	for ; n.Parent != nil; n = n.Parent {
		texts[n.Ply-1] = n.Notation()
	}
	return strings.Join(texts, " ")
}

// Play returns the node after a move from n. A new move comes after those already there.
func (s *Study) Play(n *Node, m engine.Move) (*Node, error) {
	if i := slices.IndexFunc(n.Next, func(next *Node) bool { return next.Move == m }); i >= 0 {
		return n.Next[i], nil
	}
	position, err := n.Position.Play(m)
	switch {
	case err != nil:
		return n, err
	case n.Ply == game.MaxMoves:
		return n, refusal.New("too-many-moves", "most", game.MaxMoves)
	case s.moves == maxMoves:
		return n, refusal.New("study-moves", "most", maxMoves)
	}
	if s.end == s.Root {
		s.dropResult() // a record has no way to write a variation of no move
	}
	next := &Node{Parent: n, Move: m, Position: position, Ply: n.Ply + 1}
	n.Next, s.moves = append(n.Next, next), s.moves+1
	return next, nil
}

// Add plays a line from the root, and returns its last node.
func (s *Study) Add(h game.History) (n *Node, err error) {
	n = s.Root
	for ply := 0; ply < h.Len() && err == nil; ply++ {
		n, err = s.Play(n, h.Move(ply))
	}
	return n, err
}

// A record ends a comment at the first brace.
var braces = strings.NewReplacer("{", "(", "}", ")")

func clean(comment string) string { return braces.Replace(oneLine(comment)) }

// SetComment replaces what is said of a node, by one line of text.
func (s *Study) SetComment(n *Node, text string) error { return s.setClean(n, clean(text)) }

func (s *Study) setClean(n *Node, text string) error {
	total := s.commentBytes - len(n.Comment) + len(text)
	if total > maxCommentBytes {
		return refusal.New("study-comments", "most", maxCommentBytes/1000)
	}
	n.Comment, s.commentBytes = text, total
	return nil
}

// Promote puts the variation that n is in before the line that it branches from.
func (s *Study) Promote(n *Node) {
	for ; n.Parent != nil; n = n.Parent {
		if n != n.Parent.Next[0] || n.Parent == s.end {
			if n.lead(); s.end != nil && n.Parent.LeadsTo(s.end) {
				s.dropResult()
			}
			return
		}
	}
}

// Delete removes a move and all that follows it. It leaves the root alone.
func (s *Study) Delete(n *Node) {
	if n.Parent == nil {
		return
	}
	if s.end != nil && n.LeadsTo(s.end) {
		s.dropResult()
	}
	for _, gone := range n.appendTree(nil) {
		s.moves, s.commentBytes = s.moves-1, s.commentBytes-len(gone.Comment)
	}
	n.Parent.Next = slices.DeleteFunc(n.Parent.Next, func(next *Node) bool { return next == n })
}

// dropResult is for when the main line is no longer the game that had the result.
func (s *Study) dropResult() {
	s.end, s.record.Result, s.record.Termination = nil, engine.Ongoing, game.Unfinished
}
