// Package name decides what people may call themselves, and which names could be
// taken for each other.
package name

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	"example.com/uttt/engine"
	"example.com/uttt/engine/game"
	"example.com/uttt/web/internal/refusal"
)

// The length of a username, in characters.
const (
	Shortest = 2
	Longest  = 30
)

// mostBytes is far more than any name needs, and spares a flood of text the cleaning.
const mostBytes = 1 << 10

var errTooLong = refusal.New("name-too-long", "most", Longest)

// Clean returns a display name as one line. One with nothing to see is no name.
// Joiners stay, since Persian and emoji need them.
func Clean(text string) (string, error) {
	if len(text) > mostBytes {
		return "", errTooLong
	}
	cleaned, err := game.CleanName(text)
	if !strings.ContainsFunc(cleaned, visible) {
		return "", err
	}
	return cleaned, nil
}

func visible(r rune) bool {
	const blankBraille, nullNotehead = '\u2800', '\U0001d159'
	return r != blankBraille && r != nullNotehead &&
		!unicode.In(r, unicode.Z, unicode.M, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point)
}

// Guest is [Clean], and refuses a name that the site has a use of its own for.
func Guest(text string) (string, error) {
	cleaned, err := Clean(text)
	if Reserved(cleaned) {
		return "", refusal.New("name-reserved", "name", engine.Quote(cleaned, Longest))
	}
	return cleaned, err
}

// Username returns the name for an account: a word of any script, which may also
// hold digits and the signs _ - and a full stop. It is safe in an address.
func Username(text string) (string, error) {
	if len(text) > mostBytes {
		return "", errTooLong
	}
	text = strings.TrimSpace(norm.NFKC.String(text))
	switch length := utf8.RuneCountInString(text); {
	case length < Shortest:
		return "", refusal.New("username-too-short", "least", Shortest)
	case length > Longest:
		return "", errTooLong
	}
	username, err := precis.UsernameCasePreserved.String(text)
	if first, _ := utf8.DecodeRuneInString(username); err != nil || !letterOrDigit(first) || strings.ContainsFunc(username, unfit) {
		return "", refusal.New("bad-username")
	}
	return Guest(username)
}

func letterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// unfit lets the joiners through, whose places PRECIS has checked.
func unfit(r rune) bool {
	return !letterOrDigit(r) && !unicode.In(r, unicode.M, unicode.Join_Control) && !strings.ContainsRune("_-.", r)
}
