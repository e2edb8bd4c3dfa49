package extract

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/intently/intently/internal/lang/list"

	"golang.org/x/text/language"

	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// How sure an address or a phone number is.
const (
	writtenConfidence = 0.98
	spokenConfidence  = 0.9
)

const (
	hostLabel = `[\p{Latin}\d](?:[\p{Latin}\d-]{0,61}[\p{Latin}\d])?`
	hostName  = `(?:` + hostLabel + `\.)+[A-Za-z]{2,24}\b`
	urlTail   = `(?::\d{1,5})?(?:[/?#][^\s<>"“”，。、]*)?`
)

var (
	emailShape = lazyRegexp(`[\p{Latin}\d_](?:[\p{Latin}\d._%+'-]*[\p{Latin}\d_])?@` + hostName)
	urlShape   = lazyRegexp(`\b(?i:https?|ftps?|wss?)://(?:[\w.~%:-]+@)?(?:\[[\da-fA-F:]+\]|` + hostLabel + `(?:\.` + hostLabel + `)*)` + urlTail + `|(` + hostName + `)` + urlTail +
		`|\b(?:localhost|\d{1,3}(?:\.\d{1,3}){3})[:/][^\s<>"]+`)
)

func lazyRegexp(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// genericDomains end a host's name, as the code of any country does.
var genericDomains = strings.Fields(`com org net edu gov mil int info biz name app dev xyz online site shop store tech blog cloud page news
	eu uk pro mobi asia travel museum aero coop jobs wiki club live art`)

// isHost reports whether a name with dots is a host's, and not that of a file such as "main.py".
func isHost(name string) bool {
	written := name[strings.LastIndexByte(name, '.')+1:]
	domain := strings.ToLower(written)
	if strings.HasPrefix(strings.ToLower(name), "www.") || slices.Contains(genericDomains, domain) {
		return true
	}
	region, err := language.ParseRegion(domain)
	isCountry := len(domain) == 2 && err == nil && region.IsCountry()
	// In "it's done.So what" only a space is missing.
	startsSentence := written != domain && written != strings.ToUpper(written)
	return isCountry && !startsSentence && paths().extensions[domain] == ""
}

// matchesIn runs a regex only on those runs without a space that hold one of some
// signs before their last byte. It returns byte ranges in s.
func matchesIn(s string, shape func() *regexp.Regexp, signs string) (found [][]int) {
	const shortest = len("a.bc")
	for from := 0; ; {
		sign := strings.IndexAny(s[from:], signs)
		if sign < 0 {
			return found
		}
		start := from + strings.LastIndexByte(s[from:from+sign], ' ') + 1
		run, _, _ := strings.Cut(s[start:], " ")
		last := strings.LastIndexAny(strings.TrimRight(run, ".,:?!"), signs)
		if from = start + len(run); last < 0 || len(run) < shortest || strings.Trim(run, "0123456789.,") == "" {
			continue
		}
		for _, at := range shape().FindAllStringSubmatchIndex(run, -1) {
			for i := range at {
				if at[i] >= 0 {
					at[i] += start
				}
			}
			found = append(found, at)
		}
	}
}

// emailsIn returns the byte ranges of the email addresses in s.
func emailsIn(s string) [][]int { return matchesIn(s, emailShape, "@") }

// urlsIn returns the byte ranges of the URLs in s.
func urlsIn(s string) (found [][]int) {
	for _, at := range matchesIn(s, urlShape, "./:") {
		start, end := at[0], at[1]
		inOtherName := start > 0 && strings.IndexByte(`@/\_`, s[start-1]) >= 0 || strings.HasPrefix(s[end:], "@")
		if bare := at[2] >= 0; bare && (inOtherName || !isHost(s[at[2]:at[3]])) {
			continue
		}
		// The sentence's own punctuation may follow.
		url := strings.TrimRight(s[start:end], ".,;:!?'")
		if !strings.ContainsAny(url, "([") {
			url = strings.TrimRight(url, ".,;:!?')]")
		}
		found = append(found, []int{start, start + len(url)})
	}
	return found
}

func findEmails(_ *Finder, dst []Value, s *syntax.Sentence) []Value {
	return findAddresses(dst, s, Email, emailsIn)
}

func findURLs(_ *Finder, dst []Value, s *syntax.Sentence) []Value {
	return findAddresses(dst, s, URL, urlsIn)
}

func readEmail(_ *Finder, s *syntax.Sentence, from, to int) (Value, bool) {
	return readAddress(s, Email, emailsIn, from, to)
}

func readURL(_ *Finder, s *syntax.Sentence, from, to int) (Value, bool) {
	return readAddress(s, URL, urlsIn, from, to)
}

// mostAddressWords bounds the words of one spoken address.
const mostAddressWords = 64

// findAddresses finds what is written as an address, and what is spoken as one.
func findAddresses(dst []Value, s *syntax.Sentence, kind string, in func(string) [][]int) []Value {
	written := len(dst)
	for _, at := range in(s.Raw) {
		if v, ok := overBytes(s, kind, at[0], at[1]); ok {
			v.Normalized, v.Confidence, v.Resolved = s.Raw[v.Start:v.End], writtenConfidence, true
			dst = append(dst, v)
		}
	}
	for from, dotted := 0, hasDot(s); dotted && from < len(s.Words); {
		to, spoken := spokenAddress(s, from, kind)
		if spoken && to-from <= mostAddressWords {
			if v, ok := readAddress(s, kind, in, from, to); ok {
				// "Example.com slash help" holds a shorter address that is written.
				inside := func(w Value) bool { return from <= w.From && w.To <= to }
				dst = append(dst[:written+len(slices.DeleteFunc(dst[written:], inside))], v)
				if kind == Email {
					dst = appendLongerMailboxes(dst, s, v)
				}
			}
		}
		from = to
	}
	return dst
}

// appendLongerMailboxes adds that "jo park at example dot com" may be jopark's.
func appendLongerMailboxes(dst []Value, s *syntax.Sentence, email Value) []Value {
	const mostWords = 2
	for from := email.From - 1; from >= max(0, email.From-mostWords) && !s.BreakBefore(from+1); from-- {
		if s.Info[from].Roles != 0 || s.Is(list.EmailLabels, from) {
			break
		}
		if v, ok := readEmail(nil, s, from, email.To); ok {
			v.Strength = Weak
			dst = append(dst, v)
		}
	}
	return dst
}

// hasDot reports whether a dot, which every address has, is spoken or stands between two letters.
func hasDot(s *syntax.Sentence) bool {
	for i := 1; i < len(s.Words); i++ {
		written := s.Token(i).Kind == text.Letters && s.Token(i).Glued && s.Tokens[s.Info[i].Token-1].Text == "."
		if written || slices.Contains(paths().dots, s.Words[i]) {
			return true
		}
	}
	return false
}

// spokenAddress returns where the name that starts at a word ends, and whether
// any of its signs is spoken. Letters and digits that are spelt out belong together.
func spokenAddress(s *syntax.Sentence, from int, kind string) (to int, spoken bool) {
	speltOut := func(i int) bool { return len(s.Words[i]) == 1 || s.Token(i).Kind == text.Digits }
	for to = from + 1; to < len(s.Words); to++ {
		sign, n := addressSign(s, to, kind)
		// "Look at example.com" and "write to me at example.com" name no mailbox.
		ordinary := s.Info[to-1].Common || s.Is(list.BeforePlace, to-1)
		if sign == "@" && to == from+1 && ordinary {
			break
		}
		switch {
		case n > 0 && to+n < len(s.Words):
			spoken = true
			for ; n > 0 && to+n < len(s.Words); _, n = addressSign(s, to, kind) {
				to += n
			}
		case s.Joined(to), s.Token(to).Kind == text.Digits && !s.Info[to-1].Common:
		case !speltOut(to) || !speltOut(to-1):
			return to, spoken
		}
	}
	return min(to, len(s.Words)), spoken
}

// addressSign returns the sign that the words at i stand for, and their number.
func addressSign(s *syntax.Sentence, i int, kind string) (string, int) {
	if sign, n := SpokenSymbol(s, i); n > 0 || i >= len(s.Words) || s.Joined(i) {
		return sign, n
	}
	if kind == Email {
		if n := s.ListIn(list.AtSign, i, len(s.Words)); n > 0 {
			return "@", n
		}
	} else if n := s.ListIn(list.Colon, i, len(s.Words)); n > 0 {
		return ":", n
	}
	return "", 0
}

// readAddress writes some words without spaces, and takes them if they are then one address.
func readAddress(s *syntax.Sentence, kind string, in func(string) [][]int, from, to int) (Value, bool) {
	v := Over(s, kind, from, to)
	var address strings.Builder
	for i := from; i < to; i++ {
		if i > from {
			address.WriteString(strings.TrimSpace(s.Raw[s.Token(i-1).End:s.Token(i).Start]))
		}
		if sign, n := addressSign(s, i, kind); n > 0 && i > from && i+n < to {
			address.WriteString(sign)
			i, v.Spoken = i+n-1, true
		} else {
			address.WriteString(s.Raw[s.Token(i).Start:s.Token(i).End])
		}
	}
	v.Normalized, v.Confidence, v.Resolved = address.String(), spokenConfidence, true
	found := in(address.String())
	// Without a spoken sign, a space ends an address: "see example.com".
	whole := len(found) == 1 && found[0][1]-found[0][0] == address.Len()
	return v, whole && (v.Spoken || address.Len() == v.End-v.Start)
}

// overBytes returns a Value that covers some bytes, if they hold whole words.
// A match inside a word is an accident, as is one among words that were taken back.
func overBytes(s *syntax.Sentence, kind string, start, end int) (Value, bool) {
	from, to := s.WordsIn(start, end)
	whole := from < to && start <= s.Token(from).Start && s.Token(to-1).End <= end
	return Value{Kind: kind, From: from, To: to, Start: start, End: end}, whole
}
