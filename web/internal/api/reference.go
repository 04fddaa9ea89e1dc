package api

import (
	"cmp"
	_ "embed"
	"html/template"
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"example.com/uttt/static"
)

//go:embed reference.html
var referenceHTML string

var referencePage = template.Must(template.New("").Funcs(template.FuncMap{"asset": static.URL, "slug": slug}).Parse(referenceHTML))

func slug(title string) string { return strings.ReplaceAll(strings.ToLower(title), " ", "-") }

// A manual is the OpenAPI document, arranged for reading. It is in English, like the document.
type manual struct {
	Introduction []string
	Chapters     []*chapter
	Shapes       []shape
}

type chapter struct {
	Title   string
	Entries []entry
}

type entry struct {
	*huma.Operation
	// Scope is that of the token it needs, if any.
	Scope  string
	Fields []row
	Answer typeName
	Stream bool
}

type shape struct {
	Name   string
	Fields []row
}

type row struct {
	Name, Where, Description string
	Type                     typeName
	Required                 bool
}

// A typeName is Text and then, if that leads to one, the name of a shape.
type typeName struct{ Text, Shape string }

func nameOf(s *huma.Schema) typeName {
	switch {
	case s.Ref != "":
		return typeName{Shape: path.Base(s.Ref)}
	case s.Items != nil:
		items := nameOf(s.Items)
		return typeName{"list of " + items.Text, items.Shape}
	case s.AnyOf != nil:
		return typeName{Text: strings.Join(each(s.AnyOf, func(one *huma.Schema) string { return nameOf(one).Text }), " or ")}
	}
	return typeName{Text: cmp.Or(map[string]string{"date-time": "time"}[s.Format], s.Type)}
}

func rowsOf(s *huma.Schema, where string) []row {
	// Required keeps the order of the struct's fields.
	names := slices.Concat(s.Required, slices.DeleteFunc(slices.Sorted(maps.Keys(s.Properties)), func(name string) bool { return slices.Contains(s.Required, name) }))
	return each(names, func(name string) row {
		return row{name, where, s.Properties[name].Description, nameOf(s.Properties[name]), slices.Contains(s.Required, name)}
	})
}

func entryOf(doc *huma.OpenAPI, op *huma.Operation) entry {
	e := entry{Operation: op, Scope: strings.Join(op.Security[0]["token"], "")}
	for _, p := range op.Parameters {
		if p.In != "path" {
			e.Fields = append(e.Fields, row{p.Name, p.In, p.Description, nameOf(p.Schema), p.Required})
		}
	}
	if op.RequestBody != nil {
		e.Fields = slices.Concat(rowsOf(doc.Components.Schemas.SchemaFromRef(op.RequestBody.Content["application/json"].Schema.Ref), "body"), e.Fields)
	}
	for kind, content := range op.Responses[strconv.Itoa(op.DefaultStatus)].Content {
		e.Answer, e.Stream = nameOf(content.Schema), kind == Lines
	}
	return e
}

// reference serves operations in the order given, and then the shapes of their answers.
func reference(doc *huma.OpenAPI, operations []*huma.Operation) http.HandlerFunc {
	m := manual{Introduction: strings.Split(doc.Info.Description, "\n\n")}
	for _, op := range operations {
		if len(m.Chapters) == 0 || m.Chapters[len(m.Chapters)-1].Title != op.Tags[0] {
			m.Chapters = append(m.Chapters, &chapter{Title: op.Tags[0]})
		}
		last := m.Chapters[len(m.Chapters)-1]
		last.Entries = append(last.Entries, entryOf(doc, op))
	}
	schemas := doc.Components.Schemas.Map()
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		if !strings.HasSuffix(name, "Request") {
			m.Shapes = append(m.Shapes, shape{name, rowsOf(schemas[name], "")})
		}
	}
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_ = referencePage.Execute(w, m) // a failure here has nobody left to tell
	}
}
