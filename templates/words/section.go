package words

import "strings"

// Section returns the messages under a heading of the catalogue as they are
// written, by the rest of their keys, for a script to fill in. It has no plurals.
func (l *Language) Section(heading string) map[string]string {
	l = l.orEnglish()
	texts := map[string]string{}
	for key := range l.messages {
		name, within := strings.CutPrefix(key, heading+".")
		if !within {
			continue
		}
		for _, p := range l.parts(key, nil) {
			texts[name] += p.text
			if p.name != "" {
				texts[name] += p.spaced("{" + p.name + "}")
			}
		}
	}
	return texts
}
