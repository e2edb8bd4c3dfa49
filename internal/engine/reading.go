package engine

import (
	"cmp"
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// A reading is one way to take the request: some of its tokens, perhaps respelt,
// with their values and the intents that they could mean.
type reading struct {
	syntax.Sentence
	analysis *Analysis

	values  []extract.Value // by first word, the longest first
	learned learn.Sentence
	matches []rules.Match
	scores  []Score // the best first
	settled bool

	mood     syntax.Mood
	moodWord int
	reported []string // verbs

	// refused is true if it has a negation that doesn't touch its best intent,
	// but would touch a command.
	refused bool
	// askedByRefusal is the one command that it doesn't touch.
	askedByRefusal *Intent

	negated, corrected, hesitated, summarised bool
	slips                                     []slip
	// cuts are the byte ranges that the speaker took back.
	cuts []syntax.Range
	// replaced has the values that a correction gave in place of those said first.
	replaced []entity.Entity

	fillers []extract.Value
	asked   []fillersAt
}

type fillersAt struct {
	kind   string
	from   int
	guess  bool
	values []extract.Value
}

// prepare starts a reading: it finds the words and the values, but no intent.
func (a *Analysis) prepare(tokens []text.Token) *reading {
	if a.used == len(a.readings) {
		a.readings = append(a.readings, &reading{})
	}
	r := a.readings[a.used]
	a.used++
	*r = reading{Sentence: r.Sentence, analysis: a, values: r.values[:0], scores: r.scores[:0], fillers: r.fillers[:0], asked: r.asked[:0], reported: r.reported[:0],
		learned: learn.Sentence{Gist: r.learned.Gist[:0], Hints: r.learned.Hints[:0]}}
	r.Reset(a.in.Text, tokens, a.lexicon)
	r.learned.Words = r.Words
	a.findValues(r)
	for i := r.Start; i < r.End; i++ {
		if n, _ := a.engine.modifiers.Longest(r.Words[i:]); n > r.Info[i].Skip {
			r.Info[i].Skip, r.Info[i].Filler = n, lang.Afterthought
		}
	}
	return r
}

func (a *Analysis) findValues(r *reading) {
	s := &r.Sentence
	for i, e := range a.in.Found {
		if from, to := s.WordsIn(e.Start, e.End); from < to {
			r.values = append(r.values, extract.Value{Kind: cmp.Or(e.Name, string(e.Type)), From: from, To: to, Start: e.Start, End: e.End,
				Normalized: e.Normalized, Said: e.Value, Confidence: cmp.Or(e.Confidence, 1), Origin: i + 1})
		}
	}
	r.values, _ = a.lists.Find(r.values, s) // only patterns fail, and a request has none
	var errs []error
	r.values, errs = a.engine.lists.Find(r.values, s)
	a.Problems = append(a.Problems, errs...)
	listed := len(r.values)
	r.values = a.finder.Find(r.values, s, a.engine.kinds)
	for i := range r.values[:listed] {
		if v := &r.values[i]; v.Origin == 0 && extract.KindOf(v.Kind) != 0 {
			a.finder.Adopt(s, v, r.values[listed:])
		}
	}
	r.sortValues()
}

func (r *reading) sortValues() {
	slices.SortStableFunc(r.values, func(a, b extract.Value) int { return cmp.Or(a.From-b.From, b.To-a.To) })
}

// valuesAt returns the values that start at a word.
func (r *reading) valuesAt(from int) []extract.Value {
	first, _ := slices.BinarySearchFunc(r.values, from, func(v extract.Value, at int) int { return v.From - at })
	last := first
	for last < len(r.values) && r.values[last].From == from {
		last++
	}
	return r.values[first:last]
}

// read scores the intents for some tokens.
func (a *Analysis) read(tokens []text.Token) *reading {
	r := a.prepare(tokens)
	if len(r.Words) > 0 {
		a.match(r, true)
		a.score(r)
	}
	return r
}

// match runs the rules. Unless one settles the sentence, and if partly is true,
// it also looks for templates inside it.
func (a *Analysis) match(r *reading, partly bool) {
	if a.engine.acts {
		r.findMood()
	}
	var errs []error
	r.matches, errs = a.matcher.Match(a.engine.rules, &r.Sentence, r, func(matches []rules.Match) bool {
		return partly && !slices.ContainsFunc(matches, r.settles)
	})
	a.Problems = append(a.Problems, errs...)
}

// Enabled is part of rules.Context.
func (r *reading) Enabled(rule *rules.Rule) bool {
	a := r.analysis
	return (len(a.active) == 0 || a.active[rule.Intent]) &&
		(a.language == "" || rule.Language == "" || rule.Language == a.language) &&
		(len(a.in.Packs) == 0 || slices.Contains(a.in.Packs, rule.Pack))
}

// Values is part of rules.Context.
func (r *reading) Values() []extract.Value { return r.values }

// Fillers is part of rules.Context. Besides the values that were found, it
// tries the next few words as one, since a rule expects one there.
func (r *reading) Fillers(kind string, from int, guess bool) []extract.Value {
	if len(r.asked) > 0 && r.asked[0].from != from {
		r.asked = r.asked[:0]
	}
	for _, earlier := range r.asked {
		if earlier.kind == kind && earlier.guess == guess {
			return earlier.values
		}
	}
	first := len(r.fillers)
	for _, v := range r.valuesAt(from) {
		if v.Kind == kind {
			r.fillers = append(r.fillers, v)
		}
	}
	if len(r.fillers) == first {
		r.withPreposition(kind, from)
	}
	// One date may be two slots' values: "{day} at {time}".
	if guess && (len(r.fillers) == first || kind == extract.Symbol || kind == extract.Date && r.analysis.engine.splitsDates) {
		r.guess(kind, from)
	}
	values := slices.Clip(r.fillers[first:])
	r.asked = append(r.asked, fillersAt{kind, from, guess, values})
	return values
}

// withPreposition gives a slot the "on" of "on Friday", though not the value.
func (r *reading) withPreposition(kind string, from int) {
	if kind != extract.Date && kind != extract.Duration || !r.Info[from].Common {
		return
	}
	for _, v := range r.valuesAt(from + 1) {
		if v.Kind != kind {
			continue
		}
		if _, ok := r.analysis.finder.Read(&r.Sentence, kind, from, v.To); ok {
			v.From = from
			r.fillers = append(r.fillers, v)
			return
		}
	}
}

func (r *reading) guess(kind string, from int) {
	const mostWords = 4
	finder := &r.analysis.finder
	timed := kind == extract.Date || kind == extract.Duration
	// At the start nothing says that a time is expected.
	if timed && from <= r.Start || !timed && kind != extract.Symbol && !r.analysis.takesAny(kind) {
		return
	}
	for to := from + 1; to <= min(len(r.Words), from+mostWords); to++ {
		// A name doesn't run on past one that is clear.
		isName := func(v extract.Value) bool {
			return v.Strength == extract.Clear && (v.Kind == kind || v.Kind == extract.File)
		}
		if !timed && slices.ContainsFunc(r.valuesAt(to-1), isName) {
			return
		}
		read := kind
		if extract.KindOf(kind) == 0 {
			read = extract.Symbol // any name
		}
		if v, ok := finder.Read(&r.Sentence, read, from, to); ok {
			v.Kind, v.Strength = kind, extract.Guess
			r.fillers = append(r.fillers, v)
		}
	}
}

// takesAny reports whether a custom entity can have values that no list has.
func (a *Analysis) takesAny(kind string) bool {
	def := a.engine.entities[kind]
	return def != nil && extract.KindOf(kind) == 0 && (def.open || !def.listed && len(a.in.Values[kind]) == 0)
}

func isPolite(w syntax.Info) bool { return w.Filler&(lang.Opener|lang.Closing|lang.Filler) != 0 }

// summarise works out what the model reads, less the omitted words.
func (a *Analysis) summarise(r *reading, omitted []syntax.Range) {
	if r.summarised {
		return
	}
	r.summarised = true
	if a.ctx == nil { // a lesson, which may have gained values
		r.sortValues()
	}
	for _, v := range r.values {
		if v.Strength == extract.Clear || v.Kind == extract.Line {
			r.learned.Hints = append(r.learned.Hints, learn.Span{Start: v.From, End: v.To, Name: v.Kind})
		}
	}
	gist := r.learned.Gist
	for i := 0; i < len(r.Words); {
		n, keep := 1, true
		v := r.valueForModel(i)
		switch info := r.Info[i]; {
		case slices.ContainsFunc(omitted, func(o syntax.Range) bool { return o.From <= i && i < o.To }):
			keep = false
		case v == nil && info.Quoted && a.engine.freeText && !r.Info[r.Start].Quoted:
			// What is quoted is a value, whatever its words would ask for.
			for keep = false; i+n < len(r.Words) && r.Info[i+n].Quoted; {
				n++
			}
			gist = append(gist, "<Quotation>")
		case v != nil:
			// A word such as "on" or "morning" may be the pack's own, and not only a value.
			n = v.To - i
			keep = (extract.KindOf(v.Kind) == 0 || n == 1 && r.Token(i).Kind != text.Digits && v.Kind != extract.File) && a.carries(r.Words[i:v.To])
			gist = append(gist, placeholder(v.Kind))
		case info.Skip > 0 && r.End-r.Start > info.Skip || i < r.Start || i >= r.End:
			n = max(info.Skip, 1)
			keep = info.Filler&(lang.Opener|lang.Closing) == 0 && a.carries(r.Words[i:i+n])
		}
		if keep {
			gist = append(gist, r.Words[i:i+n]...)
		}
		i += n
	}
	r.learned.Gist = gist
}

// valueForModel returns the value that stands for the words from i on, or nil.
func (r *reading) valueForModel(i int) *extract.Value {
	if len(r.values) == 0 {
		return nil
	}
	values := r.valuesAt(i)
	for k := range values {
		if v := &values[k]; v.Strength == extract.Clear || v.Kind == extract.Line || r.isBareName(v) {
			return v
		}
	}
	return nil
}

// isBareName reports whether a weak value is a file's name in several words.
// That is hardly an accident, unless they are the packs' own and lead to another
// value: "clear out line 6" is not about outline.js.
func (r *reading) isBareName(v *extract.Value) bool {
	return v.Resolved && v.To-v.From > 1 && (len(r.valuesAt(v.To)) == 0 || !r.analysis.carries(r.Words[v.From:v.To]))
}

func (a *Analysis) carries(words []string) bool {
	return !slices.ContainsFunc(words, func(w string) bool { return a.engine.carriers[w] == 0 })
}

func placeholder(kind string) string {
	if isNumber(kind) {
		return "<Number>"
	}
	return "<" + kind + ">"
}

// without returns the tokens of the clauses that aren't dropped, or nil if they
// are only fillers.
func (r *reading) without(clauses []syntax.Clause, drop func(syntax.Clause) bool) []text.Token {
	var tokens []text.Token
	substance := false
	for _, c := range clauses {
		if !drop(c) {
			tokens = appendSpan(tokens, r.Span(c.From, c.To))
			substance = substance || !c.Bare
		}
	}
	if !substance {
		return nil
	}
	return tokens
}

// appendSpan appends the tokens of more that come after those of dst.
func appendSpan(dst, more []text.Token) []text.Token {
	for len(dst) > 0 && len(more) > 0 && more[0].Start < dst[len(dst)-1].End {
		more = more[1:]
	}
	first := len(dst)
	dst = append(dst, more...)
	if first > 0 && first < len(dst) && dst[first].Start != dst[first-1].End {
		dst[first].Glued = false
	}
	return dst
}
