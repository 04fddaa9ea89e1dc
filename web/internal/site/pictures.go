package site

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	qr "github.com/piglig/go-qr"

	"example.com/uttt/web/internal/picture"
	"example.com/uttt/web/internal/refusal"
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
	var image []byte
	err = s.Pool.Chore(r.Context(), func() error {
		code, err := qr.EncodeText(s.origin(r)+view.Path(g.ID), qr.Low)
		if err != nil {
			return refusal.New("bad-host") // nothing else can make the link too long
		}
		image, err = code.ToPNGBytes(qr.NewQrCodeImgConfig(8, 4))
		return err
	})
	if err != nil {
		return err
	}
	sendPNG(w, image)
	return nil
}

func sendPNG(w http.ResponseWriter, image []byte) {
	w.Header().Set("Content-Type", "image/png")
	_, _ = w.Write(image) // a failure here has nobody left to tell
}
