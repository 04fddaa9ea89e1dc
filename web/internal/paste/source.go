package paste

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A source is the text of one game, as it is taken apart.
type source struct {
	text      string
	firstLine int
	// masked is the text made [plain], with spaces for its tags and comments. Every
	// span is of this.
	masked   string
	found    []foundTag
	comments []token
	// lines hold what has not been taken yet.
	lines []line

	// tags are keyed by their lower-case names.
	tags map[string]string
	// tree is the variations and comments that a link to our analysis holds.
	tree string
	// ply, unless empty, is how many of such a link's moves are on its board.
	ply string
	// form, unless empty, is what the moves or the position were translated from.
	form Notation
}

// A span is a part of a text, in bytes.
type span struct{ from, to int }

// A line is a line of the text, or what is left of it on one side of a link or position.
type line struct {
	span
	number int
	text   string
	// translated is set if the text stands for the span, rather than being it.
	translated bool
}

// slice returns part of a line that is not translated.
func (l line) slice(from, to int) line {
	return line{span: span{l.from + from, l.from + to}, number: l.number, text: l.text[from:to]}
}

// A foundTag is a tag where it stands.
type foundTag struct {
	span
	name, value string
}

var (
	tagOrComment = regexp.MustCompile(`(?i)\[[\s\p{Zs}]*(?:([a-z]\w*)[\s\p{Zs}]*(?:"((?:\\.|[^"\\\n])*)"|[“”„'‘’](.*?)[“”'‘’])` +
		`|(variant|position) +([^"\[\]\n]+))[\s\p{Zs}]*\]|\{([^{}]*)\}|｛([^｛｝]*)｝`)
	unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\u0022`, `"`)
)

func newSource(text string, firstLine int) *source {
	s := &source{text: text, firstLine: firstLine, tags: map[string]string{}}
	var masked strings.Builder
	done := 0
	for _, at := range tagOrComment.FindAllStringSubmatchIndex(text, -1) {
		group := func(i int) string { return text[max(at[2*i], 0):max(at[2*i+1], 0)] }
		masked.WriteString(plain(text[done:at[0]]))
		from := masked.Len()
		masked.WriteString(blank(plain(group(0))))
		if name := cmp.Or(group(1), group(4)); name != "" {
			s.found = append(s.found, foundTag{span{from, masked.Len()}, strings.ToLower(name), cmp.Or(unescape.Replace(group(2)), group(3), group(5))})
		} else {
			s.comments = append(s.comments, token{span{from, masked.Len()}, comment, group(6) + group(7)})
		}
		done = at[1]
	}
	s.masked = masked.String() + plain(text[done:])
	from := 0
	for text := range strings.SplitSeq(s.masked, "\n") {
		s.lines = append(s.lines, line{span: span{from, from + len(text)}, number: firstLine + len(s.lines), text: text})
		from += len(text) + 1
	}
	return s
}

// blank keeps a text's length and line ends.
func blank(text string) string {
	spaces := []byte(text)
	for i, b := range spaces {
		if b != '\n' {
			spaces[i] = ' '
		}
	}
	return string(spaces)
}

// lineOf returns the index of the first line that matches, or -1.
func (s *source) lineOf(pattern *regexp.Regexp) int {
	return slices.IndexFunc(s.lines, func(l line) bool { return pattern.MatchString(l.text) })
}

// original returns where a span lies in the text as it was given.
func (s *source) original(of span) span {
	found, at := span{-1, len(s.text)}, 0
	for i, r := range s.text {
		if at >= of.from && found.from < 0 {
			found.from = i
		}
		if at >= of.to {
			found.to = i
			break
		}
		if ' ' <= r && r < utf8.RuneSelf {
			at++
		} else {
			at += len(plain(string(r)))
		}
	}
	if found.from < 0 {
		found.from = found.to
	}
	return found
}

// A Fault is a refusal with its place.
type Fault struct {
	Cause error
	// From and To are offsets in the game's decoded text.
	From, To int
	// Notation is the one in which the moves were being read, if they were.
	Notation Notation
}

func (f *Fault) Error() string { return f.Cause.Error() }

func (f *Fault) Unwrap() error { return f.Cause }

// faultAt places a refusal in the masked text. [source.refuse] moves it to the original.
func faultAt(at span, cause error) error {
	if cause == nil {
		return nil
	}
	return &Fault{Cause: cause, From: at.from, To: at.to}
}

func (s *source) refuse(err error, n Notation) Game {
	if f, placed := err.(*Fault); placed { //nolint:errorlint // nothing here wraps one
		at := s.original(span{f.From, f.To})
		err = &Fault{f.Cause, at.from, at.to, n}
	}
	return Game{Line: s.firstLine, Err: err}
}

// LeftOut tells of text that is no part of a game: titles, notes and unknown tags.
type LeftOut struct {
	// Starts holds how the first few pieces begin, and More counts the rest.
	Starts []string
	More   int
}

const (
	mostStarts = 4
	startRunes = 40
)

// add notes a piece. text is called only if its start is needed.
func (l *LeftOut) add(text func() string) {
	if len(l.Starts) == mostStarts {
		l.More++
		return
	}
	start := []rune(strings.Join(strings.Fields(text()), " "))
	if len(start) > startRunes {
		start = append(start[:startRunes], '…')
	}
	if len(start) > 0 {
		l.Starts = append(l.Starts, string(start))
	}
}

func (s *source) leaveOut(pieces []span) (left LeftOut) {
	slices.SortFunc(pieces, func(a, b span) int { return a.from - b.from })
	for _, piece := range pieces {
		left.add(func() string {
			at := s.original(piece)
			return s.text[at.from:at.to]
		})
	}
	return left
}
