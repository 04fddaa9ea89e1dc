package room

import (
	"net/url"
	"strings"
	"testing"

	"example.com/uttt/web/internal/refusal"
)

func TestCodesAreReadAsPeopleTypeThem(t *testing.T) {
	for _, typed := range []string{"K28W6X", "k28w6x", " K28 W6X\n", "k28-w6x.", "K28\u00a0W6X\u200b", "Ｋ２８Ｗ６Ｘ", "kzb wgx", "“K28W6X”", "http://10.0.0.2:8080/r/k28w6x/projector?x=1"} {
		if code, ok := readCode(typed); !ok || code != "K28W6X" {
			t.Errorf("%q is read as %q, %v", typed, code, ok)
		}
	}
	for _, typed := range []string{"", "K28W6", "K28W6XX", "K28W6O", "/r/", "K28W6X" + strings.Repeat(" ", 300)} {
		if code, ok := readCode(typed); ok {
			t.Errorf("%q is read as %q", typed, code)
		}
	}
	for range 200 {
		code := newCode()
		if read, ok := readCode(strings.ToLower(code)); !ok || read != code {
			t.Fatalf("%s is read as %q", code, read)
		}
	}
}

func FuzzCodeAndPlan(f *testing.F) {
	f.Add("/r/k28w6x")
	f.Add("format=arena&minutes=5&clock=3+2&starts=2026-09-07T10:30&zone=-03:30&position=5-5")
	f.Fuzz(func(t *testing.T, text string) {
		if code, ok := readCode(text); ok && len(code) != codeLength {
			t.Errorf("%q is taken as %q", text, code)
		}
		form, _ := url.ParseQuery(text)
		p, err := ReadPlan(form.Get)
		if err != nil && refusal.Code(err) == "" || err == nil && (p.Rounds > MostRounds || p.Minutes > MostMinutes || p.Variant.ID == "") {
			t.Errorf("%q gives %+v, %v", text, p, err)
		}
	})
}
