package site

import (
	"net/http"

	qr "github.com/piglig/go-qr"

	"github.com/go-chi/chi/v5"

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
	w.Header().Set("Cache-Control", cacheForADay)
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

// sendQR answers with a link as a QR code, at so many pixels to a module.
func (s *Site) sendQR(w http.ResponseWriter, r *http.Request, link string, scale int) error {
	var image []byte
	err := s.Pool.Chore(r.Context(), func() error {
		code, err := qr.EncodeText(link, qr.Low)
		if err != nil {
			return refusal.New("bad-host") // nothing else can make the link too long
		}
		image, err = code.ToPNGBytes(qr.NewQrCodeImgConfig(scale, 4))
		return err
	})
	if err == nil {
		sendPNG(w, image)
	}
	return err
}
