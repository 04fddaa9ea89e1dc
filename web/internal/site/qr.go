package site

import (
	"net/http"

	qr "github.com/piglig/go-qr"

	"example.com/uttt/web/internal/refusal"
)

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
