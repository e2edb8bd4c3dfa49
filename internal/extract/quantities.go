package extract

import (
	"math"
	"time"

	"github.com/intently/intently/internal/extract/quantity"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// A Period is the value of a Date.
type Period struct {
	Start, End time.Time
	Grain      string
	Bound      string // "before", "after" or empty
	Inclusive  bool
}

// A Price is the value of a Money.
type Price struct {
	Amount   float64
	Currency string
}

// A Size is the value of a Measure.
type Size struct {
	Amount float64
	Unit   string
}

// A Repetition is the value of a Recurrence.
type Repetition struct{ Rule string }

func numberOf(m quantity.Match) any     { return m.Number }
func durationOf(m quantity.Match) any   { return m.Duration }
func textOf(m quantity.Match) any       { return m.Text }
func priceOf(m quantity.Match) any      { return Price{m.Number, m.Unit} }
func sizeOf(m quantity.Match) any       { return Size{m.Number, m.Unit} }
func repetitionOf(m quantity.Match) any { return Repetition{m.Text} }
func periodOf(m quantity.Match) any     { return Period{m.Start, m.End, m.Grain, m.Side, m.Inclusive} }

// grammars returns what package quantity has to read for the set.
func (k Kinds) grammars() (all quantity.Kind) {
	for b := range k.rows {
		all |= b.grammar
	}
	return all
}

func (c *Context) options(kinds quantity.Kind) quantity.Options {
	o := quantity.Options{Kinds: kinds, Locale: c.Locale, Now: c.Now, PreferPast: c.PreferPast, Done: c.Done, MostTries: c.MostTries}
	if !c.Bounds {
		o.Kinds &^= quantity.Bound
	}
	return o
}

// valueOf converts a match in some tokens. The Value knows its bytes, but not yet its words.
func (b *builtin) valueOf(tokens []text.Token, m quantity.Match) Value {
	v := Value{Kind: b.name, Start: tokens[m.From].Start, End: tokens[m.To-1].End, Confidence: m.Confidence, Problem: m.Problem, Resolved: m.Problem == "", Ordinal: m.Ordinal}
	if v.Resolved {
		v.Normalized = b.value(m)
	}
	return v
}

// FindInTokens appends the values of kinds.Quantities(), kind by kind. They have no words, only bytes.
func (c *Context) FindInTokens(dst []Value, raw string, tokens []text.Token, kinds Kinds) []Value {
	var space [8]quantity.Match
	matches := quantity.Find(space[:0], raw, tokens, c.options(kinds.grammars()))
	for b := range kinds.rows {
		for _, m := range matches {
			if m.Kind&b.grammar != 0 {
				dst = append(dst, b.valueOf(tokens, m))
			}
		}
	}
	return dst
}

// FindBounds appends the dates that have a word such as "before", whatever Context.Bounds says.
func (f *Finder) FindBounds(dst []Value, s *syntax.Sentence) []Value {
	o := f.options(0)
	o.Kinds = quantity.Bound
	return f.findQuantities(dst, s, KindOf(Date), o)
}

func (f *Finder) findQuantities(dst []Value, s *syntax.Sentence, kinds Kinds, o quantity.Options) []Value {
	if o.Kinds == 0 {
		return dst
	}
	f.matches = quantity.Find(f.matches[:0], s.Raw, s.Tokens, o)
	for _, m := range f.matches {
		for b := range kinds.rows {
			if m.Kind&b.grammar == 0 {
				continue
			}
			v := b.valueOf(s.Tokens, m)
			if v.From, v.To = s.WordsIn(v.Start, v.End); v.To > v.From && (b.refine == nil || b.refine(s, &v, m)) {
				dst = append(dst, v)
			}
		}
	}
	return dst
}

// readQuantity takes some words as one value, with the signs that belong to it: "$5" and "20%".
func (f *Finder) readQuantity(s *syntax.Sentence, b *builtin, from, to int) (Value, bool) {
	first, last := s.Info[from].Token, s.Info[to-1].Token+1
	spans := [][2]int{{first, last}}
	if b.grammar&(quantity.Money|quantity.Percent|quantity.Measure) != 0 {
		signed, signedEnd := signsAround(s.Tokens, first, last)
		spans = [][2]int{{signed, signedEnd}, {signed, last}, {first, signedEnd}, {first, last}}
	}
	o := f.options(b.grammar)
	// "Before five" is a bound where one is wanted, and else just five.
	for _, kind := range [...]quantity.Kind{o.Kinds & quantity.Bound, b.grammar &^ quantity.Bound} {
		for _, span := range spans {
			tokens := s.Tokens[span[0]:span[1]]
			if m, ok := quantity.Whole(s.Raw, tokens, kind, o); ok {
				v := b.valueOf(tokens, m)
				v.From, v.To = from, to
				if b.refine != nil {
					b.refine(s, &v, m) // the caller knows that one stands here
				}
				return v, true
			}
		}
	}
	return Value{}, false
}

// ReadDates reads two dates of a sentence as if they stood side by side.
func (f *Finder) ReadDates(s *syntax.Sentence, first, second *Value) (Period, bool) {
	var tokens []text.Token
	for _, v := range [...]*Value{first, second} {
		from, to := s.WordsIn(v.Start, v.End)
		start := len(tokens)
		tokens = append(tokens, s.Tokens[s.Info[from].Token:s.Info[to-1].Token+1]...)
		tokens[start].Glued = false
	}
	m, ok := quantity.Whole(s.Raw, tokens, quantity.Date, f.options(quantity.Date))
	return Period{Start: m.Start, End: m.End, Grain: m.Grain}, ok && m.Problem == ""
}

// signsAround widens tokens from..to by a sign on each side.
func signsAround(tokens []text.Token, from, to int) (int, int) {
	if from > 0 && tokens[from-1].Kind == text.Symbol {
		from--
	}
	if to < len(tokens) && tokens[to].Kind == text.Symbol {
		to++
	}
	return from, to
}

// asLine makes a line number of a Number, and reports false if it counts lines, as in "3 lines".
func asLine(s *syntax.Sentence, v *Value, m quantity.Match) bool {
	before := s.Info[v.From].Token - 1
	afterPath := before > 2 && s.Tokens[before].Text == ":" && s.Token(v.From).Glued && s.Tokens[before-1].Kind == text.Letters && s.Tokens[before-2].Text == "."
	cueBefore, cueAfter := s.PhraseBefore(v.From, lang.LineCue) > 0, s.Phrase(v.To, lang.LineCue) > 0
	// "The third line" and "第3行" name a line, as "line 3" does.
	named := cueBefore || cueAfter && (m.Ordinal || s.Token(v.To).Kind == text.Glyph)
	if !afterPath && !named {
		v.Strength = Weak
	}
	if n, ok := v.Normalized.(float64); ok && n >= 1 && n <= math.MaxInt32 && n == math.Trunc(n) {
		v.Normalized = int(n)
	} else {
		v.Normalized, v.Resolved, v.Problem = nil, false, "a line number is a whole number from 1 up"
	}
	return named || !cueAfter || s.Token(v.To).Kind != text.Letters
}
