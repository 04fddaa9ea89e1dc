package words

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
)

// A language is a file that is named for its tag.
//
//go:embed *.toml
var files embed.FS

func mustRead(name string) *Language {
	text, _ := files.ReadFile(name) // it is embedded
	l, err := Parse(language.MustParse(strings.TrimSuffix(name, ".toml")), string(text))
	if err != nil {
		panic(err) // the file is part of the program
	}
	return l
}

const englishFile = "en.toml"

var english = mustRead(englishFile)

var translations = sync.OnceValue(func() (all []*Language) {
	names, _ := fs.Glob(files, "*.toml") // the pattern is sound
	for _, name := range names {
		if name != englishFile {
			all = append(all, mustRead(name))
		}
	}
	return all
})

// Translations returns every language but English, in the order of their tags.
func Translations() []*Language { return slices.Clone(translations()) }
