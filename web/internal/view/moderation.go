package view

import (
	"cmp"
	"net/url"
	"strconv"
	"time"

	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/standing"
	"example.com/uttt/web/internal/store"
)

// ReportPage returns the form for reporting an account, with what was typed and why that was refused.
func ReportPage(w *words.Language, username string, typed store.Report, refused error) templates.ReportView {
	page := templates.ReportView{
		Frame:   templates.Frame{Title: w.Say("report.title", "name", username), Section: "/people", Private: true},
		Profile: ProfilePath(username), Chosen: typed.Reason, Details: typed.Details, Longest: standing.LongestDetails, Problem: explained(w, refused),
	}
	for _, reason := range standing.Reasons {
		page.Reasons = append(page.Reasons, templates.Option{Value: reason, Label: w.Say("report.reason." + reason)})
	}
	return page
}

func explained(w *words.Language, refused error) string {
	if refused == nil {
		return ""
	}
	return w.Explain(refused)
}

// CasePath returns the address of an account's page for moderators. done names what was just done to it, if anything.
func CasePath(username, done string) string {
	query := url.Values{"username": {username}}
	if done != "" {
		query.Set("done", done)
	}
	return withQuery("/moderation", query)
}

// A ModerationPage is the queue of reports, or one account's case.
type ModerationPage struct {
	Words *words.Language
	Now   time.Time
	// Done names what the moderator has just done. Refusal is why they could not, and Typed the name that they gave.
	Done    string
	Refusal error
	Typed   string
}

func (m ModerationPage) frame(title string) templates.Frame {
	return templates.Frame{Title: title, Section: "/people", Private: true}
}

func (m ModerationPage) notice() string {
	switch m.Done {
	case "rename", "close", "reopen", "cancel", "dismiss":
		return m.Words.Say("moderation.done." + m.Done)
	}
	return ""
}

// Queue returns the list of reported accounts.
func (m ModerationPage) Queue(accused []store.Accused) templates.ReportQueueView {
	w := m.Words
	page := templates.ReportQueueView{Frame: m.frame(w.Say("moderation.title")), Notice: m.notice(), Problem: explained(w, m.Refusal), Typed: m.Typed}
	for _, a := range accused {
		page.Accused = append(page.Accused, templates.Accused{
			Username: a.Username, Path: CasePath(a.Username, ""),
			Facts: []string{w.Say("moderation.reports", "count", a.Reports), ago(w, m.Now.Sub(a.Since))},
		})
	}
	return page
}

// Case returns one account's page.
func (m ModerationPage) Case(c standing.Case) templates.ModerationView {
	w, a := m.Words, c.Account
	page := templates.ModerationView{
		Frame: m.frame(a.Username), Notice: m.notice(), Problem: explained(w, m.Refusal), Typed: m.Typed,
		Player: a.Player, Profile: ProfilePath(a.Username), Closed: a.Closed, Moderator: a.Moderator, RatedGames: c.RatedGames,
		Facts: []string{w.Say("profile.joined", "date", date(w, a.Created))},
	}
	if a.Closed {
		page.Facts = append(page.Facts, w.Say("moderation.closed"))
	}
	for _, r := range c.Reports {
		page.Until = strconv.FormatInt(r.Made.UnixMilli(), 10)
		page.Reports = append(page.Reports, templates.Complaint{
			Reason: w.Say("report.reason." + r.Reason), Details: r.Details,
			Facts: []string{w.Say("moderation.from", "name", cmp.Or(r.ReporterName, w.Say("watch.guest"))), ago(w, m.Now.Sub(r.Made))},
		})
	}
	return page
}
