package web

import (
	"fmt"
	"net"
	"net/netip"
	"testing"
)

func TestTheAddressThatAClassCanReachComesFirst(t *testing.T) {
	const connected = net.FlagUp | net.FlagRunning | net.FlagBroadcast
	at := netip.MustParseAddr
	got := fmt.Sprint(likeliestFirst([]link{
		{at("127.0.0.1"), net.FlagUp | net.FlagRunning | net.FlagLoopback},
		{at("10.8.0.2"), net.FlagUp | net.FlagRunning | net.FlagPointToPoint}, // a VPN
		{at("172.17.0.1"), connected},                                         // Docker
		{at("192.168.0.9"), net.FlagUp | net.FlagBroadcast},                   // unplugged
		{at("169.254.3.4"), connected},
		{at("2001:db8::1"), connected},
		{at("192.168.1.23"), connected},
	}))
	if want := "[192.168.1.23 10.8.0.2 172.17.0.1]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
