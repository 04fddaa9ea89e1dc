package site

import (
	"encoding/json"
	"net/http"
	"sync"

	"example.com/uttt/static"
	"example.com/uttt/templates"
	"example.com/uttt/web/internal/picture"
)

// Browsers ask for these at fixed addresses, so they cannot be cached for good.
const cacheForADay = "public, max-age=86400"

var icons = map[string]func() []byte{
	"/favicon.ico":          picture.Favicon,
	"/apple-touch-icon.png": func() []byte { return picture.Icon(180) },
	"/icon-192.png":         func() []byte { return picture.Icon(192) },
	"/icon-512.png":         func() []byte { return picture.Icon(512) },
}

func serveIcon(draw func() []byte) http.HandlerFunc {
	draw = sync.OnceValue(draw)
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", cacheForADay)
		w.Header().Set("Content-Type", http.DetectContentType(draw()))
		_, _ = w.Write(draw()) // a failure here has nobody left to tell
	}
}

// manifest lets a browser install the site as an app.
func (s *Site) manifest(w http.ResponseWriter, r *http.Request) {
	type object = map[string]any
	icon := func(size, purpose string) object {
		return object{"src": "/icon-" + size + ".png", "sizes": size + "x" + size, "type": "image/png", "purpose": purpose}
	}
	w.Header().Set("Cache-Control", cacheForADay)
	w.Header().Set("Vary", variesByLanguage)
	w.Header().Set("Content-Type", "application/manifest+json")
	_ = json.NewEncoder(w).Encode(object{ // a failure here has nobody left to tell
		"name": spoken(r).Say("site.name"), "short_name": spoken(r).Say("install.short-name"),
		"description": spoken(r).Say("install.description"), "lang": spoken(r).Tag(),
		"id": "/", "start_url": "/", "display": "standalone", "background_color": "#f7f5f0", "theme_color": "#f7f5f0",
		"icons": []object{icon("192", "any"), icon("512", "any"), icon("512", "maskable")},
	})
}

// serviceWorker is served from the root, since a worker sees only addresses below its own.
// It differs by language, so that a browser keeps the page afresh after a change.
func serviceWorker(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Vary", variesByLanguage)
	w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	_, _ = w.Write(static.OfflineWorker("/offline?" + spoken(r).Tag())) // a failure here has nobody left to tell
}

func (s *Site) offline(w http.ResponseWriter, r *http.Request) {
	s.render(w, r, http.StatusOK, templates.Offline())
}
