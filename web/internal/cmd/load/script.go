package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"
)

// behindProxy are the flags with which a trial's clients may say where they are from.
var behindProxy = []string{"--trusted-proxies", "127.0.0.1"}

// forwarded is a transport whose requests come from an address, as a proxy would say.
type forwarded struct {
	http.RoundTripper
	address string
}

func (f forwarded) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("X-Forwarded-For", f.address)
	return f.RoundTripper.RoundTrip(r)
}

// nthAddress is from the range that is set aside for benchmarks.
func nthAddress(n int) string { return fmt.Sprintf("198.18.%d.%d", n/256%256, n%256) }

// A script repeats a request without cookies, and takes any answer.
type script struct {
	site *site
	path string
	// form returns what to post. If it is nil, the script gets.
	form func() string
	// address returns where a connection is from.
	address func(connection int) string

	statuses          tally
	accepted, refused timings
}

// run sends on so many connections, each at most once an interval, until stop ends.
func (s *script) run(ctx, stop context.Context, connections int, interval time.Duration) {
	var senders sync.WaitGroup
	for i := range connections {
		senders.Go(func() {
			own := &http.Transport{ResponseHeaderTimeout: patience}
			defer own.CloseIdleConnections()
			due := time.Now().Add(interval * time.Duration(i) / time.Duration(connections))
			for ; sleep(stop, time.Until(due)); due = due.Add(interval) {
				began := time.Now()
				switch status, err := s.send(ctx, forwarded{own, s.address(i)}); {
				case err != nil:
					s.statuses.add(errNoReply.Error())
				case status == http.StatusServiceUnavailable || status == http.StatusTooManyRequests:
					s.refused.since(began)
					s.statuses.add(fmt.Sprint(status))
				default:
					s.accepted.since(began)
					s.statuses.add(fmt.Sprint(status))
				}
			}
		})
	}
	senders.Wait()
}

func (s *script) send(ctx context.Context, transport http.RoundTripper) (status int, err error) {
	origin, err := s.site.origin()
	if err != nil {
		return 0, err
	}
	method, form := http.MethodGet, ""
	if s.form != nil {
		method, form = http.MethodPost, s.form()
	}
	request, err := http.NewRequestWithContext(ctx, method, origin+s.path, strings.NewReader(form))
	if err != nil {
		return 0, err
	}
	request.Header = http.Header{"Accept-Encoding": {"gzip"}, "Content-Type": {"application/x-www-form-urlencoded"}}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	return response.StatusCode, err
}
