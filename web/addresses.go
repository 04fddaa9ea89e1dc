package web

import (
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"slices"

	"github.com/cli/browser"
	"github.com/mattn/go-isatty"
)

// announce says where to play.
func (s *server) announce(config Config, origin string) {
	fmt.Fprintf(config.Output, "Play at %s\n", origin)
	if config.OpenBrowser {
		go func() { // a browser that was not running yet may not return until it is closed
			if err := browser.OpenURL(origin); err != nil {
				s.log.Warn("no browser could be started: open the address yourself", "error", err)
			}
		}()
	}
}

// explain follows the addresses with words for a person, who may have come by a
// double click. A script gets the addresses alone.
func explain(w io.Writer) {
	if file, ok := w.(*os.File); ok && isatty.IsTerminal(file.Fd()) {
		fmt.Fprint(w, "\nOpen the first address in a browser, and leave this window open while you play.\nCtrl-C stops the server. The games are kept.\n")
	}
}

// reachable returns an address at which this machine reaches its own listener.
func reachable(listening *net.TCPAddr) *net.TCPAddr {
	if listening.IP == nil || listening.IP.IsUnspecified() {
		return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: listening.Port}
	}
	return listening
}

// networkOrigins returns where other devices may reach a listener on every
// interface, the likeliest first. For any other listener there are none.
func networkOrigins(listening *net.TCPAddr) (origins []string) {
	if !listening.IP.IsUnspecified() {
		return nil
	}
	var links []link
	interfaces, _ := net.Interfaces() // without them, the local address is all that is known
	for _, each := range interfaces {
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			if network, err := netip.ParsePrefix(address.String()); err == nil {
				links = append(links, link{network.Addr(), each.Flags})
			}
		}
	}
	for _, address := range likeliestFirst(links) {
		origins = append(origins, fmt.Sprintf("http://%s:%d", address, listening.Port))
	}
	return origins
}

// A link is an address of this machine, with the flags of its interface.
type link struct {
	address netip.Addr
	flags   net.Flags
}

// virtual are the networks that Docker, WSL, VirtualBox and libvirt make by default.
var virtual = []netip.Prefix{
	netip.MustParsePrefix("172.16.0.0/12"), netip.MustParsePrefix("192.168.56.0/24"), netip.MustParsePrefix("192.168.122.0/24"),
}

// likeliestFirst returns the IPv4 addresses that are connected to something,
// with those of tunnels and of networks within the machine last.
func likeliestFirst(links []link) []netip.Addr {
	var likely, doubtful []netip.Addr
	for _, l := range links {
		switch {
		case !l.address.Is4() || !l.address.IsGlobalUnicast() || l.flags&net.FlagRunning == 0:
		case l.flags&net.FlagBroadcast == 0 || slices.ContainsFunc(virtual, func(p netip.Prefix) bool { return p.Contains(l.address) }):
			doubtful = append(doubtful, l.address)
		default:
			likely = append(likely, l.address)
		}
	}
	return append(likely, doubtful...)
}
