// Package extract finds the values in a sentence that could fill a slot. It
// reports every reading, also those that overlap: the intent decides.
package extract

import (
	"strings"
	"time"

	"github.com/intently/intently/internal/extract/quantity"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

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
	// Normalized is what its kind's row in builtins gives: a float64, an int, a
	// time.Duration, a Period, a Price, a Size, a Repetition, or else a string.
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
	Ordinal  bool // it is a number that was said as a place: "third"
	Price    bool // it is a number that was said as money: "80 cents"
	Settled  bool // it is a date that was read for its slot, and its words alone say less
	Code     bool // it is a listed code that was written as a small word: "ok" for OK
	// Origin is for the caller, to mark values that it adds itself.
	Origin int
}

// Guessed reports whether v's words are often something else, as "at 5" and "2019" are.
func (v *Value) Guessed() bool { return v.Confidence == quantity.Guessed }

// RequestTries is the Context.MostTries that bounds the work on a text of nothing but
// numbers. Only a word that could start a value counts, so no request comes near it.
const RequestTries = 1000

// Context is what values are read against.
type Context struct {
	Locale     string
	Now        time.Time
	PreferPast bool
	Files      *Files
	Symbols    []string
	// Bounds adds the reading of "before 5pm" that has the bound to the one that is just "5pm".
	Bounds bool
	// MostTries, if not 0, is at how many tokens each kind of quantity is looked for.
	MostTries int
	// Done is a context's channel. Once it is closed, a search gives up and its results mean nothing.
	Done <-chan struct{}
}

// Stopped reports whether Done is closed.
func (c *Context) Stopped() bool {
	select {
	case <-c.Done:
		return true
	default:
		return false
	}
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
	for b := range kinds.rows {
		if b.find != nil && !f.Stopped() {
			dst = b.find(f, dst, s)
		}
	}
	return f.findQuantities(dst, s, kinds, f.options(kinds.grammars()))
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

// Read takes exactly the given words as a value of a built-in kind, leniently,
// because the caller knows that one stands there.
func (f *Finder) Read(s *syntax.Sentence, kind string, from, to int) (Value, bool) {
	for b := range KindOf(kind).rows {
		if b.read != nil {
			if v, ok := b.read(f, s, from, to); ok {
				return v, true
			}
		}
		if b.grammar != 0 {
			return f.readQuantity(s, b, from, to)
		}
	}
	return Value{}, false
}

func readFile(f *Finder, s *syntax.Sentence, from, to int) (Value, bool) {
	return f.guessFile(s, from, to), true
}

func readSymbol(_ *Finder, s *syntax.Sentence, from, to int) (Value, bool) {
	return guessSymbol(s, from, to)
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
