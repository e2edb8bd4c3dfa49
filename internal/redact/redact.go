// Package redact finds credentials and personal data in a sentence, so that
// events, logs and LLM prompts can go without them.
//
// A secret is found by its shape (a key, an address, a card's check digit) or by
// the words that introduce it ("my pin is"). Those words are in secrets.table, and
// the keys' prefixes in keys.txt. Where a reading is in doubt, it hides.
package redact

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/intently/intently/internal/text"
)

// Kind says what a Span holds.
type Kind string

// The kinds. Text writes one in square brackets in place of what it hides.
const (
	Key      Kind = "KEY"      // an API key, a token, a private key
	Password Kind = "PASSWORD" // also a PIN or a one-time code
	Email    Kind = "EMAIL"
	Phone    Kind = "PHONE"
	Card     Kind = "CARD"
	IBAN     Kind = "IBAN"
	ID       Kind = "ID"       // a social security, national or account number
	Custom   Kind = "REDACTED" // a match of the caller's pattern
)

// A Span is the bytes from Start up to End.
type Span struct {
	Start, End int
	Kind       Kind
}

// A Redactor is safe for concurrent use.
type Redactor struct {
	extra []*regexp.Regexp
}

// New returns a Redactor that also hides every match of the extra patterns.
func New(extra ...*regexp.Regexp) *Redactor {
	return &Redactor{slices.DeleteFunc(slices.Clone(extra), func(re *regexp.Regexp) bool { return re == nil })}
}

// Spans returns what must be hidden in s, in order and without overlaps.
func (r *Redactor) Spans(s string) []Span {
	c := newScan(s)
	c.pemBlocks()
	c.keys()
	c.addresses()
	c.ibans()
	c.labelled()
	c.flags()
	c.numbers()
	spans := c.spans
	for _, re := range r.extra {
		for _, m := range re.FindAllStringIndex(s, -1) {
			if m[0] < m[1] {
				spans = append(spans, Span{m[0], m[1], Custom})
			}
		}
	}
	return merge(spans)
}

// Text returns s with each of its Spans replaced, as in "mail [EMAIL] now".
func (r *Redactor) Text(s string) string { return Replace(s, r.Spans(s)) }

// Replace hides spans of s, which may overlap and be in any order, so that a
// caller can add its own to those of Spans. What lies outside s is ignored.
func Replace(s string, spans []Span) string {
	if len(spans) == 0 {
		return s
	}
	var b strings.Builder
	at := 0
	for _, sp := range merge(slices.Clone(spans)) {
		if start, end := max(sp.Start, at), min(sp.End, len(s)); start < end {
			b.WriteString(s[at:start])
			b.WriteString("[" + string(cmp.Or(sp.Kind, Custom)) + "]")
			at = end
		}
	}
	return b.String() + s[at:]
}

// merge joins overlapping spans, under the kind of the first and longest.
func merge(spans []Span) []Span {
	slices.SortStableFunc(spans, func(a, b Span) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	out := spans[:0]
	for _, sp := range spans {
		if n := len(out); n > 0 && sp.Start < out[n-1].End {
			out[n-1].End = max(out[n-1].End, sp.End)
		} else {
			out = append(out, sp)
		}
	}
	return out
}

// A scan is one text on its way through the detectors. Each of them looks a
// bounded distance from a token or moves past what it read, so time is linear.
type scan struct {
	s      string
	tokens []text.Token
	words  []*word // for each token, the phrases that start with it
	seen   class   // the classes of all phrases in s
	spans  []Span
}

func newScan(s string) *scan {
	c := &scan{s: s, tokens: text.Tokenize(make([]text.Token, 0, min(len(s)/3+1, 64)), s)}
	c.words = make([]*word, len(c.tokens))
	table := vocabulary()
	for i, t := range c.tokens {
		if c.words[i] = table[t.Text]; c.words[i] != nil {
			for _, p := range c.words[i].phrases {
				if c.seen&p.class == 0 && c.matches(i, p) {
					c.seen |= p.class
				}
			}
		}
	}
	return c
}

// hide marks the tokens from i up to j.
func (c *scan) hide(i, j int, kind Kind) {
	c.spans = append(c.spans, Span{c.tokens[i].Start, c.tokens[j-1].End, kind})
}

// at returns token i, or the zero Token beyond either end.
func (c *scan) at(i int) text.Token {
	if i < 0 || i >= len(c.tokens) {
		return text.Token{}
	}
	return c.tokens[i]
}

// symbol reports whether token i is one of the symbols in set.
func (c *scan) symbol(i int, set string) bool {
	t := c.at(i)
	return t.Kind == text.Symbol && strings.Contains(set, t.Text)
}

// alnum reports whether token i is letters or digits of a script with spaces.
func (c *scan) alnum(i int) bool {
	k := c.at(i).Kind
	return k == text.Letters || k == text.Digits
}

// source returns the original text of the tokens from i up to j.
func (c *scan) source(i, j int) string { return c.s[c.tokens[i].Start:c.tokens[j-1].End] }

// Occurrences returns every place where s has one of some known secrets.
func Occurrences(s string, secrets ...string) (spans []Span) {
	for _, secret := range secrets {
		for at := 0; secret != ""; {
			i := strings.Index(s[at:], secret)
			if i < 0 {
				break
			}
			at += i + len(secret)
			spans = append(spans, Span{at - len(secret), at, Custom})
		}
	}
	return spans
}
