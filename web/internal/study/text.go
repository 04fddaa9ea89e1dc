package study

import (
	"fmt"
	"regexp"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
)

// A Step is a move where a record has it, with the variations that follow it there.
type Step struct {
	*Node
	// Numbered is set if the move has its number before it.
	Numbered bool
	// Again is set if it is the game's last move, repeated to lead to those after it.
	Again      bool
	Variations [][]Step
}

// Steps lays out the main line.
func (s *Study) Steps() []Step { return s.steps(s.Root.Next, nil) }

// steps lays out the line of the first of some siblings, with the rest as variations
// of it. It leaves out omit and what follows that.
func (s *Study) steps(siblings []*Node, omit *Node) (line []Step) {
	for interrupted := true; len(siblings) > 0 && siblings[0] != omit; {
		n := siblings[0]
		step := Step{Node: n, Numbered: interrupted || n.Side() == engine.First}
		for _, other := range siblings[1:] {
			if other != omit {
				step.Variations = append(step.Variations, s.steps([]*Node{other}, omit))
			}
		}
		if siblings = n.Next; n == s.end {
			if after := s.steps(siblings, omit); len(after) > 0 {
				after[0].Numbered = after[0].Side() == engine.First
				step.Variations = append(step.Variations, append([]Step{{Node: n, Numbered: true, Again: true}}, after...))
			}
			siblings = nil
		}
		line, interrupted = append(line, step), n.Comment != "" || step.Variations != nil
	}
	return line
}

// Label returns the move's number as a record writes it, if it has one there.
func (s Step) Label() string {
	if !s.Numbered {
		return ""
	}
	return fmt.Sprint(s.Number(), [...]string{".", "..."}[s.Side()])
}

// String returns the record, with variations in brackets and comments in braces.
func (s *Study) String() string {
	if s.Plain() {
		return s.Record().Portable()
	}
	return s.Record().Annotated(s.text(s.Steps(), true))
}

// Without returns what [Parse] reads: the moves and comments, less as much of the line
// that ends at last as [Study.Add] would put back. It is empty if that is everything.
func (s *Study) Without(last *Node) string {
	if s.Plain() && last == s.MainEnd() {
		return ""
	}
	var omit *Node
	for n := last; n.Parent != nil && n != s.end && n.Comment == "" && n == n.Parent.Next[len(n.Parent.Next)-1]; n = n.Parent {
		if len(n.Next) > 0 && n.Next[0] != omit || n.Parent == s.end && s.record.Result == engine.Ongoing {
			break
		}
		omit = n
	}
	return s.text(s.steps(s.Root.Next, omit), false)
}

func (s *Study) text(line []Step, numbers bool) string {
	return strings.Join(append(commentWords(s.Root), words(line, numbers)...), " ")
}

func words(line []Step, numbers bool) (all []string) {
	for _, step := range line {
		if numbers && step.Numbered {
			all = append(all, step.Label())
		}
		if all = append(all, step.Notation()); !step.Again {
			all = append(all, commentWords(step.Node)...)
		}
		for _, variation := range step.Variations {
			all = append(all, "("+strings.Join(words(variation, numbers), " ")+")")
		}
	}
	return all
}

func commentWords(n *Node) []string {
	if n.Comment == "" {
		return nil
	}
	return []string{"{" + n.Comment + "}"}
}

// A Cursor adds to a study in the order of a record's text.
type Cursor struct {
	Study *Study
	// At is the node after the last move.
	At *Node
	// outer holds where each open variation returns to.
	outer []*Node
}

// Begin returns a cursor in a new study, which starts where a history does.
func Begin(start game.History) Cursor {
	s := New(game.Record{History: start.Until(0)})
	return Cursor{Study: s, At: s.Root}
}

// Depth returns how many variations are open.
func (c *Cursor) Depth() int { return len(c.outer) }

// Play makes a move.
func (c *Cursor) Play(m engine.Move) (err error) {
	c.At, err = c.Study.Play(c.At, m)
	return err
}

// Comment adds to what is said of the last move.
func (c *Cursor) Comment(text string) error {
	if text = clean(text); text == "" {
		return nil
	}
	return c.Study.setClean(c.At, strings.TrimPrefix(c.At.Comment+" "+text, " "))
}

// Open starts a variation that takes the place of the last move.
func (c *Cursor) Open() error {
	if c.At.Parent == nil {
		return refusal.New("variation-first")
	}
	c.outer, c.At = append(c.outer, c.At), c.At.Parent
	return nil
}

// Close ends a variation.
func (c *Cursor) Close() error {
	if c.Depth() == 0 {
		return refusal.New("variation-not-open")
	}
	c.At, c.outer = c.outer[c.Depth()-1], c.outer[:c.Depth()-1]
	return nil
}

// End refuses a text that stops within a variation.
func (c *Cursor) End() error {
	if c.Depth() > 0 {
		return refusal.New("variation-not-closed")
	}
	return nil
}

var item = regexp.MustCompile(`\{[^{}]*\}|[()]|[^\s(){}]+|[{}]`)

// Parse reads moves without numbers, variations and comments. The cursor is at the
// end of the main line.
func Parse(start game.History, text string) (c Cursor, err error) {
	c = Begin(start)
	for _, text := range item.FindAllString(text, -1) {
		switch {
		case text == "(":
			err = c.Open()
		case text == ")":
			err = c.Close()
		case len(text) > 1 && text[0] == '{':
			err = c.Comment(text[1 : len(text)-1])
		default:
			err = c.playText(text)
		}
		if err != nil {
			return c, err
		}
	}
	return c, c.End()
}

func (c *Cursor) playText(text string) error {
	m, err := c.At.Position.ParseMove(text)
	if err == nil {
		err = c.Play(m)
	}
	if err != nil {
		return refusal.New("bad-move", "number", c.At.Ply+1, "move", engine.Quote(text, 20), "cause", err)
	}
	return nil
}
