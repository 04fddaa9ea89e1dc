package paste

import (
	"regexp"
	"slices"
	"strings"
)

// digitsOnly matches moves such as "5 5, 5 3", "5.5 5.3" and "(4, 4) (3, 5)".
var digitsOnly = regexp.MustCompile(`^[\s(\[]*(?:\d{4,}|(?:\d(?:[\s,;()\[\]]+|[.:])){3,}\d)[\s,;)\]]*$`)

// noMove is what CodinGame tells the first player in place of the opponent's move.
var noMove = regexp.MustCompile(`^\s*-1 +-1\b`)

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func loneDigit(t token) bool { return t.kind == word && len(t.text) == 1 && isDigit(rune(t.text[0])) }

// digits returns the body's tokens with each digit as a word of its own, or nil
// unless its moves are all digits. Unless forced, a move such as 53 is not taken apart.
func (b *body) digits(forced bool) (tokens []token) {
	var text strings.Builder
	for _, l := range b.lines {
		text.WriteString(l.text + "\n")
	}
	if digitsOnly.MatchString(text.String()) {
		for _, l := range b.lines {
			tokens = append(tokens, digitsOf(token{l.span, word, l.text})...)
		}
		return tokens
	}
	for i, t := range b.tokens {
		switch {
		case i == 0 && forced && noMove.MatchString(text.String()):
		case t.kind != word || loneDigit(t):
			tokens = append(tokens, t)
		case !forced:
			return nil
		case strings.Trim(t.text, "0123456789 -/") == "":
			tokens = append(tokens, digitsOf(t)...)
		default:
			tokens = append(tokens, t)
		}
	}
	return tokens
}

func digitsOf(t token) (digits []token) {
	for i, r := range t.text {
		if isDigit(r) {
			digits = append(digits, t.part(i, i+1))
		}
	}
	return digits
}

// paired joins each two digits into a word such as "5 3".
func paired(digits []token) (tokens []token) {
	for _, t := range digits {
		if last := len(tokens) - 1; last >= 0 && loneDigit(t) && loneDigit(tokens[last]) {
			tokens[last].text, tokens[last].to = tokens[last].text+" "+t.text, t.to
		} else {
			tokens = append(tokens, t)
		}
	}
	return tokens
}

// spacing reports whether anything stands between the first few digits of a text, and
// whether it is the same each time, and so does not set them in pairs.
func spacing(text string, digits []token) (apart, even bool) {
	var spaces []string
	for i := 1; i < min(len(digits), 5); i++ {
		spaces = append(spaces, text[min(digits[i-1].to, digits[i].from):digits[i].from])
	}
	return len(spaces) > 0 && spaces[0] != "", len(slices.Compact(spaces)) == 1
}
