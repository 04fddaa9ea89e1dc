package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"sync/atomic"
	"time"
)

// patience bounds every request, and every wait for the server to do something.
const patience = time.Minute

// The ways in which a request may fail in good order. Any other is a fault.
var (
	errNoReply = errors.New("no reply")
	// errStreamEnded is a stream that was accepted and then closed, as one is when the database fails.
	errStreamEnded = errors.New("the stream ended")
	errBusy        = errors.New("busy with other games")
	errUnchanged   = errors.New("nothing was changed")
	errUncertain   = errors.New("cannot tell whether that was saved")
)

// A client is one browser, with its own cookie and connections.
type client struct {
	origin func() (string, error)
	http   http.Client
	// plain posts as a browser without JavaScript does.
	plain bool
	// received counts the bytes that have come over its connections.
	received atomic.Int64
}

func newClient(origin func() (string, error)) *client {
	jar, _ := cookiejar.New(nil) // it has no error without options
	c := &client{origin: origin}
	c.http = http.Client{
		Jar: jar, Transport: &http.Transport{DialContext: c.dial, ResponseHeaderTimeout: patience, IdleConnTimeout: patience},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return c
}

func (c *client) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return countedConn{conn, &c.received}, nil
}

type countedConn struct {
	net.Conn
	received *atomic.Int64
}

func (c countedConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.received.Add(int64(n))
	return n, err
}

// open sends a form, or a GET if that is nil, and fails unless it is accepted.
func (c *client) open(ctx context.Context, path string, form url.Values) (*http.Response, error) {
	origin, err := c.origin()
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, origin+path, strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	// Asked for by hand, so that the server compresses and we need not expand.
	request.Header.Set("Accept-Encoding", "gzip")
	if form != nil {
		request.Method = http.MethodPost
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		if !c.plain {
			request.Header.Set("HX-Request", "true")
		}
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errNoReply, err)
	}
	if response.StatusCode >= http.StatusBadRequest {
		defer response.Body.Close()
		return nil, refusal(response)
	}
	return response, nil
}

func refusal(response *http.Response) error {
	text, err := readText(response)
	if err != nil {
		return err
	}
	if reason := reasonIn(text); reason != nil && response.StatusCode == http.StatusServiceUnavailable {
		return reason
	}
	return fmt.Errorf("a %s got %s", response.Request.Method, response.Status)
}

// reasonIn returns the orderly failure, if any, that a refusal's text gives.
func reasonIn(text string) error {
	for _, reason := range []error{errBusy, errUnchanged, errUncertain} {
		if strings.Contains(text, reason.Error()) {
			return reason
		}
	}
	return nil
}

func readText(response *http.Response) (string, error) {
	body, err := io.Reader(response.Body), error(nil)
	if response.Header.Get("Content-Encoding") == "gzip" {
		body, err = gzip.NewReader(body)
	}
	var text strings.Builder
	if err == nil {
		_, err = io.Copy(&text, body)
	}
	if err != nil {
		return "", fmt.Errorf("%w: %w", errNoReply, err)
	}
	return text.String(), nil
}

// send is open for a response whose body is received and dropped.
func (c *client) send(ctx context.Context, path string, form url.Values) (http.Header, error) {
	response, err := c.open(ctx, path, form)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if _, err := io.Copy(io.Discard, response.Body); err != nil {
		return nil, fmt.Errorf("%w: %w", errNoReply, err)
	}
	return response.Header, nil
}

func (c *client) text(ctx context.Context, path string) (string, error) {
	response, err := c.open(ctx, path, nil)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	return readText(response)
}

// watch reads the events at a path until done returns true for one.
func (c *client) watch(ctx context.Context, path string, done func(event []byte) bool) error {
	response, err := c.open(ctx, path, nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	events := bufio.NewScanner(response.Body)
	events.Buffer(nil, 1<<20)
	events.Split(func(data []byte, _ bool) (int, []byte, error) {
		if event, _, whole := bytes.Cut(data, []byte("\n\n")); whole {
			return len(event) + 2, event, nil
		}
		return 0, nil, nil
	})
	for events.Scan() {
		if done(events.Bytes()) {
			return nil
		}
	}
	if err := events.Err(); err != nil {
		return fmt.Errorf("%w: %w", errNoReply, err)
	}
	return errStreamEnded
}
