package store

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
)

// A Bookmark is a game's place in a list that runs back in time.
type Bookmark struct {
	// Time is in Unix milliseconds.
	Time int64
	Game string
}

// FirstPage comes before every game.
var FirstPage = Bookmark{Time: math.MaxInt64}

func (b Bookmark) String() string { return fmt.Sprint(b.Time, "-", b.Game) }

var bookmarkForm = regexp.MustCompile(`^(\d{1,18})-(\w{1,32})$`)

// ReadBookmark reads what [Bookmark.String] writes. For any other text it gives [FirstPage].
func ReadBookmark(text string) (b Bookmark, ok bool) {
	parts := bookmarkForm.FindStringSubmatch(text)
	if parts == nil {
		return FirstPage, false
	}
	time, _ := strconv.ParseInt(parts[1], 10, 64) // 18 digits fit
	return Bookmark{time, parts[2]}, true
}
