package standing

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

// Reasons are what a player can be reported for.
var Reasons = []string{"cheating", "conduct", "name", "else"}

// LongestDetails is the most characters that a report may have.
const LongestDetails = 1000

// Bounds on the reports that wait, and on the accounts in the queue's page.
const (
	mostReportsBy    = 10
	mostReportsAbout = 50
	mostAccused      = 100
)

// Report tells the moderators about an account. A second report for the same reason is added to the first.
func (s *Service) Report(ctx context.Context, r store.Report) error {
	r.Details = plainText(r.Details)
	switch {
	case r.Accused == r.Reporter:
		return refusal.New("report-self")
	case !slices.Contains(Reasons, r.Reason):
		return refusal.New("report-reason")
	case r.Details == "" && r.Reason != "name":
		return refusal.New("report-empty")
	}
	waiting, err := s.store.ReportsAbout(ctx, r.Accused)
	if err != nil {
		return err
	}
	made, err := s.store.CountReportsBy(ctx, r.Reporter, r.Accused)
	if err != nil {
		return err
	}
	switch earlier := slices.IndexFunc(waiting, func(w store.Report) bool { return w.Reporter == r.Reporter && w.Reason == r.Reason }); {
	case earlier >= 0 && strings.HasSuffix(waiting[earlier].Details, r.Details):
		return nil // a repeat of the post
	case earlier >= 0:
		r.Details = strings.TrimSpace(waiting[earlier].Details + "\n\n" + r.Details)
	case made >= mostReportsBy:
		return refusal.New("reports-by", "most", mostReportsBy)
	case len(waiting) >= mostReportsAbout:
		return refusal.New("reports-about")
	}
	if utf8.RuneCountInString(r.Details) > LongestDetails {
		return refusal.New("report-too-long", "most", LongestDetails)
	}
	return s.store.SaveReport(ctx, r)
}

// plainText keeps line breaks, and drops the controls that would hide or reorder text.
func plainText(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\r', r == '\n':
			return '\n'
		case r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control):
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n")))
}

// Queue returns the reported accounts that have waited longest. Like the other methods
// for moderators, it leaves the caller to check who asks.
func (s *Service) Queue(ctx context.Context) ([]store.Accused, error) {
	return s.store.ListAccused(ctx, mostAccused)
}

// A Case is what a moderator sees of an account.
type Case struct {
	Account store.Account
	Reports []store.Report
	// RatedGames counts those that [Service.CancelRatings] would take back.
	RatedGames int
}

// Case returns that of a player, or [store.ErrNoAccount].
func (s *Service) Case(ctx context.Context, player string) (c Case, err error) {
	if c.Account, err = s.store.AccountOf(ctx, plainText(player)); err != nil {
		return c, err
	}
	if c.Reports, err = s.store.ReportsAbout(ctx, c.Account.Player); err != nil {
		return c, err
	}
	rivalries, err := s.store.Rivalries(ctx, c.Account.Player)
	for _, r := range rivalries {
		c.RatedGames += r.Games
	}
	return c, err
}

// Dismiss removes the reports about a player up to the time of the last that the moderator saw.
func (s *Service) Dismiss(ctx context.Context, player string, until time.Time) error {
	return s.store.DeleteReports(ctx, player, until)
}
