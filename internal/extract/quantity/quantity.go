// Package quantity reads numbers, times, money and other amounts from tokens.
//
// What each language says is in the folder languages, in the notation of
// package grammar. This package gives the names there their meaning: in
// arithmetic for numbers, and through package calendar for times.
package quantity

import (
	"cmp"
	"errors"
	"math"
	"math/bits"
	"time"

	"github.com/intently/intently/internal/extract/quantity/calendar"
	"github.com/intently/intently/internal/extract/quantity/grammar"
	"github.com/intently/intently/internal/text"
)

// Kind is a set of the things that can be read.
type Kind uint32

// The kinds of Match.
const (
	Number Kind = 1 << iota
	Duration
	Date
	Bound // a Date with the word that makes it "before" or "after"
	Recurrence
	Money
	Percent
	Measure
	Ordinal
	Phone // digits that are read out

	times = Duration | Date | Bound | Recurrence
)

// kinds names each Kind, in the order of their bits. A language reads a kind X
// if it has the rule FindX. Its rule WholeX, if any, reads an answer.
var kinds = [...]string{"Number", "Duration", "Date", "Bound", "Recurrence", "Money", "Percent", "Measure", "Ordinal", "Phone"}

// Options say what to read, and what it is relative to.
type Options struct {
	Kinds      Kind
	Locale     string    // without one, the script decides
	Now        time.Time // zero means the host's clock and zone
	PreferPast bool
	Done       <-chan struct{} // once it is closed, Find gives up
	MostTries  int             // if not 0, Find gives up on a kind after looking for it at so many tokens
}

// A Match is one value and the tokens that say it.
type Match struct {
	Kind       Kind
	From, To   int     // token indexes, To exclusive
	Number     float64 // also the amount of a Money, a Percent or a Measure
	Ordinal    bool
	Unit       string // of a Measure, or a Money's currency if it is known
	Text       string // the rule of a Recurrence, or the digits of a Phone
	Duration   time.Duration
	Start, End time.Time
	Grain      string
	Side       string // of a Bound
	Inclusive  bool
	Problem    string // why there is no value
	Confidence float64
}

// How sure a Match is. These rank readings; they are not measured chances.
const (
	sure    = 0.95
	Guessed = 0.7 // the words are often something else, as "at 5" and "2019" are
)

// Find appends, for each wanted kind, the longest matches from left to right.
// Matches of different kinds may overlap. The tokens are those of s, and may
// have gaps.
func Find(dst []Match, s string, tokens []text.Token, o Options) []Match {
	l := languageOf(o.Locale, s, tokens)
	var buf [len(kinds)]*grammar.Rule
	wanted := buf[:0]
	for k, rule := range l.find {
		if o.Kinds&(1<<k) != 0 && rule != nil {
			wanted = append(wanted, rule)
		}
	}
	if !l.Worth(tokens, wanted...) {
		return dst
	}
	r := newReader(l, s, tokens, o)
	defer r.Close()
	for k, rule := range l.find {
		if kind := Kind(1 << k); o.Kinds&kind != 0 && rule != nil {
			dst = r.scan(dst, kind, rule)
		}
	}
	return dst
}

// Whole reads exactly these tokens as one value of the kind. It is lenient, as
// the caller expects such a value here: "five thirty", "may" and "on friday"
// are dates. The Match covers all the tokens.
func Whole(s string, tokens []text.Token, kind Kind, o Options) (Match, bool) {
	l := languageOf(o.Locale, s, tokens)
	r := newReader(l, s, tokens, o)
	defer r.Close()
	k := bits.TrailingZeros32(uint32(kind))
	if len(tokens) == 0 || k >= len(kinds) {
		return Match{}, false
	}
	rules := []*grammar.Rule{l.whole[k], l.find[k], nil}
	switch kind {
	case Number, Duration, Date:
		rules[1] = nil // their own rule for answers says all
	case Money, Percent, Ordinal:
		rules[2] = l.whole[0] // "how much?" is answered with a bare number
	}
	for _, rule := range rules {
		if rule == nil {
			continue
		}
		for _, reading := range r.Readings(rule, 0) {
			if reading.To == len(r.Tokens) {
				reading.From = 0
				return r.match(kind, reading)
			}
		}
	}
	return Match{}, false
}

// A reader reads one sentence.
type reader struct {
	*grammar.Matcher
	*language
	context   calendar.Context
	hinted    bool
	done      <-chan struct{}
	mostTries int
}

func newReader(l *language, s string, tokens []text.Token, o Options) reader {
	if o.Now.IsZero() {
		o.Now = time.Now()
	}
	return reader{
		Matcher:   l.Open(s, tokens, o.Locale),
		language:  l,
		context:   calendar.Context{Now: o.Now, PreferPast: o.PreferPast},
		done:      o.Done,
		mostTries: cmp.Or(o.MostTries, math.MaxInt),
	}
}

func (r *reader) scan(dst []Match, kind Kind, rule *grammar.Rule) []Match {
	for i, tries := r.Skip(rule, 0), 0; i < len(r.Tokens) && tries < r.mostTries && !r.stopped(); tries++ {
		best := r.longest(kind, rule, i)
		if _, skip := best.Value.(grammar.Skip); best.From > i && !skip {
			// "at" makes a time of "5", which may be the start of a longer date.
			_, unsure := best.Value.(guess)
			if longer := r.longest(kind, rule, best.From); longer.To > best.To || longer.To == best.To && unsure {
				best = longer
			}
		}
		if best.To > 0 {
			if m, ok := r.match(kind, best); ok {
				dst = append(dst, m)
			}
		}
		next := max(best.To, i+1)
		if best.To == 0 && kind != Number {
			// No value starts in the middle of a number.
			for _, numeral := range r.Readings(r.numeral, i) {
				next = max(next, numeral.To)
			}
		}
		i = r.Skip(rule, next)
	}
	return dst
}

func (r *reader) stopped() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}

// longest returns the longest reading at a token that is no part of a longer word.
func (r *reader) longest(kind Kind, rule *grammar.Rule, at int) (best grammar.Reading) {
	for _, reading := range r.Readings(rule, at) {
		_, skip := reading.Value.(grammar.Skip)
		if reading.To > best.To && (skip || detached(r.Tokens, reading.From, reading.To, kind)) {
			best = reading
		}
	}
	return best
}

func (r *reader) match(kind Kind, reading grammar.Reading) (Match, bool) {
	m := Match{Kind: kind, Confidence: sure}
	m.From, m.To = r.Span(reading)
	if g, ok := reading.Value.(guess); ok {
		reading.Value, m.Confidence = g.value, Guessed
	}
	switch v := reading.Value.(type) {
	case number:
		m.setNumber(v)
	case money:
		m.setNumber(v.number)
		m.Unit = v.currencies.in(r.Locale)
	case measure:
		m.setNumber(v.number)
		m.Unit = string(v.unit)
	case spelling:
		m.Text = string(v)
	case uneven:
		m.Problem = "it doesn't say at which times"
	case recurrence:
		r.hint()
		var err error
		if m.Text, err = v.Rule(r.context); err != nil {
			m.Problem = err.Error()
		}
	case bounded:
		m.Side, m.Inclusive = v.side, v.inclusive
		ok := r.resolve(&m, v.date)
		return m, ok
	case calendar.Length:
		var ok bool
		if m.Duration, ok = v.Duration(); !ok {
			m.Problem = "the duration is longer than 292 years"
		}
	case *calendar.Date:
		ok := r.resolve(&m, v)
		return m, ok
	default:
		return Match{}, false
	}
	return m, true
}

func (m *Match) setNumber(n number) {
	switch {
	case n.inexact || math.IsInf(n.value, 0) || math.IsNaN(n.value):
		m.Problem = "the number is too large to hold"
	case m.Kind == Ordinal && (n.value == 0 || n.value != math.Trunc(n.value) || math.Abs(n.value) > 1<<53):
		m.Problem = "a place in a row is a whole number, and not 0"
	default:
		m.Number, m.Ordinal = n.value, n.ordinal
	}
}

// resolve gives m the time of d, and reports false if there is no such date.
func (r *reader) resolve(m *Match, d *calendar.Date) bool {
	r.hint()
	span, err := d.Resolve(r.context)
	if m.Start, m.End, m.Grain = span.Start, span.End, span.Grain.String(); err != nil {
		m.Problem = err.Error()
	}
	return !errors.Is(err, calendar.ErrNoSuchDate)
}

// hint looks, once, for a word such as "dinner" that tells the half of the day.
func (r *reader) hint() {
	const reach = 400 // bytes; a text of many values is not searched whole for each
	if !r.hinted {
		from, to := r.Tokens[0].Start-reach, r.Tokens[len(r.Tokens)-1].End+reach
		r.hinted, r.context.Half = true, r.halfOf(r.Text[max(from, 0):min(to, len(r.Text))])
	}
}
