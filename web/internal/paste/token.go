package paste

import (
	"regexp"
	"strings"

	"example.com/uttt/engine"
)

type kind uint8

const (
	word   kind = iota // a move, if it is anything
	number             // a move number, with its full stop or bracket
	result
)

type token struct {
	kind kind
	text string
}

const (
	separators = ` ,;|+>/\-_=*#•·→"'“”‘’[]!?.&~` + "`"
	boundary   = `(?:$|[^\pL\pN])`
)

// shapes are tried in order. The first group is the token, and anything outside
// the groups only has to follow it.
var shapes = []struct {
	kind    kind
	pattern *regexp.Regexp
}{
	{result, regexp.MustCompile(`^(1 *-+ *0|0 *-+ *1|1/2 *-+ *1/2|0[.,]5 *-+ *0[.,]5)` + boundary)},
	{number, regexp.MustCompile(`^(\d{1,3}(?:\.+|[):]))`)},
	{word, regexp.MustCompile(`(?i)^((?:\d|[a-z]{1,2}) *[-/]+ *\d{1,2}|(?:\d|[a-z]{1,2}) *[-/]+ *[a-z]{1,2})` + boundary)},
	{word, regexp.MustCompile(`(?i)^([a-c][1-3][-/:][a-c][1-3])` + boundary)},
	{word, regexp.MustCompile(`^(\d-[\pL\pN]+|[\pL\pN]+|[^ ]+)`)},
}

var sideLabel = regexp.MustCompile(`(?i)(^|[ ,;.])[xo]:`)

// scan splits a line into tokens. Only separators are left out.
func scan(line string) []token {
	var tokens []token
	line = sideLabel.ReplaceAllString(line, "$1")
	for {
		if line = strings.TrimLeft(line, separators); line == "" {
			return tokens
		}
		for _, shape := range shapes {
			if parts := shape.pattern.FindStringSubmatch(line); parts != nil {
				tokens, line = append(tokens, token{shape.kind, parts[1]}), line[len(parts[1]):]
				break
			}
		}
	}
}

// parseResult returns [engine.Ongoing] for anything but a result.
func parseResult(text string) engine.Outcome {
	switch tokens := scan(text); {
	case len(tokens) != 1 || tokens[0].kind != result:
		return engine.Ongoing
	case strings.HasSuffix(tokens[0].text, "0"):
		return engine.FirstWins
	case strings.HasSuffix(tokens[0].text, "1"):
		return engine.SecondWins
	}
	return engine.Draw
}

var (
	digitsOnly = regexp.MustCompile(`^[\s(\[]*(?:[1-9]{4,}|(?:[1-9](?:[\s,;()\[\]]+|[.:])){3,}[1-9])[\s,;)\]]*$`)
	notDigit   = regexp.MustCompile(`\D`)
	digitPair  = regexp.MustCompile(`(\d)(\d)`)
)

// pairDigits rewrites a whole text such as "5 5, 5 3" or "5.5 5.3" as moves.
// One pair alone could as well be two moves of Classic.
func (s *source) pairDigits() {
	text := strings.Join(s.lines, "\n")
	digits := notDigit.ReplaceAllString(text, "")
	if !digitsOnly.MatchString(text) || len(digits)%2 != 0 {
		return
	}
	digits = digits[:min(len(digits), 2*82)] // no game has an 82nd move, so the fault is no later
	s.lines = []string{digitPair.ReplaceAllString(digits, "$1-$2 ")}
}
