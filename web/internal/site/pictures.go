package site

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"example.com/uttt/web/internal/picture"
	"example.com/uttt/web/internal/view"
)

// boardPicture draws a position for link previews.
func (s *Site) boardPicture(w http.ResponseWriter, r *http.Request) error {
	var image []byte
	err := s.Pool.Chore(r.Context(), func() error {
		h, err := historyFromQuery(r)
		if err == nil {
			image, err = picture.PNG(view.Board(h, view.BoardOptions{}))
		}
		return err
	})
	if err != nil {
		return err
	}
	w.Header().Set("Cache-Control", "public, max-age=86400")
	sendPNG(w, image)
	return nil
}

func (s *Site) qrCode(w http.ResponseWriter, r *http.Request) error {
	g, err := s.Play.Look(r.Context(), chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	return s.sendQR(w, r, s.origin(r)+view.Path(g.ID), 8)
}

func sendPNG(w http.ResponseWriter, image []byte) {
	w.Header().Set("Content-Type", "image/png")
	_, _ = w.Write(image) // a failure here has nobody left to tell
}
