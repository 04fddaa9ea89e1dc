package view

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"example.com/uttt/engine/game"
	"example.com/uttt/engine/variant"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/paste"
)

// importedFields gives the most values of each query that tells how a game was read:
// its notation, what was left out and how much more, other things to note, and the
// queries of its other readings.
var importedFields = map[string]int{"read": 1, "left": 4, "more": 1, "note": 2, "also": 3}

// Imported returns the state that shows a reading, and says how it came about.
func Imported(r paste.Reading, textIgnored bool) *Exploration {
	e := explore(r.Study)
	e.Imported = url.Values{"read": {string(r.Notation)}, "left": r.LeftOut.Starts}
	if r.LeftOut.More > 0 {
		e.Imported.Set("more", strconv.Itoa(r.LeftOut.More))
	}
	if r.Swapped {
		e.Imported.Add("note", "swapped")
	}
	if textIgnored {
		e.Imported.Add("note", "file")
	}
	return e
}

// Offer puts other readings of the same text one tap away.
func (e *Exploration) Offer(others []*Exploration) {
	for _, other := range others {
		e.Imported.Add("also", other.query().Encode())
	}
}

// ReadImported returns the part of a query that [Imported] and [Exploration.Offer] write.
func ReadImported(query url.Values) url.Values {
	if !paste.Notation(query.Get("read")).Known() {
		return nil
	}
	imported := url.Values{}
	for name, most := range importedFields {
		imported[name] = query[name][:min(len(query[name]), most)]
	}
	return imported
}

func (p *presenter) notationName(n paste.Notation) string {
	if n == paste.UTN && !p.nested() {
		return p.Say("import.notation.own")
	}
	return p.Say("import.notation." + string(n))
}

func (e *Exploration) reading(p *presenter) *templates.Reading {
	if e.Imported == nil {
		return nil
	}
	r := &templates.Reading{
		How:     p.Say("import.read-as", "game", p.name, "notation", p.notationName(paste.Notation(e.Imported.Get("read")))),
		Dismiss: e.pathWith(func(e *Exploration) { e.Imported = nil }),
	}
	for _, note := range [...]string{"swapped", "file"} {
		if slices.Contains(e.Imported["note"], note) {
			r.Notes = append(r.Notes, p.Say("import.note."+note))
		}
	}
	var pieces string
	for i, text := range e.Imported["left"] {
		piece := p.Say("import.piece", "text", fmt.Sprintf("%.41s", text))
		if i > 0 {
			piece = p.Say("board.list.more", "list", pieces, "item", piece)
		}
		pieces = piece
	}
	if more, _ := strconv.Atoi(e.Imported.Get("more")); more > 0 {
		r.Notes = append(r.Notes, p.Say("import.left-out-more", "pieces", pieces, "count", more))
	} else if pieces != "" {
		r.Notes = append(r.Notes, p.Say("import.left-out", "pieces", pieces))
	}
	for i := range e.Imported["also"] {
		if link, ok := e.otherReading(p, i); ok {
			r.Others = append(r.Others, link)
		}
	}
	return r
}

// otherReading leads to a reading that offers this one in its own place.
func (e *Exploration) otherReading(p *presenter, i int) (link templates.Link, ok bool) {
	query, err := url.ParseQuery(e.Imported["also"][i])
	notation := paste.Notation(query.Get("read"))
	v, unknown := variant.Lookup(query.Get("variant"))
	if !query.Has("variant") {
		v, unknown = variant.Default(), nil
	}
	if err != nil || unknown != nil || !notation.Known() {
		return link, false
	}
	h, err := game.Replay(v, query.Get("position"), query.Get("moves"))
	if err != nil {
		return link, false
	}
	this := e.query()
	this.Del("also")
	query["also"] = slices.Replace(slices.Clone(e.Imported["also"]), i, i+1, this.Encode())
	other := present(v, p.Language)
	name := other.notationName(notation)
	if v.ID != p.variant.ID {
		name = other.name
	}
	label := p.Say("import.offer", "reading", name, "moves", openingText(h))
	return templates.Link{ID: "reading-" + strconv.Itoa(i), Label: label, Href: withQuery(analysisPath, query)}, true
}

// openingText returns the first few moves of a history.
func openingText(h game.History) string {
	const most = 4
	if h.Len() > most {
		return h.Until(most).String() + " …"
	}
	return h.String()
}
