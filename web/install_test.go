package web_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image/png"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"example.com/uttt/web"
)

func pngSize(t *testing.T, data string) string {
	t.Helper()
	picture, err := png.Decode(strings.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("%dx%d", picture.Bounds().Dx(), picture.Bounds().Dy())
}

func TestIconsAreWhatTheyClaim(t *testing.T) {
	c := newSite(t).client()
	home := c.get("/")
	var manifest struct {
		Icons []struct{ Src, Sizes, Type string }
	}
	if err := json.Unmarshal([]byte(c.get(home.attribute("rel", "manifest", "href")).body), &manifest); err != nil {
		t.Fatal(err)
	}
	equal(t, "icons", len(manifest.Icons), 3)
	for _, icon := range manifest.Icons {
		p := c.get(icon.Src).want(http.StatusOK)
		equal(t, icon.Src, pngSize(t, p.body)+" "+p.header.Get("Content-Type"), icon.Sizes+" "+icon.Type)
	}
	equal(t, "Apple's", pngSize(t, c.get(home.attribute("rel", "apple-touch-icon", "href")).body), "180x180")

	favicon := c.get("/favicon.ico").want(http.StatusOK)
	equal(t, "type", favicon.header.Get("Content-Type"), "image/x-icon")
	length, start := binary.LittleEndian.Uint32([]byte(favicon.body[14:])), binary.LittleEndian.Uint32([]byte(favicon.body[18:]))
	equal(t, "favicon", pngSize(t, favicon.body[start:start+length]), "32x32")
}

func TestAPageGivesPreviewsItsPublicAddress(t *testing.T) {
	c := newSite(t, func(c *web.Config) { c.PublicURL = "https://uttt.example.com" }).client()
	for _, path := range []string{"/", "/people", "/rules", "/analysis?moves=5-5", "/learn/tempo", c.create()} {
		equal(t, "og:url", c.get(path).attribute("property", "og:url", "content"), "https://uttt.example.com"+path)
	}
}

func TestBrowserCanInstallTheSiteAndSaysWhenItIsOffline(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b := s.tab(t, phone)
	b.origin = strings.Replace(b.origin, homeNetwork, "localhost", 1) // a worker needs a secure context
	game := b.create("variant", "classic", "opponent", "friend", "moves", "5")
	eval[bool](b, `navigator.serviceWorker.ready.then(() => true)`)
	answer, err := chromedp.Call(b.ctx, cdppage.GetInstallabilityErrors, cdp.Empty{})
	if err != nil {
		t.Fatal(err)
	}
	for _, reason := range answer.InstallabilityErrors {
		equal(t, "why it cannot be installed", reason.ErrorID, "in-incognito") // as every tab of the tests is
	}

	s.stop()
	b.open(game)
	b.until(`text("h1") === "No connection" && getComputedStyle($(".emblem .icon")).width === "40px"`)
	s.start()
	b.click("#retry")
	b.until(marks + ` === 1`)
	b.click(square("1"))
	b.until(marks + ` === 2`)
}
