package main

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/dns/dnsmessage"
)

// These tests are for Linux, where SSL_CERT_FILE makes the server trust a local authority.

const domain = "uttt.test"

func freeAddr(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func eventually(t *testing.T, attempt func() error) {
	t.Helper()
	err := attempt()
	for deadline := time.Now().Add(time.Minute); err != nil && time.Now().Before(deadline); err = attempt() {
		time.Sleep(50 * time.Millisecond)
	}
	check(t, err)
}

// serveDNS gives every name the address 127.0.0.1.
func serveDNS(t *testing.T) (addr string) {
	conn, err := net.ListenPacket("udp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { conn.Close() })
	go func() {
		for packet := make([]byte, 1500); ; {
			n, from, err := conn.ReadFrom(packet)
			var m dnsmessage.Message
			if err != nil || m.Unpack(packet[:n]) != nil {
				return
			}
			if q := m.Questions[0]; q.Type == dnsmessage.TypeA {
				header := dnsmessage.ResourceHeader{Name: q.Name, Class: q.Class}
				m.Answers = []dnsmessage.Resource{{Header: header, Body: &dnsmessage.AResource{A: [4]byte{127, 0, 0, 1}}}}
			}
			m.Response, m.Authoritative = true, true
			reply, _ := m.Pack()
			_, _ = conn.WriteTo(reply, from)
		}
	}()
	return conn.LocalAddr().String()
}

// An authority is Pebble on loopback. It issues certificates only after real challenges.
type authority struct {
	url   string
	roots *x509.CertPool
	stop  func()
}

func startAuthority(t *testing.T, tlsAddr, httpAddr string, validity time.Duration) authority {
	if _, err := exec.LookPath("pebble"); err != nil && os.Getenv("CI") == "" {
		t.Skip("Pebble is not installed (on Debian: apt install pebble)")
	}
	dir, api, management := t.TempDir(), freeAddr(t), freeAddr(t)
	lender := httptest.NewTLSServer(nil) // of a certificate for 127.0.0.1
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	check(t, err)
	port := func(addr string) string { return strings.TrimPrefix(addr, "127.0.0.1:") }
	for name, content := range map[string][]byte{
		"cert": pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}),
		"key":  pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}),
		"config": fmt.Appendf(nil, `{"pebble": {"listenAddress": %q, "managementListenAddress": %q, "certificate": "cert", "privateKey": "key",
			"tlsPort": %s, "httpPort": %s, "certificateValidityPeriod": %.0f}}`, api, management, port(tlsAddr), port(httpAddr), validity.Seconds()),
	} {
		check(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	t.Setenv("SSL_CERT_FILE", filepath.Join(dir, "cert"))
	pebble := exec.CommandContext(t.Context(), "pebble", "-config", "config", "-dnsserver", serveDNS(t))
	pebble.Dir, pebble.Env = dir, []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0"}
	check(t, pebble.Start())
	a := authority{"https://" + api + "/dir", x509.NewCertPool(), func() { _, _ = pebble.Process.Kill(), pebble.Wait() }}
	t.Cleanup(a.stop)
	for _, page := range []string{a.url, "https://" + management + "/roots/0"} {
		eventually(t, func() error {
			response, err := lender.Client().Get(page)
			if err != nil {
				return err
			}
			defer response.Body.Close()
			root, err := io.ReadAll(response.Body)
			a.roots.AppendCertsFromPEM(root)
			return err
		})
	}
	return a
}

// startHTTPS runs the server until the test ends or stop is called, which returns its log.
func startHTTPS(t *testing.T, a authority, dir, tlsAddr, httpAddr string) (stop func() string) {
	var log strings.Builder
	process := program(t, "--domain", domain, "--acme-url", a.url, "--data", dir, "--addr", tlsAddr, "--http-addr", httpAddr)
	process.Stdout, process.Stderr = &log, &log
	check(t, process.Start())
	stop = func() string {
		_, _ = process.Process.Kill(), process.Wait()
		return log.String()
	}
	t.Cleanup(func() { t.Log(stop()) })
	return stop
}

func (a authority) browser() *tls.Config { return &tls.Config{ServerName: domain, RootCAs: a.roots} }

// serial waits for a certificate that a browser would accept, other than an old one.
func (a authority) serial(t *testing.T, addr, old string) (serial string) {
	t.Helper()
	eventually(t, func() error {
		conn, err := tls.DialWithDialer(&net.Dialer{Timeout: 10 * time.Second}, "tcp", addr, a.browser())
		if err != nil {
			return err
		}
		defer conn.Close()
		if serial = conn.ConnectionState().PeerCertificates[0].SerialNumber.String(); serial == old {
			return fmt.Errorf("the certificate is still %s", old)
		}
		return nil
	})
	return serial
}

func TestDomainGetsACertificateAndKeepsIt(t *testing.T) {
	dir, tlsAddr, httpAddr := t.TempDir(), freeAddr(t), freeAddr(t)
	a := startAuthority(t, tlsAddr, httpAddr, 90*24*time.Hour)
	stop := startHTTPS(t, a, dir, tlsAddr, httpAddr)
	serial := a.serial(t, tlsAddr, "")

	jar, _ := cookiejar.New(nil)
	browser := http.Client{Jar: jar, Transport: &http.Transport{TLSClientConfig: a.browser(), ForceAttemptHTTP2: true}}
	response, err := browser.PostForm("https://"+tlsAddr+"/games", url.Values{"opponent": {"link"}})
	check(t, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	check(t, err)
	contains(t, string(page), "https://"+domain+"/g/")
	contains(t, response.Proto, "HTTP/2")
	contains(t, response.Request.Response.Header.Get("Set-Cookie"), "Secure")

	browser.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	plain, err := browser.Get("http://" + httpAddr + "/learn?hint=1")
	check(t, err)
	defer plain.Body.Close()
	contains(t, plain.Header.Get("Location"), "https://"+domain+"/learn?hint=1")
	if got := command(t, "health", "--domain", domain, "--http-addr", httpAddr); got != "" {
		t.Error(got)
	}
	if conn, err := tls.Dial("tcp", tlsAddr, &tls.Config{ServerName: "other.test", RootCAs: a.roots}); err == nil {
		t.Error("another name got a certificate", conn.Close())
	}
	contains(t, stop(), "Play at https://"+domain)

	a.stop()
	startHTTPS(t, a, dir, tlsAddr, httpAddr)
	if kept := a.serial(t, tlsAddr, ""); kept != serial {
		t.Errorf("after a restart the certificate is %s, not %s", kept, serial)
	}
}

func TestDomainRenewsItsCertificateThroughPlainHTTPAlone(t *testing.T) {
	tlsAddr, httpAddr := freeAddr(t), freeAddr(t)
	a := startAuthority(t, "127.0.0.1:0", httpAddr, 9*time.Second)
	startHTTPS(t, a, t.TempDir(), tlsAddr, httpAddr)
	a.serial(t, tlsAddr, a.serial(t, tlsAddr, ""))
}

func TestDomainListensOnTheUsualPortUnlessToldOtherwise(t *testing.T) {
	for args, want := range map[string]string{"--domain uttt.test": ":443", "--domain uttt.test --addr :8443": ":8443"} {
		o := newOptions()
		_, err := o.parse(strings.Fields(args))
		if check(t, err); o.Addr != want {
			t.Errorf("%s listens on %s", args, o.Addr)
		}
	}
}
