package web_test

import (
	"net/http"
	"strings"
	"testing"

	"example.com/uttt/templates/words"
)

func (s *site) speaker(accepted string) *client {
	c := s.client()
	c.header.Set("Accept-Language", accepted)
	return c
}

func (p page) language() string {
	_, rest, _ := strings.Cut(p.body, `<html lang="`)
	tag, _, _ := strings.Cut(rest, `"`)
	return tag
}

func translation(t *testing.T, tag string) *words.Language {
	for _, l := range words.Translations() {
		if l.Tag() == tag {
			return l
		}
	}
	t.Fatalf("there is no %s", tag)
	return nil
}

func TestTheBrowsersLanguageIsSpokenUnlessAnotherIsChosen(t *testing.T) {
	s := newSite(t)
	for accepted, want := range map[string]string{
		"": "en", "de-AT,de;q=0.9,en;q=0.8": "de", "nl,en;q=0.7,fr;q=0.3": "en", "ja, fr;q=0.5": "fr", "es-419": "es", "pt": "pt-BR", "pt-PT": "pt-BR",
		"zh-CN,zh;q=0.9": "zh-Hans", "de;q=0, es;q=0.1": "es", "tlh": "en", ";;q=": "en",
	} {
		equal(t, "the language for "+accepted, s.speaker(accepted).get("/").language(), want)
	}
	c := s.speaker("de")
	equal(t, "the choices", len(c.get("/games").find("name", "language")), len(words.Translations())+1)
	equal(t, "the choice", c.get(c.post("/language", "language", "fr").location()).language(), "fr")
	c.signUp("Ann").post("/signout")
	equal(t, "after signing out", c.get("/nowhere").language(), "fr")
	c.post("/language", "language", "xx").want(http.StatusUnprocessableEntity, "zh-Hans")
	equal(t, "the browser's again", c.get(c.post("/language", "next", "/rules").location()).language(), "de")
	for _, path := range []string{"/", "/manifest.webmanifest", "/sw.js"} {
		p := c.get(path)
		if vary := strings.Join(p.header.Values("Vary"), ","); !strings.Contains(vary, "Accept-Language, Cookie") || p.body == s.client().get(path).body {
			t.Errorf("%s varies by %q, or is the same in English", path, vary)
		}
	}
}

func TestEachPlayerAndWatcherReadsTheirOwnLanguage(t *testing.T) {
	s := newSite(t)
	x, o := s.speaker("de"), s.speaker("zh")
	game := x.create("variant", "classic", "opponent", "link", "moves", "1 4 2 5")
	o.post(game + "/join").want(http.StatusSeeOther)
	heard := map[string]func(string) page{}
	for tag, c := range map[string]*client{"de": x, "zh-Hans": o, "fr": s.speaker("fr"), "es": s.speaker("es")} {
		heard[tag], _ = c.watch(game)
		heard[tag](translation(t, tag).Say("board.variant.classic.rule"))
	}
	x.play(game, "3")
	for tag, until := range heard {
		until(translation(t, tag).Say("board.variant.classic.rule"))
	}
	equal(t, "the record", x.get(game+"/record").body, s.client().get(game+"/record").body)
	program := s.program("")
	program.header.Set("Accept-Language", "fr")
	refusal := program.ask(http.StatusNotFound, "GET /games/none")
	equal(t, "the API's code", refusal.of("code"), "no-game")
	equal(t, "its sentence is English", strings.Contains(refusal.of("detail"), "no such game"), false)
}

func TestANameCannotPassForTheViewerOrTheComputerInAnyLanguage(t *testing.T) {
	c := newSite(t).client()
	for _, l := range words.Translations() {
		for _, key := range []string{"play.player.you", "play.player.computer", "play.player.friend", "watch.guest"} {
			c.post("/games", "opponent", "link", "name", l.Say(key)).want(http.StatusUnprocessableEntity, "choose another name")
		}
	}
}
