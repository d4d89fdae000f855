package lint

import (
	"regexp"
	"strings"
	"sync"

	"github.com/urlenc/urlenc/encoding"
	"github.com/urlenc/urlenc/server/internal/ascii"
	"github.com/urlenc/urlenc/server/internal/find"
	"github.com/urlenc/urlenc/server/internal/text"
)

var plus = &Rule{
	Name: "plus", Severity: Warning, triggers: "+",
	Summary: "A `+` in a query or form value is meant as a plus: in a time zone, an e-mail address, a phone number, `C++` or base64.",
	Why:     "Servers decode `+` in a query as a space.",
	Details: "A `+` between words, and any in a path, is left alone, and so is one for libpq. In `mailto:`, `sms:` and `otpauth:` it " +
		"is the other way round: a `+` between words is the fault, at info. A hint in a link's long base64, which its site wrote. " +
		"The fix is a guess.",
	Example: Example{
		"a.http", "GET https://example.com/e?since=2024-03-01T10:00+02:00", "GET https://example.com/e?since=2024-03-01T10:00%2B02:00",
	},
	run: func(p *pass) {
		for value, key := range p.values() {
			if !strings.Contains(value.Of(p.Masked), "+") {
				continue
			}
			if p.Receiver().PlusIsPlus {
				p.reportPlusAsSpace(value, key)
				continue
			}
			decoded := encoding.DecodePlain.Decode(value.Of(p.Masked))
			isBase64 := len(p.Holes(value)) == 0 && (isPaddedBase64(decoded) || isSecretBase64(key, decoded))
			holdsNoSpace := isBase64 || isAddressList(key, p.withDomain(value, decoded))
			isPlus := func(i int) bool { return holdsNoSpace || p.isSign(value, i) || p.inCPlusPlus(i) }
			picked := p.pick(value, func(i int) bool { return p.Masked[i] == '+' && isPlus(i) })
			severity := Warning
			if p.isIssuedBySite(decoded) {
				severity = Hint
			}
			p.report(picked, severity, func() (string, []Fix) {
				return p.encodeAs("A + in a query means a space, so the receiver gets "+p.received(value)+".", false, picked)
			})
		}
	},
}

// isIssuedBySite reports whether a value is base64 too long to be typed, in a link for people. Its site wrote it so, and takes it back.
func (p *pass) isIssuedBySite(value string) bool {
	const longestTyped = 100
	isLink := p.Boundary == find.Target || p.Boundary == find.Attribute
	return isLink && len(value) > longestTyped && isPaddedBase64(value)
}

// reportPlusAsSpace finds a + that is meant as a space where the receiver keeps it.
func (p *pass) reportPlusAsSpace(value text.Span, key string) {
	if !p.Receiver().ForPeople || !ascii.AmongFold(key, "subject body issuer") || strings.Contains(value.Of(p.Masked), "%20") {
		return
	}
	picked := p.pick(value, func(i int) bool { return p.Masked[i] == '+' && ascii.Alnum[p.at(i-1)] && ascii.Letter[p.at(i+1)] })
	p.report(picked, Info, func() (string, []Fix) {
		return "Here a + is no space, so " + p.receiverName() + " shows it as it stands. Write %20.",
			[]Fix{p.replacing("Replace + with %20", false, picked, "%20")}
	})
}

// withDomain returns an address with some domain in place of a hole after its @.
func (p *pass) withDomain(value text.Span, decoded string) string {
	if holes := p.Holes(value); len(holes) == 1 && holes[0].End == value.End && p.at(holes[0].Start-1) == '@' {
		return decoded + ".example"
	}
	return decoded
}

// isSecretBase64 matches a key that is base64 without padding, where its name says that it is no phrase.
func isSecretBase64(key, s string) bool {
	if len(s) < 16 || strings.Count(s, "+")*6 >= len(s) || !isBase64Text(s) {
		return false
	}
	key = strings.ToLower(key)
	isSecret := strings.Contains(key, "secret") || strings.Contains(key, "token") ||
		ascii.Among(key, "sig signature key apikey api_key password")
	isRandom := strings.ContainsAny(s, ascii.Digits) && strings.ToLower(s) != s && strings.ToUpper(s) != s
	return isSecret && isRandom
}

var base64Digit = ascii.NewSet(ascii.Letters + ascii.Digits + "+/")

func isBase64Text(s string) bool { return base64Digit.Skip(s, 0) == len(s) }

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	endsInTime       = pattern(`(?i)(\d[T +]\d\d:\d\d(:\d\d)?|\dT\d{4}(\d\d)?|\d\d:\d\d:\d\d)([.,]\d+)?[ +]?$`)
	startsOffset     = pattern(`^(0\d|1[0-4])(:?[0134][05])?($|[^\d:])`)
	startsPhone      = pattern(`^\d([-. +()]{0,2}\d){6,14}($|[,;"'@])`)
	endsInListedWord = pattern(`\+[A-Za-z]+,$`)
	isAddress        = pattern(`^[\w.+-]+@[\w-]+(\.[\w-]+)+$`)
)

// isSign reports whether the + at i leads a time-zone offset or a phone number.
func (p *pass) isSign(value text.Span, i int) bool {
	if !ascii.Digit[p.at(i+1)] {
		return false
	}
	before := encoding.DecodePlain.Decode(p.Masked[max(value.Start, i-48):i])
	after := encoding.DecodePlain.Decode(p.Masked[i+1 : min(value.End, i+48)])
	zone := strings.ToUpper(before[max(0, len(before)-3):])
	switch {
	case zone == "GMT" || zone == "UTC":
		return !ascii.Digit[p.at(i+3)] || startsOffset().MatchString(after)
	case p.InHole(i + 1):
		return before == "" && p.InHole(value.End-1) && len(p.Holes(value)) == 1
	case endsInListedWord().MatchString(before):
		// As in Twain,+Mark,+1835-1910 the others are spaces, so only a time shows this one to be none.
	case before == "" || ascii.OneOf(before[len(before)-1], `,;:"'`):
		mayBeLoneOffset := before == "" && len(after) >= len("0200") && len(after) <= len("02:00")
		return startsPhone().MatchString(after) || mayBeLoneOffset && startsOffset().MatchString(after)
	}
	return strings.ContainsAny(before, ":T") && startsOffset().MatchString(after) && endsInTime().MatchString(before)
}

func (p *pass) inCPlusPlus(i int) bool {
	first := i
	if p.at(i-1) == '+' {
		first--
	}
	isSpelled := p.at(first+1) == '+' && ascii.OneOf(p.at(first-1), "Cc")
	return isSpelled && p.wordStartsAt(first-1) && !p.followsEscape(first) // not %2C++
}

// isAddressList matches e-mail addresses. In a search, "from+a@example.com" is two words.
func isAddressList(key, value string) bool {
	if !strings.Contains(value, "@") || find.IsSearchKey(key) {
		return false
	}
	for address := range strings.SplitSeq(value, ",") {
		address = address[strings.LastIndexByte(address, ':')+1:]
		if len(address) > 254 || strings.HasPrefix(address, "+") || !isAddress().MatchString(address) {
			return false
		}
	}
	return true
}

func isPaddedBase64(s string) bool {
	body := strings.TrimRight(s, "=")
	padding := len(s) - len(body)
	isPadded := len(s)%4 == 0 && (padding == 1 || padding == 2)
	if !isPadded || len(s) < 8 || strings.HasSuffix(body, "+") {
		return false
	}
	hasFewPluses := strings.Count(body, "+")*5 < len(s) // more would part words, as in 1+AND+1=
	return hasFewPluses && strings.ToLower(body) != body && isBase64Text(body)
}
