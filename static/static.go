// Package static embeds the stylesheets, scripts and icons, and serves them
// under a hash of their content.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

//go:embed css js vendor icon.svg worker/offline.js
var files embed.FS

// Not mime.TypeByExtension, which trusts the host's own table.
var contentTypes = map[string]string{
	".css":     "text/css; charset=utf-8",
	".js":      "text/javascript; charset=utf-8",
	".svg":     "image/svg+xml",
	".LICENSE": "text/plain; charset=utf-8",
}

type asset struct{ plain, gzipped []byte }

// One hash covers every file, since a bundle holds several. Each asset is prepared
// when it is first asked for.
var load = sync.OnceValues(func() (hash string, assets map[string]func() (asset, error)) {
	sum := sha256.New()
	assets = map[string]func() (asset, error){}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := files.ReadFile(name)
		sum.Write(fmt.Appendf(nil, "%s %d %s", name, len(source), source))
		assets[name] = sync.OnceValues(func() (a asset, err error) {
			if a.plain, err = bundle(name); err == nil {
				a.gzipped, err = compress(a.plain)
			}
			return a, err
		})
		return err
	})
	if err != nil {
		panic(err) // everything here is in memory
	}
	return fmt.Sprintf("%.6x", sum.Sum(nil)), assets
})

func compress(plain []byte) ([]byte, error) {
	var out bytes.Buffer
	w, err := gzip.NewWriterLevel(&out, gzip.BestCompression)
	if err != nil {
		return nil, err
	}
	if _, err := w.Write(plain); err != nil {
		return nil, err
	}
	err = w.Close()
	return out.Bytes(), err
}

// URL returns the address of an asset, such as "css/base.css".
func URL(name string) string {
	hash, _ := load()
	return "/static/" + hash + "/" + name
}

// OfflineWorker returns a service worker that keeps a page and its files, and
// shows it in place of any other that cannot be loaded. It changes when any asset does.
func OfflineWorker(page string) []byte {
	source, _ := files.ReadFile("worker/offline.js") // it is embedded
	return fmt.Appendf(nil, "const files = [%q, %q, %q, %q];\n%s", page, URL("js/early.js"), URL("css/site.css"), URL("css/pages.css"), source)
}

// Serve answers a request for a [URL]. A page from another release gets today's
// file, which it may not cache.
func Serve(w http.ResponseWriter, r *http.Request) {
	hash, assets := load()
	asked, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/static/"), "/")
	prepare, ok := assets[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	a, err := prepare()
	if err != nil {
		panic(err) // the file is part of the program, and a test prepares each
	}
	header := w.Header()
	header.Set("Content-Type", contentTypes[path.Ext(name)])
	header.Set("Vary", "Accept-Encoding")
	header.Set("Cache-Control", "no-store")
	if asked == hash {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	body := a.plain
	if AcceptsGzip(r) {
		header.Set("Content-Encoding", "gzip")
		body = a.gzipped
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

// AcceptsGzip reports whether a request names gzip among its encodings, with a weight above 0.
func AcceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(strings.Join(r.Header.Values("Accept-Encoding"), ","), ",") {
		if name, parameters, _ := mime.ParseMediaType(offer); name == "gzip" {
			weight, err := strconv.ParseFloat(parameters["q"], 64)
			return err != nil || weight > 0
		}
	}
	return false
}
