package room

import (
	"crypto/rand"
	"math/big"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// codeSigns has no vowel, so that a code spells nothing, and no sign that looks like
// another (0 O, 1 I, 2 Z, 5 S, 8 B, 6 G). Of M and N, which sound alike, it has one.
const codeSigns = "CFHJKLMQRTWXY2346789"

// codeLength gives 50 million codes.
const codeLength = 6

// newCode has no sign twice running, which is easy to miscount.
func newCode() string {
	var code []byte
	for len(code) < codeLength {
		n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(codeSigns)))) // the reader never fails
		if sign := codeSigns[n.Int64()]; len(code) == 0 || sign != code[len(code)-1] {
			code = append(code, sign)
		}
	}
	return string(code)
}

var (
	validCode = regexp.MustCompile(`^[` + codeSigns + `]{6}$`)
	// misread turns the letters that no code has into the digits that they look like.
	misread = strings.NewReplacer("Z", "2", "B", "8", "G", "6")
)

// readCode takes a code in any case or width, with any spaces and punctuation, or a link that has one.
func readCode(typed string) (code string, ok bool) {
	if len(typed) > 256 {
		return "", false
	}
	typed = strings.ToUpper(norm.NFKC.String(typed))
	if _, path, linked := strings.Cut(typed, "/R/"); linked {
		typed = path[:strings.IndexAny(path+"/", "/?#")]
	}
	code = misread.Replace(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, typed))
	return code, validCode.MatchString(code)
}
