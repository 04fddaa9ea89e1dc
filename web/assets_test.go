package web_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
)

var (
	assetLink = regexp.MustCompile(`<(?:link|script|img)\b[^>]* (?:href|src)="([^"]+)"`)
	// No page waits for these.
	forInstalling = regexp.MustCompile(`rel="(manifest|apple-touch-icon)"`)
)

func TestTheFirstLoadIsSmallLocalAndCached(t *testing.T) {
	const budget = 40_000
	plain, gzipped := newSite(t).client(), http.Header{"Accept-Encoding": {"gzip"}}
	compressed := &client{plain.site, plain.http, gzipped}

	var assets []string
	for _, link := range assetLink.FindAllStringSubmatch(plain.get("/").body, -1) {
		if !forInstalling.MatchString(link[0]) {
			assets = append(assets, link[1])
		}
	}
	size := len(compressed.get("/").body)
	for _, asset := range assets {
		if !strings.HasPrefix(asset, "/static/") {
			t.Fatalf("%s is not ours", asset)
		}
		response := compressed.get(asset).want(http.StatusOK)
		equal(t, "caching of "+asset, response.header.Get("Cache-Control"), "public, max-age=31536000, immutable")
		size += len(response.body)
		if body := plain.get(asset).body; strings.Contains(body, `"./`) || strings.Contains(body, "@import") {
			t.Errorf("%s imports a file that is not counted", asset)
		}
	}
	t.Logf("the page and %d assets are %d bytes", len(assets), size)
	if size > budget || len(assets) == 0 {
		t.Errorf("%d assets, %d bytes: the budget is %d", len(assets), size, budget)
	}

	stale := plain.get("/static/older/js/main.js").want(http.StatusOK)
	equal(t, "caching under another hash", stale.header.Get("Cache-Control"), "no-store")
}
