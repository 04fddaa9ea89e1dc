package paste

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
)

var (
	// No notation has three letters in a row, and few have two.
	proseWord = regexp.MustCompile(`(?i)(?:^|[^\pL\pN/-])(?:\pL{3,}(?:$|[^\pL/-])|\pL{4,}|[^\PLnsewc]\pL(?:$|[ .:])|\pL[^\PLnsewc](?:$|[ .:]))|[\p{Han}\p{Hangul}]`)
	// counted matches the numbers that titles hold: dates, times and "game 12".
	counted = regexp.MustCompile(`(?i)\b(?:\d{4}[-/.]\d\d?[-/.]\d\d?(?:T[\d:.]+Z?)?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?:\d\d(?::\d\d)?` +
		`|\d\d? (?:january|february|march|april|may|june|july|august|september|october|november|december|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b` +
		`|(?:game|round|match|page|no\.?) ?#?\d+(?: of \d+)?(?:$|[^-\d]))`)
	label      = regexp.MustCompile(`^([^:]*\pL[^:]*):`)
	movesLabel = regexp.MustCompile(`(?i)^\W*(?:moves|position)\W*$`)
	startsGame = regexp.MustCompile(`(?i)^(?:\d\d?|\d *-+ *\d+|(?:[a-o]\d\d?)+|[nsewc]{1,2}/[nsewc]{1,2}|\d[xo])$`)
	// letterPairs allows for a letter too many.
	letterPairs = regexp.MustCompile(`(?i)^[\W\d]*(?:[a-z]{2,3}(?:[\W\d]+|$))+$`)
)

func uncounted(line string) string { return counted.ReplaceAllString(line, " title ") }

// isProse reports whether a line reads as a title or a note: it has a word, and
// does not start as moves do.
func isProse(line string) bool {
	if line = uncounted(line); !proseWord.MatchString(line) {
		return false
	}
	tokens := scan(strings.TrimLeft(line, separators+"()"))
	return len(tokens) > 0 && tokens[0].kind == word && !startsGame.MatchString(tokens[0].text)
}

func isBlank(l line) bool { return strings.Trim(l.text, separators+"()") == "" }

func holdsMoves(l line) bool { return !isBlank(l) && !isProse(l.text) }

// lettered reports whether the moves are pairs of letters, which otherwise pass for words.
func lettered(lines []line) bool {
	pairs := 0
	for _, l := range lines {
		if letterPairs.MatchString(l.text) {
			pairs += count(l.tokens(), func(t token) bool { return moveShapes[letters].MatchString(strings.ToLower(t.text)) })
		} else if holdsMoves(l) && parseResult(l.text) == engine.Ongoing {
			return false
		}
	}
	return pairs > 1
}

func count[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}

// A body is the lines of a text that hold the game, and the prose around them.
type body struct {
	start game.History
	// marked are the notations whose moves are looked for in prose.
	marked        []Notation
	lines         []line
	tokens        []token
	titles, notes []note
	labels        []span
}

// A note is a line of prose, with those of its words that could be moves.
type note struct {
	line
	words, moves []token
}

func (n note) refusal(move token) error {
	return faultAt(n.span, refusal.New("import-words-and-moves", "line", n.number, "text", engine.Quote(strings.TrimSpace(n.text), 40), "move", strconv.Quote(move.text)))
}

// newBody tells the game from a title above it and notes below.
func newBody(lines []line, start game.History, inLetters bool) (*body, error) {
	b := &body{start: start, marked: unmistakable[:1]}
	if nested(start.Last()) {
		if b.marked = unmistakable; inLetters {
			b.marked = append(slices.Clip(unmistakable), letters)
		}
	}
	prose := func(text string) bool { return isProse(text) && (!inLetters || !letterPairs.MatchString(text)) }
	for _, l := range lines {
		if at := label.FindStringIndex(l.text); at != nil && !l.translated {
			name, rest := l.slice(0, at[1]-1), l.slice(at[1], len(l.text))
			if isProse(name.text) && !prose(rest.text) && b.labelsMoves(name, rest) {
				if l = rest; !movesLabel.MatchString(name.text) {
					b.labels = append(b.labels, name.span)
				}
			}
		}
		switch {
		case prose(l.text) && len(b.tokens) == 0:
			b.titles = append(b.titles, b.note(l))
		case prose(l.text):
			b.notes = append(b.notes, b.note(l))
		case !isBlank(l) || len(b.tokens) > 0:
			tokens := l.tokens()
			if len(b.notes) > 0 && slices.ContainsFunc(tokens, func(t token) bool { return t.kind != result && t.kind != comment }) {
				last := b.notes[len(b.notes)-1]
				return nil, faultAt(last.span, refusal.New("import-words-between", "line", last.number))
			}
			b.lines, b.tokens = append(b.lines, l), append(b.tokens, tokens...)
		}
	}
	b.tokens = closeVariations(b.tokens)
	return b, nil
}

func (b *body) note(l line) note {
	n := note{line: l, words: closeVariations(scan(uncounted(l.text)))}
	for _, t := range n.words {
		if b.couldBeMove(t) {
			n.moves = append(n.moves, t)
		} else if run := splitRuns([]token{t}); len(run) > 1 {
			n.moves = append(n.moves, run...)
		}
	}
	return n
}

func (b *body) couldBeMove(t token) bool {
	return slices.ContainsFunc(b.marked, func(n Notation) bool { return n.fits(b.start.Last(), strings.TrimRight(t.text, ".")) })
}

// labelsMoves reports whether a line is like "Moves: 5-5" or "My game: 5-5 5-3".
func (b *body) labelsMoves(name, rest line) bool {
	if len(b.note(name).moves) > 0 {
		return false
	}
	after := b.note(rest)
	return strings.HasSuffix(strings.ToLower(strings.TrimSpace(name.text)), "moves") || len(after.moves) > 1 || count(after.words, loneDigit) > 3
}

// prose returns the parts of the text that the body leaves out.
func (b *body) prose() []span {
	spans := slices.Clone(b.labels)
	for _, n := range slices.Concat(b.titles, b.notes) {
		spans = append(spans, n.span)
	}
	return spans
}

// checkProse refuses a title or a note that might hold a move of a game as an
// attempt has it. read is the reader after its tokens, or nil if it refused them.
func (b *body) checkProse(a attempt, read *reader) error {
	if a.inDigits {
		for _, n := range slices.Concat(b.titles, b.notes) {
			if i := slices.IndexFunc(n.words, loneDigit); i >= 0 {
				return n.refusal(n.words[i])
			}
		}
	}
	for _, n := range b.notes {
		first := n.moves[:min(2, len(n.moves))] // the very first may be a move's number
		if read != nil && slices.ContainsFunc(first, read.allows) || len(first) > 1 && b.legal(a.notation, first) {
			return n.refusal(first[0])
		}
	}
	for _, n := range b.titles {
		if b.mayBegin(n, a) {
			return n.refusal(n.moves[0])
		}
	}
	return nil
}

// mayBegin reports whether a title might hold the first moves of the game.
func (b *body) mayBegin(n note, a attempt) bool {
	if len(n.moves) == 0 || len(a.tokens) > 0 && a.tokens[0].kind == number {
		return false // the numbers show whether moves are missing
	}
	// Beside a move, anything with a digit or a slash may be another with a slip in it.
	shaped := count(n.words, func(t token) bool { return t.kind != result && strings.ContainsAny(t.text, "/0123456789") })
	return shaped > 1 || len(n.moves) > 1 || b.legal(a.notation, slices.Concat(n.moves, a.tokens[:min(1, len(a.tokens))]))
}

func (b *body) legal(n Notation, tokens []token) bool {
	return newReader(b.start, n).readAll(tokens) == nil
}
