package paste

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
)

var (
	// No notation has three letters in a row, nor two outside the compass's.
	proseWord = regexp.MustCompile(`(?i)(?:^|[^\pL\pN/-])(?:\pL{3,}(?:$|[^\pL/-])|\pL{4,}|[^\PLnsewc]\pL(?:$|[ .:])|\pL[^\PLnsewc](?:$|[ .:]))|[\p{Han}\p{Hangul}]`)
	// counted matches the numbers that titles hold: dates, times and "game 12".
	counted = regexp.MustCompile(`(?i)\b(?:\d{4}[-/.]\d\d?[-/.]\d\d?(?:T[\d:.]+Z?)?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?:\d\d(?::\d\d)?` +
		`|\d\d? (?:january|february|march|april|may|june|july|august|september|october|november|december|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b` +
		`|(?:game|round|match|page|no\.?) ?#?\d+(?: of \d+)?(?:$|[^-\d]))`)
	label      = regexp.MustCompile(`^([^:]*\pL[^:]*):(.*)$`)
	startsGame = regexp.MustCompile(`(?i)^(?:\d\d?|\d *-+ *\d+|[a-o]\d\d?|(?:[a-c][1-3]){2}|[nsewc]{1,2}/[nsewc]{1,2}|\d[xo])$`)
)

func uncounted(line string) string { return counted.ReplaceAllString(line, " title ") }

// isProse reports whether a line reads as a title or a note: it has a word, and
// does not start as moves do.
func isProse(line string) bool {
	line = uncounted(line)
	tokens := scan(line)
	return proseWord.MatchString(line) && len(tokens) > 0 && tokens[0].kind == word && !startsGame.MatchString(tokens[0].text)
}

// firstMoveLine returns the index of the first line that is neither blank nor prose, or -1.
func firstMoveLine(lines []string) int {
	return slices.IndexFunc(lines, func(line string) bool { return !isProse(line) && len(scan(line)) > 0 })
}

// A note is a line of prose, with those of its words that could be moves.
type note struct {
	line  int
	text  string
	moves []token
}

func (n note) refusal() error {
	return refusal.New("import-words-and-moves", "line", n.line, "text", engine.Quote(strings.TrimSpace(n.text), 40), "move", strconv.Quote(n.moves[0].text))
}

// moveTokens returns the tokens of the lines that hold the game, without a
// title above them or notes below.
func moveTokens(lines []string, start game.History) ([]token, error) {
	var tokens []token
	var titles []note
	endedAt := 0
	// Only results may join the tokens after a note, so every note can share one reading.
	readSoFar := sync.OnceValues(func() (reader, error) {
		r := reader{history: start}
		err := r.readAll(tokens)
		return r, err
	})
	for i, whole := range lines {
		for line := range strings.SplitSeq(whole, "\n") {
			if parts := label.FindStringSubmatch(line); parts != nil && isProse(parts[1]) && labelsMoves(parts[1], parts[2], start) {
				line = parts[2]
			}
			if !isProse(line) {
				found := scan(line)
				if endedAt > 0 && slices.ContainsFunc(found, func(t token) bool { return t.kind != result }) {
					return nil, refusal.New("import-words-between", "line", endedAt)
				}
				tokens = append(tokens, found...)
				continue
			}
			n := note{i + 1, line, possibleMoves(uncounted(line), start)}
			switch {
			case len(tokens) == 0:
				titles = append(titles, n)
			case mayContinue(n, readSoFar, start):
				return nil, n.refusal()
			default:
				endedAt = n.line
			}
		}
	}
	for _, n := range titles {
		if mayBegin(n, tokens, start) {
			return nil, n.refusal()
		}
	}
	return tokens, nil
}

func possibleMoves(line string, start game.History) []token {
	return slices.DeleteFunc(scan(line), func(t token) bool {
		_, _, err := parseMove(start.Last(), strings.TrimRight(t.text, "."))
		return err != nil
	})
}

// labelsMoves reports whether a line is like "Moves: 5-5" or "My game: 5-5 5-3".
func labelsMoves(label, rest string, start game.History) bool {
	if isProse(rest) || len(possibleMoves(uncounted(label), start)) > 0 {
		return false
	}
	return strings.HasSuffix(strings.ToLower(strings.TrimSpace(label)), "moves") || len(possibleMoves(uncounted(rest), start)) > 1
}

// mayBegin reports whether a title might hold the first moves of the game.
func mayBegin(n note, body []token, start game.History) bool {
	if len(n.moves) == 0 || len(body) > 0 && body[0].kind == number {
		return false // the numbers show whether moves are missing
	}
	// Beside a move, anything with a digit or a slash may be another with a slip in it.
	shaped := slices.DeleteFunc(scan(uncounted(n.text)), func(t token) bool {
		return t.kind == result || !strings.ContainsAny(t.text, "/0123456789")
	})
	return len(shaped) > 1 || len(n.moves) > 1 || legal(start, append(slices.Clip(n.moves), body[:min(1, len(body))]...))
}

// mayContinue reports whether a note below the game might hold its next move.
func mayContinue(n note, readBody func() (reader, error), start game.History) bool {
	if len(n.moves) == 0 {
		return false
	}
	r, err := readBody()
	return err == nil && r.read(n.moves[0], true) == nil || len(n.moves) > 1 && legal(start, n.moves[:2])
}

func legal(start game.History, tokens []token) bool {
	r := reader{history: start}
	return r.readAll(tokens) == nil
}
