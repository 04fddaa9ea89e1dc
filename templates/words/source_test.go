package words

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A use is a place where the Go source names entries of the catalogue.
type use struct {
	at string
	// key has a * for each part that is worked out when the program runs.
	key string
	// names are those of the values given, or nil if they are not known.
	names []string
	// english is the format given to [engine.NewMessage], if it is written out.
	english string
}

func (u use) entries() (keys []string) {
	pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(u.key), `\*`, "[^.]+") + "$")
	for key := range english.messages {
		if pattern.MatchString(key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// takesCode names the functions whose first argument is a message's code.
var takesCode = []string{"engine.NewMessage", "NewMessage", "refusal.New", "New", "fault"}

// usesInSource finds every code, and every string that starts with the name of a section.
func usesInSource(t *testing.T) (uses []use) {
	t.Helper()
	files := token.NewFileSet()
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".ci", ".git", "lab", "words"}, entry.Name()) && path != "../..":
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, declaration := range file.Decls {
			uses = append(uses, newScope(files, declaration).uses()...)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return append(uses, usesInScripts(t)...)
}

// A scope is one declaration, and what it assigns to each of its variables.
type scope struct {
	files       *token.FileSet
	declaration ast.Decl
	assigned    map[string][]ast.Expr
}

func newScope(files *token.FileSet, declaration ast.Decl) scope {
	s := scope{files, declaration, map[string][]ast.Expr{}}
	for node := range ast.Preorder(declaration) {
		if a, ok := node.(*ast.AssignStmt); ok && len(a.Lhs) == len(a.Rhs) {
			for i, variable := range a.Lhs {
				name := types.ExprString(variable)
				s.assigned[name] = append(s.assigned[name], a.Rhs[i])
			}
		}
	}
	return s
}

// texts returns what an expression may be. With follow, a variable that starts it
// stands for whatever was assigned to it.
func (s scope) texts(e ast.Expr, follow bool) (all []string) {
	switch e := e.(type) {
	case *ast.BasicLit:
		if text, err := strconv.Unquote(e.Value); err == nil {
			return []string{text}
		}
	case *ast.BinaryExpr:
		for _, start := range s.texts(e.X, follow) {
			all = append(all, start+s.texts(e.Y, false)[0])
		}
		return all
	case *ast.Ident:
		if values := s.assigned[e.Name]; follow && values != nil {
			for _, value := range values {
				all = append(all, s.texts(value, false)...)
			}
			return all
		}
	}
	return []string{"*"}
}

var keyShape = regexp.MustCompile(`^([a-z]+\.)[a-z0-9*.-]*$`)

func isKey(text string) bool {
	parts := keyShape.FindStringSubmatch(text)
	for key := range english.messages {
		if parts != nil && strings.HasPrefix(key, parts[1]) {
			return true
		}
	}
	return false
}

func (s scope) uses() (uses []use) {
	ast.Inspect(s.declaration, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			uses = append(uses, s.usesInCall(node)...)
		case *ast.KeyValueExpr:
			if code := s.texts(node.Value, false)[0]; types.ExprString(node.Key) == "Code" && code != "*" {
				uses = append(uses, use{at: s.at(node), key: "code." + code})
			}
		case *ast.BasicLit, *ast.BinaryExpr:
			if text := s.texts(node.(ast.Expr), false)[0]; isKey(text) {
				if strings.HasSuffix(text, ".") {
					text += "*"
				}
				uses = append(uses, use{at: s.at(node), key: text})
				return false
			}
		}
		return true
	})
	return uses
}

func (s scope) at(node ast.Node) string { return s.files.Position(node.Pos()).String() }

func (s scope) usesInCall(call *ast.CallExpr) (uses []use) {
	function := types.ExprString(call.Fun)
	if slices.Contains(takesCode, function) && len(call.Args) > 0 {
		u, values := use{at: s.at(call), key: "code." + s.texts(call.Args[0], false)[0]}, call.Args[1:]
		if strings.HasSuffix(function, "NewMessage") {
			u.english, values = s.texts(values[0], false)[0], values[1:]
		}
		if u.names = s.names(call, values); u.key != "code.*" {
			return []use{u}
		}
	}
	for i, arg := range call.Args {
		for _, text := range s.texts(arg, true) {
			if isKey(text) && !strings.HasSuffix(text, ".") {
				uses = append(uses, use{at: s.at(call), key: text, names: s.names(call, call.Args[i+1:])})
			}
		}
	}
	return uses
}

// names returns every other one of the values of a call that words a message.
func (s scope) names(call *ast.CallExpr, values []ast.Expr) []string {
	if call.Ellipsis.IsValid() || !takesValues.MatchString(types.ExprString(call.Fun)) {
		return nil
	}
	names := []string{}
	for pair := range slices.Chunk(values, 2) {
		names = append(names, s.texts(pair[0], false)[0])
	}
	return names
}

var takesValues = regexp.MustCompile(`\b([Ss]ay|Spans|rich|status|New|NewMessage|fault)$`)
