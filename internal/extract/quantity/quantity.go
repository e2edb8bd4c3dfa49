// Package quantity reads numbers, durations and dates from tokens.
//
// What each language says is in the folder languages, in the notation of
// package grammar. This package gives the names there their meaning: in
// arithmetic for numbers, and through package calendar for times.
package quantity

import (
	"errors"
	"math"
	"time"

	"github.com/intently/intently/internal/extract/quantity/calendar"
	"github.com/intently/intently/internal/extract/quantity/grammar"
	"github.com/intently/intently/internal/text"
)

// Kind is a set of the things that can be read.
type Kind uint8

// The kinds of Match.
const (
	Number Kind = 1 << iota
	Duration
	Date
)

var kinds = [...]Kind{Number, Duration, Date}

// Options say what to read, and what it is relative to.
type Options struct {
	Kinds      Kind
	Locale     string    // without one, the script decides
	Now        time.Time // zero means the host's clock and zone
	PreferPast bool
}

// A Match is one value and the tokens that say it.
type Match struct {
	Kind       Kind
	From, To   int // token indexes, To exclusive
	Number     float64
	Ordinal    bool
	Duration   time.Duration
	Start, End time.Time
	Grain      string
	Problem    string // why there is no value
	Confidence float64
}

// How sure a Match is. These rank readings; they are not measured chances.
const (
	sure    = 0.95
	guessed = 0.7 // the words are often something else, as "at 5" and "2019" are
)

// Find appends, for each wanted kind, the longest matches from left to right.
// Matches of different kinds may overlap. The tokens are those of s, and may
// have gaps.
func Find(dst []Match, s string, tokens []text.Token, o Options) []Match {
	l := languageOf(o.Locale, tokens)
	var buf [len(kinds)]*grammar.Rule
	wanted := buf[:0]
	for k, kind := range kinds {
		if o.Kinds&kind != 0 {
			wanted = append(wanted, l.find[k])
		}
	}
	if l.borrowed == nil && !l.Worth(tokens, wanted...) {
		return dst
	}
	r := newReader(l, s, tokens, o)
	defer r.Close()
	for k, kind := range kinds {
		switch {
		case o.Kinds&kind == 0:
		case kind == Date && l.borrowed != nil:
			dst = r.scanBorrowed(dst, l.find[k])
		default:
			dst = r.scan(dst, kind, l.find[k])
		}
	}
	return dst
}

// Whole reads exactly these tokens as one value of the kind. It is lenient, as
// the caller expects such a value here: "five thirty", "may" and "on friday"
// are dates. The Match covers all the tokens.
func Whole(s string, tokens []text.Token, kind Kind, o Options) (Match, bool) {
	l := languageOf(o.Locale, tokens)
	r := newReader(l, s, tokens, o)
	defer r.Close()
	for k := range kinds {
		if kinds[k] != kind || len(tokens) == 0 {
			continue
		}
		for _, reading := range r.Readings(l.whole[k], 0) {
			if reading.To == len(r.Tokens) {
				reading.From = 0
				return r.match(kind, reading)
			}
		}
		if kind == Date && l.borrowed != nil {
			return r.wholeBorrowed(l.find[k])
		}
	}
	return Match{}, false
}

// A reader reads one sentence.
type reader struct {
	*grammar.Matcher
	*language
	context calendar.Context
	hinted  bool
}

func newReader(l *language, s string, tokens []text.Token, o Options) reader {
	if o.Now.IsZero() {
		o.Now = time.Now()
	}
	return reader{
		Matcher:  l.Open(s, tokens, o.Locale),
		language: l,
		context:  calendar.Context{Now: o.Now, PreferPast: o.PreferPast},
	}
}

func (r *reader) scan(dst []Match, kind Kind, rule *grammar.Rule) []Match {
	for i := 0; i < len(r.Tokens); {
		best := r.longest(kind, rule, i)
		if _, skip := best.Value.(grammar.Skip); best.From > i && !skip {
			// "at" makes a time of "5", which may be the start of a longer date.
			_, unsure := best.Value.(guess)
			if longer := r.longest(kind, rule, best.From); longer.To > best.To || longer.To == best.To && unsure {
				best = longer
			}
		}
		if m, ok := r.match(kind, best); ok {
			dst = append(dst, m)
		}
		next := max(best.To, i+1)
		if best.To == 0 && kind != Number {
			// No value starts in the middle of a number.
			for _, numeral := range r.Readings(r.numeral, i) {
				next = max(next, numeral.To)
			}
		}
		i = next
	}
	return dst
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
		reading.Value, m.Confidence = g.value, guessed
	}
	switch v := reading.Value.(type) {
	case number:
		if v.inexact || math.IsInf(v.value, 0) || math.IsNaN(v.value) {
			m.Problem = "the number is too large to hold"
		} else {
			m.Number, m.Ordinal = v.value, v.ordinal
		}
	case calendar.Length:
		var ok bool
		if m.Duration, ok = v.Duration(); !ok {
			m.Problem = "the duration is longer than 292 years"
		}
	case *calendar.Date:
		r.hint()
		span, err := v.Resolve(r.context)
		if errors.Is(err, calendar.ErrNoSuchDate) {
			return Match{}, false
		}
		if m.Start, m.End, m.Grain = span.Start, span.End, span.Grain.String(); err != nil {
			m.Problem = err.Error()
		}
	default:
		return Match{}, false
	}
	return m, true
}

// hint looks, once, for a word such as "dinner" that tells the half of the day.
func (r *reader) hint() {
	if !r.hinted {
		r.hinted, r.context.Half = true, r.halfOf(r.Text)
	}
}
