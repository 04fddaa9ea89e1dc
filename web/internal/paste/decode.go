package paste

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/width"
)

var tidy = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n", "\ufeff", "")

// Decode returns the text of a file as a browser would read it, without NULs or a
// byte-order mark, and with "\n" for every line end.
func Decode(data []byte) string {
	// The library judges by the first kilobyte less its last character, and ASCII tells it nothing.
	sample := bytes.TrimLeftFunc(data, func(r rune) bool { return r <= unicode.MaxASCII })
	encoding, _, _ := charset.DetermineEncoding(slices.Concat(sample, []byte("\n")), "")
	text, _ := encoding.NewDecoder().String(string(data)) // it replaces what it cannot read
	return tidy.Replace(strings.ReplaceAll(text, "\x00", ""))
}

// isBinary reports whether a character is a control that no text has.
func isBinary(r rune) bool { return r < '\b' }

// "\x13" is what remains of an en dash that was cut to one byte.
var lookalikes = strings.NewReplacer("\x13", "-", "…", "...", "½", "1/2", "⁄", "/", "\x1a", "")

// plain undoes what word processors and phone keyboards do to a game.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.Is(unicode.Dash, r):
			return '-'
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, lookalikes.Replace(width.Fold.String(text)))
}
