package words

import "strings"

// A Span is a stretch of a message that is shown in one way.
type Span struct {
	Text string
	// Tag is the name that the catalogue put round it, as in <b>this</b>, or "".
	Tag string
	// Href is the value given for that name, which makes the span a link.
	Href string
}

// Spans is [Language.Say] for a message with tags, which do not nest. Only the
// catalogue can hold a tag: values stay text.
func (l *Language) Spans(key string, args ...any) []Span {
	l = l.orEnglish()
	spans := make([]Span, 0, 3)
	var open Span
	for _, p := range l.parts(key, args) {
		for text, tagged := p.text, true; tagged; {
			var before, tag string
			before, text, tagged = strings.Cut(text, "<")
			open.Text += before
			if !tagged {
				break
			}
			if open.Text != "" {
				spans = append(spans, open)
			}
			open = Span{}
			if tag, text, _ = strings.Cut(text, ">"); !strings.HasPrefix(tag, "/") {
				open.Tag = tag
				open.Href, _ = lookUp(args, tag).(string)
			}
		}
		if p.name != "" {
			open.Text += l.fill(p, args)
		}
	}
	if open.Text != "" {
		spans = append(spans, open)
	}
	return spans
}
