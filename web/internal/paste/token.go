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
	comment
	opening // of a variation
	closing
	gap // "--", where PlayOK has a turn without a move
)

type token struct {
	span
	kind kind
	text string
}

const (
	separators = ` ,;|+>/\-_=*#•·→"'“”‘’[]!?.&~` + "`"
	results    = `1 *-+ *0|0 *-+ *1|1/2 *-+ *1/2|0[.,]5 *-+ *0[.,]5`
	boundary   = `(?:$|[^\pL\pN])`
)

// shapes are tried in order. The first group is the token, and anything outside
// the groups only has to follow it.
var shapes = []struct {
	kind    kind
	pattern *regexp.Regexp
}{
	{result, regexp.MustCompile(`^(` + results + `)` + boundary)},
	{number, regexp.MustCompile(`^(\d{1,3}(?:\.+|[):]))`)},
	{word, regexp.MustCompile(`(?i)^((?:\d|[a-z]{1,2}) *[-/]+ *\d{1,2}|(?:\d|[a-z]{1,2}) *[-/]+ *[a-z]{1,2})` + boundary)},
	{word, regexp.MustCompile(`(?i)^([a-c][1-3][-/:][a-c][1-3])` + boundary)},
	{opening, regexp.MustCompile(`^(\()`)},
	{closing, regexp.MustCompile(`^(\))`)},
	{word, regexp.MustCompile(`^(\d-[\pL\pN]+|[\pL\pN]+|[^ ]+)`)},
}

var sideLabel = regexp.MustCompile(`(?i)(^|[ ,;.])[xo]:`)

// scan splits a text into tokens. Only separators are left out. The ! and ? of a
// move are a comment.
func scan(text string) (tokens []token) {
	text = sideLabel.ReplaceAllString(text, "$1  ")
	for at := 0; at < len(text); {
		rest := strings.TrimLeft(text[at:], separators)
		skipped := text[at : len(text)-len(rest)]
		if marks := len(skipped) - len(strings.TrimLeft(skipped, "!?")); marks > 0 && at > 0 {
			tokens = append(tokens, token{span{at, at + marks}, comment, skipped[:marks]})
		}
		if strings.TrimSpace(skipped) == "--" && at > 0 {
			tokens = append(tokens, token{span{at, at + len(skipped)}, gap, "--"})
		}
		at += len(skipped)
		for _, shape := range shapes {
			if parts := shape.pattern.FindStringSubmatch(rest); parts != nil {
				tokens = append(tokens, token{span{at, at + len(parts[1])}, shape.kind, parts[1]})
				at += len(parts[1])
				break
			}
		}
	}
	return tokens
}

// tokens scans a line, and gives each token its place in the source.
func (l line) tokens() []token {
	tokens := scan(l.text)
	for i, t := range tokens {
		if tokens[i].span = (span{l.from + t.from, l.from + t.to}); l.translated {
			tokens[i].span = l.span
		}
	}
	return tokens
}

// part returns a piece of a token as a word.
func (t token) part(from, to int) token {
	if t.to-t.from != len(t.text) { // it was translated
		return token{t.span, word, t.text[from:to]}
	}
	return token{span{t.from + from, t.from + to}, word, t.text[from:to]}
}

// closeVariations finds the brackets that were taken for part of a number, as in "(5 1)".
func closeVariations(tokens []token) (fixed []token) {
	depth := 0
	for _, t := range tokens {
		if last := len(t.text) - 1; t.kind == number && depth > 0 && t.text[last] == ')' {
			fixed, t = append(fixed, t.part(0, last)), t.part(last, last+1)
			t.kind = closing
		}
		switch fixed = append(fixed, t); t.kind {
		case opening:
			depth++
		case closing:
			depth--
		}
	}
	return fixed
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
