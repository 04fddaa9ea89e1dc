package view

import (
	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/refusal"
)

// Problem returns the page for a refusal that has no board to be shown on.
func Problem(w *words.Language, refused error) templates.ProblemView {
	title := "problem.failed"
	switch refusal.Status(refused) {
	case 404:
		title = "problem.not-found"
	case 429, 503:
		title = "problem.later"
	}
	return templates.ProblemView{Frame: templates.Frame{Title: w.Say(title), Private: true}, Reason: w.Explain(refused)}
}
