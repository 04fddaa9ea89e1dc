package limit

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

func TestOnlySoManyConnectionsAreKeptAlive(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	KeepAlive(server.Config, 2)
	server.Start()
	defer server.Close()
	kept := func(browser *http.Transport) bool {
		t.Cleanup(browser.CloseIdleConnections)
		response, err := (&http.Client{Transport: browser}).Get(server.URL)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		return !response.Close
	}
	first := new(http.Transport)
	if got := [3]bool{kept(first), kept(new(http.Transport)), kept(new(http.Transport))}; got != [3]bool{true, true, false} {
		t.Errorf("kept %v", got)
	}
	first.CloseIdleConnections()
	for deadline := time.Now().Add(time.Minute); !kept(new(http.Transport)); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("a closed connection made no room")
		}
	}
}
