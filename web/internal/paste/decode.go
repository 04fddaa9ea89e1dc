package paste

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/width"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

// Decode returns the text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252,
// without a byte-order mark and with "\n" for every line end.
func Decode(data []byte) string {
	// These decoders replace what they cannot read, and never fail.
	text, _ := detect(data).NewDecoder().Bytes(data)
	return lineEnds.Replace(strings.TrimPrefix(string(text), "\ufeff"))
}

func detect(data []byte) encoding.Encoding {
	// A game is mostly ASCII, which UTF-16 pads with a zero on one side.
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), starts("\xfe\xff"), zeros[1] > len(data)/4:
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case zeros[0] > len(data)/4:
		return utf.UTF16(utf.BigEndian, utf.IgnoreBOM)
	case starts("\ufeff"), utf8.Valid(data):
		return utf.UTF8
	}
	return charmap.Windows1252
}

var lookalikes = strings.NewReplacer("…", "...", "½", "1/2", "⁄", "/", "\x1a", "")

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
