package site

import (
	"net/http"
)

// robotsText keeps crawlers out of the game tree, where every page links to more and
// each costs a search. Link previews may still fetch a game and its picture.
const robotsText = `User-agent: *
Disallow: /*?
Disallow: /analysis
Disallow: /g/*/
Disallow: /api/
Disallow: /carry
Disallow: /challenge
Disallow: /games
Disallow: /live
Disallow: /r/
Disallow: /review
Disallow: /seeks
Allow: /board.png
`

func robots(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Cache-Control", cacheForADay)
	sendText(w, "plain", "", robotsText)
}
