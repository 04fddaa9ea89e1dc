package name_test

import (
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/uttt/web/internal/name"
	"example.com/uttt/web/internal/refusal"
)

const (
	persian = "علی\u200cرضا"
	family  = "👨\u200d👩\u200d👧"
)

func TestGuestsNames(t *testing.T) {
	for text, want := range map[string]string{
		"  Ann \n Lee ": "Ann Lee", persian: persian, family: family, "=1+1": "=1+1", "Thank you": "Thank you", "Oz": "Oz",
		"\u200b": "", "\u3164\u2800": "", "\u200d \ufe0f": "", "\u202e": "", "\u0301": "",
	} {
		if got, err := name.Guest(text); got != want || err != nil {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
	for _, text := range []string{
		"You", "YOU", "y\u200bou", "Y0u", "Yоu", "ＹＯＵ", "𝐘𝐨𝐮", "Y o u.", "Ann (you)", "Ann （You）", "O", "x", "0", "Х", "Your friend", "Ada[bot]", "Ada 【B0T】",
		"Computer, Hard", "computer (7)", "Cornputer", "COMPUTER", "The Computer", "Сomputer", "Moderator", "ADMIN",
	} {
		if got, err := name.Guest(text); refusal.Code(err) != "name-reserved" {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestUsernames(t *testing.T) {
	for text, want := range map[string]string{
		"\tAnn_1.b-c\n": "Ann_1.b-c", "Jose\u0301": "José", "Ａｎｎ": "Ann", "李明": "李明", persian: persian, "प्रिया": "प्रिया", "42": "42",
	} {
		if got, err := name.Username(text); got != want || err != nil {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"": "username-too-short", "A": "username-too-short", strings.Repeat("a", 31): "name-too-long", strings.Repeat("a", 1<<20): "name-too-long",
		"Ann Lee": "bad-username", "..": "bad-username", "a/b": "bad-username", "=1+1": "bad-username", "-ann": "bad-username", family: "bad-username",
		"An\u200bn": "bad-username", "An\u200cn": "bad-username", "An\x00n": "bad-username", "An\xffn": "bad-username", "\u3164\u3164": "bad-username",
		"Ada[bot]": "bad-username", "you": "name-reserved", "Computer7": "name-reserved",
	} {
		if got, err := name.Username(text); refusal.Code(err) != want {
			t.Errorf("%.40q gives %q, %v", text, got, err)
		}
	}
}

func alike(a, b string) bool {
	return name.Fold(a) == name.Fold(b) || name.Skeleton(a) == name.Skeleton(b)
}

func TestLookAlikes(t *testing.T) {
	for _, group := range [][]string{
		{"Alice", "ALICE", "аlice", "AIice", "A1ice", "Ａlice", "Alíce", "Al_ice", "Alice!", "Ali\u200bce", "𝔸lice"},
		{"Bob", "Вob", "B0B", "Βοb"},
		{"Emma", "Ernrna", "EMMA", "ЕММА"},
		{"Nova", "ΝOVA", "noνa"},
		{"Вова", "вова", "ВОВА"},
		{"Ada[bot]", "ada", "ADA[BOT]", "Аda"},
		{"Straße", "STRASSE"},
	} {
		for _, other := range group[1:] {
			if !alike(group[0], other) {
				t.Errorf("%q and %q pass for different", group[0], other)
			}
		}
	}
	for _, pair := range [][2]string{{"Ann", "Anna"}, {"Nova", "vova"}, {"ann1", "ann2"}, {"कम", "काम"}, {"李明", "李朋"}} {
		if alike(pair[0], pair[1]) {
			t.Errorf("%q pass for the same", pair)
		}
	}
}

func TestEmojiAndSignsTellNicknamesApart(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"🐱", "🐶"}: false, {"Sam 🐱", "Sam 🐶"}: false, {"Sam", "Sam ⚽"}: false, {":)", ":("}: false, {"???", "🐱"}: false, {family, "👨"}: false,
		{"🐱", "🐱!"}: true, {"❤", "❤\ufe0f"}: true, {"Sam🐱", "SAM 🐱"}: true, {"Sam", "Sam\u2800"}: true, {"Sam", "Ⓢam!"}: true, {":)", "：）"}: true,
	} {
		if name.Alike(pair[0], pair[1]) != want || name.Alike(pair[1], pair[0]) != want {
			t.Errorf("that %q are alike should be %t", pair, want)
		}
	}
}

func FuzzNames(f *testing.F) {
	for _, seed := range []string{"Ann", " Jose\u0301 ", persian, family, "\u200b", "Computer, Hard", "ǆ\x00\xff", "ﷺ"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, key := range []string{name.Fold(text), name.Skeleton(text)} {
			if !utf8.ValidString(key) || strings.Contains(key, "\x00") {
				t.Errorf("%q gives the key %q, which PostgreSQL would refuse", text, key)
			}
		}
		for _, read := range []func(string) (string, error){name.Guest, name.Username} {
			got, err := read(text)
			if err != nil {
				if refusal.Code(err) == "" {
					t.Errorf("%q fails with %v", text, err)
				}
				continue
			}
			if again, err := read(got); again != got || err != nil || name.Reserved(got) || utf8.RuneCountInString(got) > name.Longest {
				t.Errorf("%q gives %q, and then %q, %v", text, got, again, err)
			}
		}
		if username, err := name.Username(text); err == nil {
			if name.Fold(username) != name.Fold(text) || name.Skeleton(username) == "" || url.PathEscape(username) != url.QueryEscape(username) {
				t.Errorf("%q gives %q, which looks like %q", text, username, name.Skeleton(username))
			}
		}
	})
}
