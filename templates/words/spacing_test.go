package words

import (
	"testing"

	"golang.org/x/text/language"
)

func TestChineseHasSpacesOnlyBesideLatinLettersAndDigits(t *testing.T) {
	l := mustParse(t, language.SimplifiedChinese, `
		a.beat = "你的 {name} 赢了"
		pair = "{x} 对 {o} · {x}"`)
	for _, c := range [][2]string{
		{l.Say("a.beat", "name", "X"), "你的 X 赢了"},
		{l.Say("a.beat", "name", 7), "你的 7 赢了"},
		{l.Say("a.beat", "name", "电脑"), "你的电脑赢了"},
		{l.Say("a.beat", "name", "小 明2"), "你的小 明2 赢了"},
		{l.Say("a.beat", "name", "“Ann”"), "你的“Ann”赢了"},
		{l.Spans("a.beat", "name", "Ann（你）")[0].Text, "你的 Ann（你）赢了"},
		{l.Say("pair", "x", "先手", "o", "后手"), "先手对后手 · 先手"},
		{l.Section("a")["beat"], "你的 {name} 赢了"},
		{english.Say("play.status.resigned", "name", "小明"), "小明 resigned."},
		{Then("你赢了。", "X 认输了。"), "你赢了。X 认输了。"},
		{Then("", "X 认输了。"), "X 认输了。"},
		{Then("You won.", "小明 resigned."), "You won. 小明 resigned."},
		{Then("", "X resigned."), " X resigned."},
		{Then("You won.", ""), "You won."},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
