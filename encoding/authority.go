package encoding

import (
	"strings"

	"github.com/urlenc/urlenc/encoding/internal/scan"
	"github.com/urlenc/urlenc/encoding/placeholder"
	"github.com/urlenc/urlenc/encoding/receiver"
)

// maxUserinfo bounds the search for an @ beyond the standard authority.
const maxUserinfo = 512

// authorityLen returns where a standard parser ends the authority that starts s.
func authorityLen(s string) int {
	for i := range len(s) {
		if b := s[i]; b == '/' || b == '?' || b == '#' {
			return i
		}
	}
	return len(s)
}

func cutPort(hostPort string) (host, port string, found bool) {
	colon := strings.LastIndexByte(hostPort, ':')
	if colon < 0 || strings.Contains(hostPort[colon:], "]") {
		return hostPort, "", false
	}
	return hostPort[:colon], hostPort[colon+1:], true
}

// withoutNetwork returns the host:port of tcp(host:port), as Go's MySQL driver writes an address.
func withoutNetwork(address string) string {
	if inner, found := strings.CutPrefix(address, "tcp("); found {
		return strings.TrimSuffix(inner, ")")
	}
	return address
}

// userinfoLen returns the offset of the @ that ends the userinfo in rest, the
// text after "//", or -1.
func userinfoLen(scheme, rest string) int {
	if strings.IndexByte(rest, '@') < 0 {
		return -1
	}
	end := authorityLen(rest)
	standard := strings.LastIndexByte(rest[:end], '@')
	to := receiver.Of(scheme)
	if end == len(rest) || !strings.Contains(rest[:end], ":") || rest[0] == '[' || to == receiver.File || to.LiteralPath {
		return standard
	}
	for at := min(len(rest), maxUserinfo); ; {
		if at = strings.LastIndexByte(rest[:at], '@'); at < end {
			return standard
		}
		reading := laterAt{hostPort: withoutNetwork(rest[standard+1 : end]), overrun: rest[end:at], after: rest[at+1:], service: to.Service}
		reading.hasLogin = strings.Contains(rest[:max(0, standard)], ":")
		if reading.endsPassword() {
			return at
		}
	}
}

// A laterAt is an @ beyond where a standard parser ends the authority.
type laterAt struct {
	hostPort string // as that parser reads them
	overrun  string // from there to the @
	after    string
	service  bool
	hasLogin bool // that parser finds a user and a password
}

// endsPassword weighs the standard reading against a password that runs on to the @.
func (l laterAt) endsPassword() bool {
	laterHost := l.after[:authorityLen(l.after[:min(len(l.after), maxUserinfo)])]
	hasPath := strings.HasPrefix(l.after[len(laterHost):], "/")
	if l.service {
		laterHost = withoutNetwork(laterHost)
	}
	isSocket := l.service && laterHost == "" && hasPath
	isAddress := laterHost != "" && ValidHost(laterHost) || isSocket
	if !isAddress || l.afterEarlierAt().isInValue() {
		return false
	}
	host, port, hasPort := cutPort(l.hostPort)
	isStrayList := !l.service && strings.Contains(l.hostPort, ",")
	if !ValidHost(l.hostPort) || isStrayList || host == "" || hasPort && port == "" {
		// In git@host:owner/repo@v1 and host.example:name/a@b the colon starts no password, and in host:port it names one.
		isNamedPort := strings.Contains(strings.ToLower(port), "port") && l.overrun != "" && l.overrun[0] == '/'
		isHost := ValidHost(host) && !strings.Contains(host, ":") && qualifiedHost(host) && strings.HasPrefix(l.overrun, "/")
		return !isNamedPort && (l.service || !isHost && (!strings.HasSuffix(l.overrun, "/") || qualifiedHost(laterHost)))
	}
	_, laterPort, _ := cutPort(laterHost)
	goesOn := laterPort != "" || hasPath
	switch {
	case !strings.HasPrefix(l.overrun, "/"):
		return l.service || qualifiedHost(laterHost) && !qualifiedHost(l.hostPort) || goesOn && !qualifiedHost(host) && !isCommonPort(port)
	case l.service:
		return goesOn || !qualifiedHost(host) && !isCommonPort(port)
	}
	isHandle := strings.HasSuffix(l.overrun, "/") && laterPort == "" && strings.Count(laterHost, ".") < 2 // as in /@scope.js/
	return goesOn && qualifiedHost(laterHost) && !qualifiedHost(host) && !isCommonPort(port) && !isHandle
}

// afterEarlierAt returns the reading in which the password ends at the @ before this one, if the overrun has one.
func (l laterAt) afterEarlierAt() laterAt {
	if at := strings.LastIndexByte(l.overrun, '@'); at >= 0 {
		rest := l.overrun[at+1:]
		l.hostPort, l.overrun = withoutNetwork(rest[:authorityLen(rest)]), rest[authorityLen(rest):]
	}
	return l
}

var tidyPathSet = scan.NewSet(unreserved + "/%")

// isInValue reports whether the @ stands in a query value of a URL that is whole without it.
func (l laterAt) isInValue() bool {
	path, query, _ := strings.Cut(l.overrun, "?")
	key, _, hasValue := strings.Cut(query[strings.LastIndexByte(query, '&')+1:], "=")
	if !hasValue || strings.Contains(l.overrun, "#") || !ValidHost(l.hostPort) || strings.HasSuffix(l.hostPort, ":") {
		return false
	}
	host, port, _ := cutPort(l.hostPort)
	isAddress := qualifiedHost(host) || isCommonPort(port)
	// In u:p@mail?from=a@b.example both the URL and the e-mail address are whole.
	endsAsMailbox := !strings.ContainsAny(l.after, ":/?@") && qualifiedHost(l.after)
	if l.hasLogin && endsAsMailbox && key != "" && scan.Name.Skip(key, 0) == len(key) {
		return true
	}
	if !l.service {
		return isAddress || path != "" && tidyPathSet.Skip(path, 0) == len(path)
	}
	isKey := len(key) > 2 && scan.Name.Skip(key, 0) == len(key)
	return isKey && tidyPathSet.Skip(path, 0) == len(path) && (path != "" || isAddress)
}

var hostSet = scan.NewSet(scan.Alphanumerics + "-._%")

// ValidHost reports whether hostPorts can be read as a host with an optional port,
// or a list of them as in a replica set's URL. The host may be empty, as in file:///.
func ValidHost(hostPorts string) bool {
	for hostPort := range strings.SplitSeq(hostPorts, ",") {
		host, port, hasPort := cutPort(hostPort)
		lacksPart := hostPort != hostPorts && (host == "" || hasPort && port == "")
		if lacksPart || strings.Trim(port, "0123456789") != "" {
			return false
		}
		if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
			continue
		}
		for i := range len(host) {
			if host[i] < 0x80 && !hostSet[host[i]] {
				return false
			}
		}
	}
	return true
}

// qualifiedHost reports whether a valid host could hardly be anything else.
func qualifiedHost(hostPort string) bool {
	host, port, _ := cutPort(hostPort)
	if port != "" || strings.EqualFold(host, "localhost") || strings.HasPrefix(host, "[") {
		return true
	}
	if len(host) > 1 && strings.Trim(host, string(placeholder.Filler)) == "" {
		return true
	}
	dot := strings.LastIndexByte(host, '.')
	if dot <= 0 || len(host)-dot < 2 {
		return false
	}
	if scan.IsDigit(host[dot+1]) {
		return strings.Count(host, ".") == 3
	}
	return len(host)-dot > 2
}

func isCommonPort(port string) bool {
	return len(port) >= 4 || port == "80" || port == "25" || len(port) == 3 && port[0] >= '3'
}
