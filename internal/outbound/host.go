package outbound

import (
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

// Host is an entry in the list of allowed intranet hosts.
type Host struct {
	name  string // may start with "*."
	block netip.Prefix
	port  uint16 // 0 is any
}

// The last label has a letter, so that a mistyped address is not taken for a name.
var hostName = regexp.MustCompile(`^(\*\.)?([a-z0-9_-]+\.)*[a-z0-9_-]*[a-z][a-z0-9_-]*$`)

// ParseHost reads a name, *.name or address, each with an optional port, or a CIDR block.
func ParseHost(entry string) (h Host, err error) {
	text := strings.ToLower(entry)
	bad := fmt.Errorf("%q is not a name, an address or a block such as wiki.corp.example, 10.0.0.5:8080 or 10.0.0.0/24", entry)
	if block, err := netip.ParsePrefix(text); err == nil {
		return Host{block: block.Masked()}, nil
	}
	if host, port, err := net.SplitHostPort(text); err == nil {
		n, err := strconv.ParseUint(port, 10, 16)
		if err != nil || n == 0 {
			return h, bad
		}
		text, h.port = host, uint16(n)
	}
	if ip, err := netip.ParseAddr(text); err == nil {
		h.block = netip.PrefixFrom(ip.Unmap(), ip.Unmap().BitLen())
	} else if h.name = strings.TrimSuffix(text, "."); !hostName.MatchString(h.name) {
		return h, bad
	}
	return h, nil
}

func (h Host) covers(name string, ip netip.Addr, port uint16) bool {
	name = strings.TrimSuffix(strings.ToLower(name), ".")
	suffix, wild := strings.CutPrefix(h.name, "*")
	return (h.port == 0 || h.port == port) && (h.block.Contains(ip) || h.name != "" && h.name == name || wild && strings.HasSuffix(name, suffix))
}
