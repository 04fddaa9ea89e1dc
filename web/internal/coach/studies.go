package coach

import (
	"context"
	"crypto/sha256"
	"encoding/base32"
	"regexp"
	"strings"

	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
	"example.com/uttt/web/internal/workers"
)

const (
	// draftDays is how long a study is kept that nobody has shared.
	draftDays = 30
	// bytesPerSearch is how much stored text counts as one search against a player's limit.
	bytesPerSearch = 2 << 10
)

var studyID = regexp.MustCompile(`^[a-z2-7]{12}$`)

// Studies keeps states of the analysis page under short names. A name comes from
// the content, so what it names never changes, and saving twice stores once.
type Studies struct{ Store *store.Store }

// Save returns the name of a study.
func (s Studies) Save(ctx context.Context, query, tree string) (id string, err error) {
	if err := workers.Spend(ctx, 1+(len(query)+len(tree))/bytesPerSearch); err != nil {
		return "", err
	}
	hash := sha256.Sum256([]byte(query + "\n" + tree))
	id = strings.ToLower(base32.StdEncoding.EncodeToString(hash[:])[:12])
	return id, s.Store.SaveStudy(ctx, store.Study{ID: id, Query: query, Tree: tree})
}

// Load returns the study with a name, in either letter case.
func (s Studies) Load(ctx context.Context, id string) (study store.Study, err error) {
	if id = strings.ToLower(id); studyID.MatchString(id) {
		study, err = s.Store.Study(ctx, id)
	}
	if err == nil && study.ID == "" {
		err = refusal.New("no-study", "days", draftDays)
	}
	return study, err
}

// Expire removes old drafts and, unless keepDays is 0, any study older than that.
func (s Studies) Expire(ctx context.Context, keepDays int) error {
	err := s.Store.ExpireStudies(ctx, s.Store.Now().AddDate(0, 0, -draftDays), false)
	if err == nil && keepDays > 0 {
		err = s.Store.ExpireStudies(ctx, s.Store.Now().AddDate(0, 0, -keepDays), true)
	}
	return err
}
