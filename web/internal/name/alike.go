package name

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold returns what a name is without regard to case. It is always valid text with
// no controls, and so fit for a query.
func Fold(name string) string {
	shown := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, name)
	return unmarked(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(shown))))
}

// Skeleton returns what a name looks like, by Unicode's table of confusable characters,
// and without case, accents, spaces or signs. Two names are alike if this or their [Fold]
// is the same. No one key could do both: Greek Ν looks like N, but its small ν like v.
func Skeleton(name string) string {
	looks := confusables.Skeleton(Fold(confusables.Skeleton(norm.NFKC.String(unmarked(name)))))
	return strings.Map(func(r rune) rune {
		switch {
		case r == 'i': // whose capital looks like l
			return 'l'
		case unicode.Is(accents, r), unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector):
			return -1
		case unicode.In(r, unicode.L, unicode.N, unicode.M):
			return unicode.ToLower(r)
		}
		return -1
	}, looks)
}

// Alike reports whether two display names could be taken for each other. Pictures such as emoji
// tell them apart, which a [Skeleton] drops, and so do signs where there is nothing else.
func Alike(a, b string) bool {
	looks := Skeleton(a)
	if looks == "" && pictures(a) == "" {
		return Fold(a) == Fold(b)
	}
	return looks == Skeleton(b) && pictures(a) == pictures(b)
}

func pictures(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.So, r) && visible(r) && Skeleton(string(r)) == "" {
			return r
		}
		return -1
	}, name)
}

// accents are the marks of the European scripts. In others a mark may be a whole vowel.
var accents = &unicode.RangeTable{R16: []unicode.Range16{{Lo: 0x300, Hi: 0x36f, Stride: 1}}}

func skeletons(names ...string) []string {
	for i, name := range names {
		names[i] = Skeleton(name)
	}
	return names
}

var (
	reserved = skeletons("you", "x", "o", "your friend", "guest", "anonymous", "admin", "administrator", "moderator", "uttt")
	// computers are followed by their level.
	computers = skeletons("computer", "the computer")
	// asides stand in brackets after a name.
	asides = skeletons("you", "bot")
)

// Reserve adds another language's words for the viewer, the computer and others. Call it before any name is checked.
func Reserve(you, computer string, others ...string) {
	reserved = slices.Concat(reserved, skeletons(you), skeletons(others...))
	asides, computers = append(asides, Skeleton(you)), append(computers, Skeleton(computer))
}

// Reserved reports whether a name could be taken for the computer, the viewer, a
// side, a bot or the site's staff.
func Reserved(name string) bool {
	looks := Skeleton(name)
	if open := strings.LastIndexFunc(name, opensBracket); open >= 0 && slices.Contains(asides, Skeleton(strings.TrimLeftFunc(name[open:], opensBracket))) {
		return true
	}
	return slices.Contains(reserved, looks) ||
		slices.ContainsFunc(computers, func(computer string) bool { return strings.HasPrefix(looks, computer) })
}

func opensBracket(r rune) bool { return unicode.Is(unicode.Ps, r) }
