package words

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Chinese puts a space between its own characters and Latin letters or digits,
// but none among its own. A placeholder may stand for either, as {name} does for
// "X" and "电脑", so the spaces round it are kept apart until its value is known.

// liftSpaces moves each space between Chinese text and a placeholder from the text to the placeholder.
func liftSpaces(parts []part) {
	for i := range len(parts) - 1 {
		p, next := &parts[i], &parts[i+1]
		if text, spaced := strings.CutSuffix(p.text, " "); spaced && endsInChinese(text) {
			p.text, p.before = text, " "
		}
		if text, spaced := strings.CutPrefix(next.text, " "); spaced && startsInChinese(text) {
			next.text, p.after = text, " "
		}
	}
}

// spaced returns a value with those of the placeholder's spaces that it needs.
func (p part) spaced(value string) string {
	if p.before != "" && !startsInChinese(value) && !strings.HasPrefix(value, "“") {
		value = p.before + value
	}
	if p.after != "" && !endsInChinese(value) && !strings.HasSuffix(value, "”") {
		value += p.after
	}
	return value
}

func startsInChinese(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return isChinese(first)
}

func endsInChinese(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return isChinese(last)
}

func isChinese(r rune) bool {
	return unicode.Is(unicode.Han, r) || strings.ContainsRune("。，、：；！？（）", r)
}

// Then puts one sentence after another, with a space unless either is Chinese.
// The first may be empty, for a sentence that follows some other text.
func Then(sentence, next string) string {
	if next == "" || endsInChinese(sentence) || endsInChinese(next) {
		return sentence + next
	}
	return sentence + " " + next
}
