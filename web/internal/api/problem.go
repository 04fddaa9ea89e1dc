package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-chi/chi/v5"

	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/refusal"
	"example.com/uttt/web/internal/store"
)

const problemType = "application/problem+json"

// A problem is a refusal in the form of RFC 9457.
type problem struct {
	Status int    `json:"status"`
	Title  string `json:"title" doc:"The name of the status."`
	Code   string `json:"code" doc:"Names the cause, and stays the same in later releases." example:"stale"`
	Detail string `json:"detail" doc:"The cause in a sentence."`
}

func (p *problem) Error() string           { return p.Detail }
func (p *problem) GetStatus() int          { return p.Status }
func (*problem) ContentType(string) string { return problemType }

func problemOf(l *words.Language, status int, reason error) *problem {
	return &problem{status, http.StatusText(status), refusal.Code(reason), l.Explain(reason)}
}

// These two are the library's way to choose the form of its own errors, and of lists.
func init() {
	huma.DefaultArrayNullable = false
	huma.NewError = func(status int, message string, causes ...error) huma.StatusError {
		if status == http.StatusRequestEntityTooLarge {
			return problemOf(nil, status, refusal.TooLarge)
		}
		var details []string
		for _, cause := range causes {
			if detail, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
				details = append(details, fmt.Sprintf("%.40s: %.120s", detail.Location, detail.Message))
			}
		}
		if len(details) > 0 {
			message = strings.Join(details[:min(len(details), 3)], "; ")
		}
		return problemOf(nil, status, refusal.New("bad-request", "detail", message))
	}
}

// problemFor returns what to tell a caller of an error, and sets the headers that go with it. It logs a
// fault of the server rather than show it.
func (d *Door) problemFor(w http.ResponseWriter, r *http.Request, err error) *problem {
	if refusal.Code(err) == "" && r.Context().Err() == nil {
		d.Log.Error("a request failed", "route", chi.RouteContext(r.Context()).RoutePattern(), "error", err)
	}
	reason := store.Refusal(err)
	status := refusal.Status(reason)
	switch status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests:
		w.Header().Set("Retry-After", "60")
		time.Sleep(refusal.TooFastPause)
	case http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	}
	return problemOf(words.From(r.Context()), status, reason)
}

// refuse answers with an error outside an operation.
func (d *Door) refuse(w http.ResponseWriter, r *http.Request, err error) {
	p := d.problemFor(w, r, err)
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // a failure here has nobody left to tell
}

func (d *Door) recoverPanic(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			if cause := recover(); cause != nil {
				d.Log.Error("a handler panicked", "cause", cause, "stack", string(debug.Stack()))
				d.refuse(w, r, refusal.Fault)
			}
		}()
		next.ServeHTTP(w, r)
	})
}
