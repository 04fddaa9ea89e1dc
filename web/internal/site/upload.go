package site

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"

	"example.com/uttt/web/internal/paste"
	"example.com/uttt/web/internal/refusal"
)

const (
	// maxImportBytes has room for the largest text with every byte percent-encoded.
	maxImportBytes = 3*paste.MaxBytes + maxFormBytes
	// maxUploadBytes is how much of a wrong file, such as a photograph, is let go by.
	// A browser shows no answer that comes before it has sent everything.
	maxUploadBytes = 32 << 20
)

// readUpload reads the import form. Of a file that is too large it keeps only enough to
// show that, so that the other fields can go back to their sender.
func (s *Site) readUpload(next http.Handler) http.Handler {
	plain := s.readForm(maxImportBytes)(next)
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		r.Body = http.MaxBytesReader(w, r.Body, maxUploadBytes)
		parts, err := r.Clone(r.Context()).MultipartReader()
		if err != nil {
			plain.ServeHTTP(w, r)
			return nil //nolint:nilerr // it is a form without a file
		}
		form := url.Values{}
		for err == nil {
			err = readPart(parts, form)
		}
		switch _, cut := errors.AsType[*http.MaxBytesError](err); {
		case err == io.EOF, cut && len(form.Get("file")) > paste.MaxBytes: //nolint:errorlint // a wrapped EOF is a form that was cut short
		case cut:
			return refusal.TooLarge
		case form.Has("file"):
			return refusal.New("bad-file")
		default:
			return refusal.New("bad-form", "detail", fmt.Sprintf("%.80s", err.Error()))
		}
		r.Form, r.PostForm = r.URL.Query(), form
		maps.Copy(r.Form, form)
		next.ServeHTTP(w, r)
		return nil
	})
}

// uploadFields gives the most bytes that are kept of each field.
var uploadFields = map[string]int64{"text": maxImportBytes, "file": paste.MaxBytes + 1, "variant": 100, "notation": 100}

func readPart(parts *multipart.Reader, form url.Values) error {
	part, err := parts.NextPart()
	if err != nil {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(part, uploadFields[part.FormName()]))
	if len(data) > 0 || part.FileName() != "" && part.FormName() == "file" {
		form.Set(part.FormName(), string(data))
	}
	return err
}
