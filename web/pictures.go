package web

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	qr "github.com/piglig/go-qr"

	"example.com/uttt/web/internal/picture"
	"example.com/uttt/web/internal/play"
	"example.com/uttt/web/internal/view"
)

// boardPicture draws a position for link previews.
func (s *server) boardPicture(w http.ResponseWriter, r *http.Request) error {
	h, err := historyFromQuery(r)
	if err != nil {
		return err
	}
	image, err := picture.PNG(view.Board(h, view.BoardOptions{}))
	if err != nil {
		return err
	}
	w.Header().Set("Cache-Control", "public, max-age=86400")
	sendPNG(w, image)
	return nil
}

func (s *server) qrCode(w http.ResponseWriter, r *http.Request) error {
	g, err := s.play.Look(r.Context(), chi.URLParam(r, "id"))
	if err != nil {
		return err
	}
	origin, _ := s.origin(r)
	code, err := qr.EncodeText(origin+view.Path(g.ID), qr.Low)
	if err != nil {
		return play.Illegal(err) // only a Host header too long for a QR code fails
	}
	image, err := code.ToPNGBytes(qr.NewQrCodeImgConfig(8, 4))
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
