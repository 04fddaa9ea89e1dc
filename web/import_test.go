package web_test

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

// upload sends the import form as a browser does, with a file.
func (c *client) upload(text string, file []byte) page {
	c.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	_ = form.WriteField("text", text) // a buffer takes everything
	part, _ := form.CreateFormFile("file", "game.txt")
	_, _ = part.Write(file)
	_ = form.WriteField("variant", "gomoku")
	equal(c.t, "closing the form", form.Close(), nil)
	request := c.request(http.MethodPost, "/import", body.String())
	request.Header.Set("Content-Type", form.FormDataContentType())
	return c.send(request)
}

// imported returns the page that a text leads to.
func (c *client) imported(text string) page {
	c.t.Helper()
	return c.get(c.post("/import", "text", text).location()).want(http.StatusOK)
}

// follow gets the address of the link with an ID.
func (c *client) follow(p page, id string) page {
	c.t.Helper()
	return c.get(p.attribute("id", id, "href"))
}

func (p page) record() string { return p.text("id", "record-text") }

func TestARecordIsExportedAndUploaded(t *testing.T) {
	c := newSite(t).client()
	download := c.follow(c.get("/analysis?moves=5x+1o&variant=wild"), "download").want(http.StatusOK)
	equal(t, "record", download.body, "[Variant \"wild\"]\n\n1. 5x 1o\n")

	file := []byte("\xff\xfe")
	for _, b := range []byte(download.body) {
		file = append(file, b, 0)
	}
	equal(t, "upload", c.upload("", file).location(), "/analysis?moves=5x+1o&read=utn&variant=wild")
	c.get(c.upload("h8", file).location()).want(http.StatusOK, "This is the file, not the pasted text.")
}

func TestARefusedImportKeepsItsText(t *testing.T) {
	c := newSite(t).client()
	equal(t, "import", c.post("/import", "text", "C/C C/NE NE/NW").location(), "/analysis?moves=5-5+5-3+3-1&read=compass")
	const text = "\n</textarea><b>My game\n5-5 5-3 4-1"
	refused := c.post("/import", "text", text).want(http.StatusUnprocessableEntity, `Move 3, "4-1": you must play in the top-right board.`)
	equal(t, "text", refused.find("id", "text")[0].FirstChild.Data, text)
	equal(t, "place", refused.text("id", "place"), "Line 3 5-5 5-3 4-1")
	equal(t, "mark", strings.Contains(refused.body, "<mark>4-1</mark>"), true)

	c.post("/import", "text", "5-5"+strings.Repeat("\n", 64<<10-3)).want(http.StatusSeeOther)
	c.post("/import", "text", "5-5"+strings.Repeat(" ", 64<<10-2)).want(http.StatusRequestEntityTooLarge, "over 64 KB")
	c.post("/import", "text", strings.Repeat("5", 250<<10)).want(http.StatusRequestEntityTooLarge)
}

func TestAWrongFileLeavesTheFormAsItWas(t *testing.T) {
	c := newSite(t).client()
	for file, status := range map[string]int{
		"\x89PNG\x01": http.StatusUnprocessableEntity, "h8 h8": http.StatusUnprocessableEntity,
		strings.Repeat(" ", 64<<10+1): http.StatusRequestEntityTooLarge, strings.Repeat("5", 3<<20): http.StatusRequestEntityTooLarge,
	} {
		p := c.upload("h8 i9", []byte(file)).want(status)
		equal(t, "text", p.text("id", "text"), "h8 i9")
		equal(t, "menu", p.attribute("id", "variant-menu", "data-chosen"), "Gomoku")
		equal(t, "the field at fault", p.attribute("aria-invalid", "true", "id"), "file")
	}
	equal(t, "a slip to mend", c.upload("", []byte("h8 h8")).text("id", "text"), "h8 h8")
	equal(t, "a letter", c.upload("", []byte("Dear Ann")).text("id", "text"), "")
}

func TestAnImportSaysHowItWasReadAndOffersTheOtherWay(t *testing.T) {
	c := newSite(t).client()
	p := c.imported("Club night\n4 4\n4 5\n5 7").want(http.StatusOK, "Read as Ultimate: board, then square.", `Left out: "Club night".`)
	equal(t, "offer", p.text("id", "reading-0"), "CodinGame's row and column: 5-5 5-6 6-8")
	p = c.follow(c.follow(p, "back"), "reading-0").want(http.StatusOK, "Read as Ultimate: CodinGame's row and column.")
	equal(t, "the other reading", p.record(), "1. 5-5 5-6 2. 6-8")
	equal(t, "and back", c.follow(p, "reading-0").record(), "1. 4-4 4-5 2. 5-7")
	equal(t, "dismissed", p.attribute("id", "dismiss", "href"), "/analysis?moves=5-5+5-6+6-8")

	equal(t, "chosen", c.post("/import", "text", "3, 5, 5, 1", "notation", "openspiel").location(), "/analysis?moves=4-6+6-6+6-2&read=openspiel")
	c.post("/import", "text", "5-5", "notation", "morse").want(http.StatusUnprocessableEntity, "codingame")
}

func TestAnImportKeepsNamesAndAResignation(t *testing.T) {
	c := newSite(t).client()
	const record = "[X \"Ann\"]\n[O \"Bob\"]\n[TimeControl \"180+2\"]\n[Result \"0-1\"]\n[Termination \"time\"]\n\n1. 5-5 5-3 2. 3-1 0-1\n"
	p := c.imported(record)
	equal(t, "facts", p.text("id", "facts"), "Ann against Bob 3+2 O won on time.")
	equal(t, "download", c.follow(p, "download").body, record)
	c.get(c.get(p.attribute("id", "review", "href")+"&wait=1").location()).want(http.StatusOK, "Ann", "Bob")
	c.get("/analysis?variant=classic&moves=1+4+2+5+3&result=0-1").want(http.StatusUnprocessableEntity, "the moves end in 1-0")
}

func TestAFileOfManyGamesListsThem(t *testing.T) {
	c := newSite(t).client()
	p := c.post("/import", "text", "[X \"Ann\"]\n1. 5-5 5-3 0-1\n\n[X \"Bo\"]\n1. 5-5 1-1\n\n[X \"Cy\"]\n1. 1-1\n").
		want(http.StatusOK, "3 games found", "Ann against O", "O won.", "The game from line 4 cannot be read", `Move 1, "1-1"`)
	equal(t, "the third", len(p.find("href", "/analysis?moves=1-1&read=utn&x=Cy")), 1)
}

// strictRecord is all that uttt.org's reader takes: tags without a quotation mark in
// them, numbers with one full stop, moves, and a result.
var strictRecord = regexp.MustCompile(`^(\[\w+ "[^"\n]*"\]\n)*\n?((\d+\. )?\d-\d[ \n])+((1-0|0-1|½-½)\n)?$`)

func TestTheRecordPageOffersWhatOtherSitesRead(t *testing.T) {
	s := newSite(t)
	host, guest := s.client(), s.client()
	const afterOne = "........./........./........./........./....x..../........./........./........./......... o 5"
	game := host.create("opponent", "link", "position", afterOne, "side", "o", "move", "5-3", "name", `Ann "Ace"`, "clock", "3+2")
	guest.post(game + "/join").want(http.StatusSeeOther)
	guest.play(game, "3-1")
	equal(t, "help during the game", len(host.get(game+"/export").find("id", "analyse")), 0)
	guest.act(game, "resign").want(http.StatusSeeOther)

	plain := host.get(game + "/record")
	equal(t, "type", plain.header.Get("Content-Type"), "text/plain; charset=utf-8")
	plain.want(http.StatusOK, `[O "Ann \"Ace\""]`, `[TimeControl "180+2"]`, "1... 5-3 2. 3-1 0-1")
	p := host.get(game+"/export").want(http.StatusOK, "O won.", "Copy")
	download := host.follow(p, "download").body
	equal(t, download, strictRecord.MatchString(download), true)
	equal(t, "read back", host.imported(download).text("id", "facts"), `X against Ann "Ace" 3+2 O won.`)
	equal(t, "analysed", host.follow(p, "analyse").record(), p.record())

	main := host.follow(host.imported("1. 5-5 {Good} (1. 1-1) 1... 5-3"), "download-main").body
	equal(t, main, strictRecord.MatchString(main), true)
}
