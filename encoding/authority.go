package encoding

import (
	"slices"
	"strings"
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

// userinfoLen returns the offset of the @ that ends the userinfo in rest, the
// text after "//", or -1.
func userinfoLen(scheme, rest string) int {
	end := authorityLen(rest)
	standard := strings.LastIndexByte(rest[:end], '@')
	if end < len(rest) && strings.Contains(rest[:end], ":") && rest[0] != '[' {
		if at := laterHost(rest, end); at >= 0 && passwordRunsOn(scheme, rest, standard, end, at) {
			return at
		}
	}
	return standard
}

// laterHost finds an @ after from that a host follows: the first, unless a
// later one in its path is more convincing.
func laterHost(rest string, from int) int {
	best := -1
	for i := from; i < min(len(rest), maxUserinfo); i++ {
		if best >= 0 && rest[i] == '=' {
			break
		}
		if rest[i] != '@' {
			continue
		}
		host := rest[i+1 : i+1+authorityLen(rest[i+1:min(len(rest), i+maxUserinfo)])]
		if host != "" && validHost(host) {
			if qualifiedHost(host) {
				return i
			}
			if best < 0 {
				best = i
			}
		}
	}
	return best
}

// passwordRunsOn weighs the standard reading of rest, whose authority ends at
// end with its last @ at standard, against a password that runs on to at.
func passwordRunsOn(scheme, rest string, standard, end, at int) bool {
	service := isServiceScheme(scheme)
	hostPort, overrun := rest[standard+1:end], rest[end:at]
	host, port, hasPort := cutPort(hostPort)
	afterHost := at + 1 + authorityLen(rest[at+1:])
	convincing := qualifiedHost(rest[at+1 : afterHost])
	_, query, _ := strings.Cut(overrun, "?")
	inValue := strings.Contains(query, "=") && !strings.Contains(overrun, "#")
	if strings.EqualFold(scheme, "file") || strings.Contains(strings.ToLower(port), "port") && rest[end] == '/' {
		return false
	}
	if !service && (strings.HasSuffix(overrun, "/") || inValue && rest[end] == '/' || port != "" && isDigit(port[0])) {
		return false
	}
	if !validHost(hostPort) || host == "" || hasPort && port == "" {
		// In git@host:owner/repo@v1 and host.example:name/a@b the colon starts no password.
		return service || convincing || standard < 0 && !strings.Contains(host, ".")
	}
	switch {
	case inValue:
		return false
	case rest[end] != '/':
		return service || convincing && !qualifiedHost(hostPort)
	case qualifiedHost(host) || isServicePort(port) || standard >= 0 && (hasPort || !service):
		return false
	default:
		return convincing || service && afterHost < len(rest)
	}
}

// StandardReadingFails reports whether a standard parser rejects the host or
// port that it finds in url.
func StandardReadingFails(url string) bool {
	_, rest, _ := strings.Cut(url, "//")
	authority := rest[:authorityLen(rest)]
	return !validHost(authority[strings.LastIndexByte(authority, '@')+1:])
}

var hostSet = newByteSet(alphanumerics + "-._%")

// validHost accepts a host with an optional port, or a list of them as in a
// replica set's URL.
func validHost(hostPorts string) bool {
	for hostPort := range strings.SplitSeq(hostPorts, ",") {
		host, port, _ := cutPort(hostPort)
		if strings.Trim(port, "0123456789") != "" {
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
	if len(host) > 1 && strings.Trim(host, string(Filler)) == "" {
		return true
	}
	dot := strings.LastIndexByte(host, '.')
	if dot <= 0 || len(host)-dot < 2 {
		return false
	}
	if isDigit(host[dot+1]) {
		return strings.Count(host, ".") == 3
	}
	return len(host)-dot > 2
}

// isServiceScheme reports whether scheme is that of a database, broker or mail
// server, whose paths hardly ever hold an @.
func isServiceScheme(scheme string) bool {
	scheme = strings.ToLower(scheme)
	for _, name := range [...]string{
		"postgres", "pgsql", "sql", "maria", "oracle", "mongo", "redis", "valkey", "clickhouse", "cockroach",
		"cassandra", "couch", "neo4j", "bolt", "db2", "snowflake", "redshift", "influx", "memcache", "trino",
		"amqp", "mqtt", "nats", "kafka", "stomp", "pulsar", "smtp", "imap", "pop3", "ldap",
	} {
		if strings.Contains(scheme, name) {
			return true
		}
	}
	return false
}

// HasCommonScheme reports whether url is for the web, a file transfer, a proxy, a database, a broker or mail.
func HasCommonScheme(url string) bool {
	scheme, _ := leadingScheme(url)
	scheme = strings.ToLower(scheme)
	return isServiceScheme(scheme) || slices.ContainsFunc([]string{"http", "ws", "ftp", "ssh", "git", "socks", "smb", "rtsp", "dav"},
		func(name string) bool { return strings.Contains(scheme, name) })
}

func isServicePort(port string) bool {
	switch port {
	case "5432", "3306", "1433", "1521", "27017", "6379", "5672", "1883", "587", "465", "993":
		return true
	}
	return false
}

func isDigit(b byte) bool  { return '0' <= b && b <= '9' }
func isUpper(b byte) bool  { return 'A' <= b && b <= 'Z' }
func isLetter(b byte) bool { return isUpper(b &^ 0x20) }
