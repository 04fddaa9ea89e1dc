package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"os"
	"slices"
	"strings"

	"github.com/inconshreveable/mousetrap"

	"example.com/uttt/web"
)

// options are what the flags and the environment say.
type options struct {
	web.Config
	flags    *flag.FlagSet
	logLevel slog.Level
	logJSON  bool
	version  bool
}

func newOptions() *options {
	flags := flag.NewFlagSet("uttt", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	o := &options{Config: web.DefaultConfig(), flags: flags}
	flags.StringVar(&o.Addr, "addr", o.Addr, "listen on `HOST:PORT`; :8080 lets other devices connect")
	flags.BoolVar(&o.OpenBrowser, "open", mousetrap.StartedByExplorer(), "show the site in this computer's browser")
	flags.StringVar(&o.Domain, "domain", "", "serve HTTPS for `NAME` on :443, and accept the certificate authority's terms")
	flags.StringVar(&o.ACMEURL, "acme-url", o.ACMEURL, "with --domain, get the certificate from the ACME directory at `URL`")
	flags.StringVar(&o.HTTPAddr, "http-addr", o.HTTPAddr, "with --domain, redirect plain HTTP from `HOST:PORT`")
	flags.StringVar(&o.AddrFile, "addr-file", "", "note the address in `FILE`, where uttt health finds it")
	flags.StringVar(&o.DataDir, "data", "", "keep the games in `DIR` (default: the user's data directory)")
	flags.StringVar(&o.DatabaseURL, "database-url", "", "keep the games in PostgreSQL at `URL` instead")
	flags.StringVar(&o.PublicURL, "public-url", "", "the `URL` that players use, for the links they share")
	flags.StringVar(&o.SiteName, "site-name", "", "call the site `NAME` in its header and titles")
	flags.StringVar(&o.Contact, "contact", "", "tell players to reach you at `ADDRESS`, for email or on the web")
	flags.Func("signup", "`open` or closed: whether new accounts can be made (default open)", o.setSignUp)
	flags.IntVar(&o.RateLimit, "rate-limit", o.RateLimit, "allow an address `N` requests a minute; 0 turns all limiting off")
	flags.Func("trusted-proxies", "believe X-Forwarded-For from this `LIST` of addresses and networks", o.addProxies)
	flags.IntVar(&o.Workers, "workers", 0, "run `N` searches at once (default: one for each core)")
	flags.IntVar(&o.ExpireDays, "expire-days", 0, "remove games that have not changed for `N` days (default: never)")
	flags.StringVar(&o.MetricsAddr, "metrics-addr", "", "serve Prometheus metrics on `HOST:PORT` (default: nowhere)")
	flags.TextVar(&o.logLevel, "log-level", slog.LevelInfo, "log from `LEVEL` up: debug, which shows every request, info, warn or error")
	flags.BoolVar(&o.logJSON, "log-json", false, "log in JSON")
	flags.BoolVar(&o.version, "version", false, "print the version and its commit")
	return o
}

func (o *options) setSignUp(state string) error {
	if state = strings.ToLower(state); state != "open" && state != "closed" {
		return errors.New("it must be open or closed")
	}
	o.SignUpClosed = state == "closed"
	return nil
}

func (o *options) addProxies(list string) error {
	for text := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		network, err := netip.ParsePrefix(text)
		if address, notOne := netip.ParseAddr(text); notOne == nil {
			address = address.Unmap()
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return fmt.Errorf("%q is not an address like 127.0.0.1 or a network like 10.0.0.0/8", text)
		}
		o.TrustedProxies = append(o.TrustedProxies, network)
	}
	return nil
}

// parse sets flags from the arguments, and those that are left from the
// environment. It returns the words that stand among the flags.
func (o *options) parse(args []string) (words []string, err error) {
	for {
		if err := o.flags.Parse(args); err != nil {
			return nil, err
		}
		if o.flags.NArg() == 0 {
			break
		}
		words, args = append(words, o.flags.Arg(0)), o.flags.Args()[1:]
	}
	settled := map[string]bool{"version": true} // a host's UTTT_VERSION is more likely a release's name
	o.flags.Visit(func(f *flag.Flag) { settled[f.Name] = true })
	if settled["addr"] && slices.Contains(words, "health") {
		settled["addr-file"] = true // what is typed beats what the environment leads to
	}
	o.flags.VisitAll(func(f *flag.Flag) {
		name := "UTTT_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		if value := strings.TrimSpace(os.Getenv(name)); value != "" && !settled[f.Name] {
			settled[f.Name] = true
			if bad := f.Value.Set(value); bad != nil {
				err = errors.Join(err, fmt.Errorf("invalid value %q for %s: %w", value, name, bad))
			}
		}
	})
	if o.Domain != "" && !settled["addr"] {
		o.Addr = ":443"
	}
	return words, err
}

func (o *options) logger(w io.Writer) *slog.Logger {
	settings := &slog.HandlerOptions{Level: o.logLevel}
	if o.logJSON {
		return slog.New(slog.NewJSONHandler(w, settings))
	}
	return slog.New(slog.NewTextHandler(w, settings))
}
