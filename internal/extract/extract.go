// Package extract finds the values in a sentence that could fill a slot. It
// reports every reading, also those that overlap: the intent decides.
package extract

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/intently/intently/internal/extract/quantity"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// The built-in kinds of Value. Any other kind is a custom entity's name.
const (
	Number   = "Number"
	Duration = "Duration"
	Date     = "Date"
	File     = "FilePath"
	Symbol   = "CodeSymbol"
	Line     = "LineNumber"
	Language = "LanguageName"
)

// Kinds is a set of built-in kinds.
type Kinds uint8

var kindNames = [...]string{Number, Duration, Date, File, Symbol, Line, Language}

// KindOf returns the set of just that kind, which is empty for a custom one.
func KindOf(kind string) Kinds {
	if i := slices.Index(kindNames[:], kind); i >= 0 {
		return 1 << i
	}
	return 0
}

// Has reports whether the set holds a kind.
func (k Kinds) Has(kind string) bool { return k&KindOf(kind) != 0 }

// Strength says how much the words alone suggest a Value.
type Strength uint8

// The strengths.
const (
	Clear Strength = iota // "app.go" is a file wherever it stands
	Weak                  // "app" is one where a file is expected, if app.go exists
	Guess                 // any words can be a name, where a rule says that one stands
)

// A Value is one reading of some words.
type Value struct {
	Kind       string
	From, To   int // words
	Start, End int // bytes
	// Normalized is a float64, a time.Duration, a Period, an int for a line,
	// or else a string.
	Normalized any
	Confidence float64
	Strength   Strength
	Resolved   bool
	Problem    string   // why it must not be used
	Choices    []string // when the words fit several values
	// Said is a path or a name as it was said, before it was matched to what exists.
	Said     string
	Spoken   bool // it was written from words such as "dot"
	NearMiss bool
	// Origin is for the caller, to mark values that it adds itself.
	Origin int
}

// A Period is the value of a Date.
type Period struct {
	Start, End time.Time
	Grain      string
}

// Context is what values are read against.
type Context struct {
	Locale     string
	Now        time.Time
	PreferPast bool
	Files      *Files
	Symbols    []string
}

// A Finder finds built-in values. It reuses its buffers, so it serves one goroutine.
type Finder struct {
	Context
	matches []quantity.Match
	names   []syntax.Range
	key     []byte
	symbols []string // Context.Symbols, squashed
}

// Reset prepares f for a new request.
func (f *Finder) Reset(c Context) {
	f.Context, f.symbols = c, f.symbols[:0]
}

// Find appends the values of the given kinds to dst.
func (f *Finder) Find(dst []Value, s *syntax.Sentence, kinds Kinds) []Value {
	if kinds == 0 {
		return dst
	}
	if kinds.Has(File) || kinds.Has(Symbol) {
		f.findNames(s)
	}
	if kinds.Has(File) {
		dst = f.findFiles(dst, s)
	}
	if kinds.Has(Symbol) {
		dst = f.findSymbols(dst, s)
	}
	if kinds.Has(Language) {
		dst = findLanguages(dst, s)
	}
	if kinds.Has(Line) && s.Has(lang.LineCue) {
		dst = findMisheardLine(dst, s)
	}
	if kinds.Has(Duration) {
		dst = f.findMisheardDurations(dst, s)
	}
	return f.findQuantities(dst, s, kinds)
}

// findNames groups the words that are written as one: "src/app_2.go".
func (f *Finder) findNames(s *syntax.Sentence) {
	f.names = f.names[:0]
	for i := range s.Words {
		if s.Joined(i) {
			f.names[len(f.names)-1].To++
		} else {
			f.names = append(f.names, syntax.Range{From: i, To: i + 1})
		}
	}
}

// Over returns a Value that covers some words.
func Over(s *syntax.Sentence, kind string, from, to int) Value {
	return Value{Kind: kind, From: from, To: to, Start: s.Token(from).Start, End: s.Token(to - 1).End}
}

func quantityKind(kind string) quantity.Kind {
	switch kind {
	case Number, Line:
		return quantity.Number
	case Duration:
		return quantity.Duration
	case Date:
		return quantity.Date
	}
	return 0
}

func (f *Finder) options(kinds quantity.Kind) quantity.Options {
	return quantity.Options{Kinds: kinds, Locale: f.Locale, Now: f.Now, PreferPast: f.PreferPast}
}

func (f *Finder) findQuantities(dst []Value, s *syntax.Sentence, kinds Kinds) []Value {
	var wanted quantity.Kind
	for i, kind := range kindNames {
		if kinds&(1<<i) != 0 {
			wanted |= quantityKind(kind)
		}
	}
	if wanted == 0 {
		return dst
	}
	f.matches = quantity.Find(f.matches[:0], s.Raw, s.Tokens, f.options(wanted))
	for _, m := range f.matches {
		v, ok := fromMatch(s, m, 0)
		if !ok {
			continue
		}
		if v.Kind != Number || kinds.Has(Number) {
			dst = append(dst, v)
		}
		// "3 lines" counts them.
		counts := v.To < len(s.Words) && !m.Ordinal && s.Token(v.To).Kind == text.Letters && s.Phrase(v.To, lang.LineCue) > 0 && s.PhraseBefore(v.From, lang.LineCue) == 0
		if v.Kind == Number && kinds.Has(Line) && !counts {
			dst = append(dst, asLine(s, v, m.Ordinal))
		}
	}
	return dst
}

// fromMatch converts a match in the tokens that start at offset.
func fromMatch(s *syntax.Sentence, m quantity.Match, offset int) (Value, bool) {
	first, last := offset+m.From, offset+m.To-1
	v := Value{Start: s.Tokens[first].Start, End: s.Tokens[last].End, Confidence: m.Confidence, Problem: m.Problem, Resolved: m.Problem == ""}
	v.From, v.To = s.WordsIn(v.Start, v.End)
	switch m.Kind {
	case quantity.Number:
		v.Kind, v.Normalized = Number, m.Number
	case quantity.Duration:
		v.Kind, v.Normalized = Duration, m.Duration
	default:
		v.Kind, v.Normalized = Date, Period{m.Start, m.End, m.Grain}
	}
	if m.Problem != "" {
		v.Normalized = nil
	}
	return v, v.To > v.From
}

func asLine(s *syntax.Sentence, v Value, ordinal bool) Value {
	v.Kind = Line
	before := s.Info[v.From].Token - 1
	afterPath := before > 2 && s.Tokens[before].Text == ":" && s.Token(v.From).Glued && s.Tokens[before-1].Kind == text.Letters && s.Tokens[before-2].Text == "."
	// "Line 3" and "the third line" name a line.
	cueFollows := v.To < len(s.Words) && (ordinal || s.Token(v.To).Kind == text.Glyph) && s.Phrase(v.To, lang.LineCue) > 0
	if !afterPath && !cueFollows && s.PhraseBefore(v.From, lang.LineCue) == 0 {
		v.Strength = Weak
	}
	if n, ok := v.Normalized.(float64); ok && n >= 1 && n <= math.MaxInt32 && n == math.Trunc(n) {
		v.Normalized = int(n)
	} else {
		v.Normalized, v.Resolved, v.Problem = nil, false, "a line number is a whole number from 1 up"
	}
	return v
}

// Read takes exactly the given words as a value of a built-in kind, leniently,
// because the caller knows that one stands there.
func (f *Finder) Read(s *syntax.Sentence, kind string, from, to int) (Value, bool) {
	switch kind {
	case File:
		return f.guessFile(s, from, to), true
	case Symbol:
		return guessSymbol(s, from, to)
	}
	wanted := quantityKind(kind)
	if wanted == 0 {
		return Value{}, false
	}
	first, last := s.Info[from].Token, s.Info[to-1].Token
	m, ok := quantity.Whole(s.Raw, s.Tokens[first:last+1], wanted, f.options(wanted))
	if !ok {
		return Value{}, false
	}
	v, ok := fromMatch(s, m, first)
	v.From, v.To = from, to
	if kind == Line {
		v = asLine(s, v, m.Ordinal)
	}
	return v, ok
}

// Adopt gives a value that a pack added to a built-in kind, by a pattern or a
// synonym, the Go type and the checks of that kind. found are the kind's own values.
func (f *Finder) Adopt(s *syntax.Sentence, v *Value, found []Value) {
	listed, _ := v.Normalized.(string)
	switch {
	case v.Kind == Symbol || v.Kind == Language:
		return
	case listed != v.Said && v.Problem == "":
		// A synonym, such as "a couple" for 2: read what it stands for.
		var value syntax.Sentence
		value.Reset(listed, text.Tokenize(nil, listed), s.Lexicon)
		if len(value.Words) == 0 {
			break
		}
		if read, ok := f.Read(&value, v.Kind, 0, len(value.Words)); ok {
			v.Normalized, v.Resolved, v.Problem = read.Normalized, read.Resolved, read.Problem
			return
		}
	case v.Kind == File:
		v.Said, v.Resolved = strings.ReplaceAll(v.Said, `\`, "/"), false
		f.judge(v, false)
		return
	}
	v.Normalized, v.Resolved, v.Problem = nil, false, "this is no "+v.Kind
	for _, inner := range found {
		if inner.Kind == v.Kind && v.From <= inner.From && inner.To <= v.To {
			v.Normalized, v.Resolved, v.Problem = inner.Normalized, inner.Resolved, inner.Problem
			return
		}
	}
}
