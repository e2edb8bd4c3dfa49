package engine

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/rewrite/spell"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/text"
)

// A slip is some words that were read as another.
type slip struct {
	from, to    int // tokens
	start       int // byte
	said, meant string
	closeness   spell.Closeness
}

func (s slip) bySound() bool { return s.closeness == spell.Sound }

// These bound the work on one sentence.
const (
	longestRespelt = 40 // words
	mostSlips      = 4
	mostRespelt    = 12 // readings
	mostReadings   = 200
)

// What is left of the confidence after a slip.
var afterSlip = map[spell.Closeness]float64{spell.Typo: 0.93, spell.Sound: 0.85}

// readRespelt reads tokens, and if that settles nothing, tries the words that
// the packs don't know as slips for words that they do.
func (a *Analysis) readRespelt(tokens []text.Token) *reading {
	r := a.read(tokens)
	e := a.engine
	examplesOnly := e.rules.Empty() && e.kinds == 0 && len(e.entities) == 0
	if r.settled || len(r.Words) > longestRespelt || examplesOnly && r.confidence() >= likely {
		return r
	}
	options := a.findSlips(r)
	if len(options) == 0 {
		return r
	}
	best := r
	for _, slips := range combinations(options) {
		if a.used >= mostReadings {
			break
		}
		other := a.prepare(respell(r.Tokens, slips))
		other.hesitated = r.Hesitated
		// A likeness of sound has to complete a rule or a value, so the model needn't be asked.
		doubtful := len(other.values) <= len(r.values) && slices.ContainsFunc(slips, slip.bySound)
		if a.match(other, !doubtful); doubtful && !slices.ContainsFunc(other.matches, other.settles) {
			continue
		}
		a.score(other)
		if a.charge(other, slips) && a.improves(other, best, r) {
			if best = other; best.settled {
				break
			}
		}
	}
	return best
}

// findSlips returns, for each place that may be a slip, what may have been meant.
func (a *Analysis) findSlips(r *reading) (options [][]slip) {
	e := a.engine
	plain := func(i int) bool {
		return r.Token(i).Kind == text.Letters && !r.Info[i].Quoted && !r.Joined(i) && !r.Joined(i+1) &&
			!slices.ContainsFunc(r.values, func(v extract.Value) bool {
				return v.From <= i && i < v.To && v.Strength == extract.Clear && !isNumber(v.Kind)
			})
	}
	unknown := func(i int) bool {
		word := r.Words[i]
		return e.known[word] == 0 && e.rules.Words[word] == 0 && r.Info[i].Roles == 0 && !e.speller().Has(word)
	}
	for i := 0; i < len(r.Words) && len(options) < mostSlips; i++ {
		strange := unknown(i)
		if !strange && e.rules.Empty() || !plain(i) {
			continue
		}
		var here []slip
		add := func(n int, said, meant string, closeness spell.Closeness) {
			here = append(here, slip{r.Info[i].Token, r.Info[i+n-1].Token + 1, r.Token(i).Start, said, meant, closeness})
		}
		// A word that was heard as two: "un do", "brake point".
		if i+1 < len(r.Words) && !r.BreakBefore(i+1) {
			joined, said := r.Words[i]+r.Words[i+1], r.Raw[r.Token(i).Start:r.Token(i+1).End]
			if either := strange || unknown(i+1); e.rules.Words[joined] > 0 && plain(i+1) || either && e.speller().Has(joined) && plain(i+1) {
				add(2, said, joined, spell.Typo)
			} else if either && len(joined) > 6 && !e.rules.Empty() && plain(i+1) {
				for _, s := range e.speller().Suggest(joined) {
					if len(here) == 0 && (e.rules.Words[s.Word] > 0 || e.carriers[s.Word] == 0 || slices.Contains(extract.LanguageWords(), s.Word)) && len(s.Word) > max(len(r.Words[i]), len(r.Words[i+1]))+1 {
						add(2, said, s.Word, spell.Sound)
					}
				}
			}
		}
		if strange {
			suggestions := e.speller().Suggest(r.Words[i])
			for _, s := range suggestions[:min(len(suggestions), 3)] {
				if s.Closeness == spell.Typo || !e.rules.Empty() || len(e.entities) > 0 {
					add(1, r.Words[i], s.Word, s.Closeness)
				}
			}
		}
		if len(here) > 0 {
			options = append(options, here)
		}
	}
	return options
}

// combinations returns sets of slips to try: the likeliest at every place, then
// with one place read otherwise or left alone, then each by itself.
func combinations(options [][]slip) (sets [][]slip) {
	add := func(pick func(place int) int) {
		var set []slip
		for place, here := range options {
			if k := pick(place); k >= 0 && (len(set) == 0 || set[len(set)-1].to <= here[k].from) {
				set = append(set, here[k])
			}
		}
		if len(set) > 0 && len(sets) < mostRespelt && !slices.ContainsFunc(sets, func(old []slip) bool { return slices.Equal(old, set) }) {
			sets = append(sets, set)
		}
	}
	for _, others := range []int{0, -1} {
		for changed, here := range options {
			for k := range len(here) + 1 {
				add(func(place int) int {
					if place != changed {
						return others
					}
					return (k+1)%(len(here)+1) - 1
				})
			}
		}
	}
	return sets
}

func respell(tokens []text.Token, slips []slip) []text.Token {
	out := make([]text.Token, 0, len(tokens))
	at := 0
	for _, s := range slips {
		out = append(out, tokens[at:s.from+1]...)
		out[len(out)-1].Text, out[len(out)-1].End = s.meant, tokens[s.to-1].End
		at = s.to
	}
	return append(out, tokens[at:]...)
}

// charge lowers a respelt reading's confidence, and reports whether it may be
// used. Many real words sound alike, so that alone is no ground for anything:
// the other words, or a rule that covers them all, have to agree.
func (a *Analysis) charge(r *reading, slips []slip) bool {
	if len(r.scores) == 0 {
		return false
	}
	var captures []rules.Capture
	if m := r.scores[0].match; m != nil && m.Whole {
		captures = m.Captures
	}
	left, bySound := 1.0, 0
	for _, s := range slips {
		word, _ := r.WordsIn(s.start, s.start+1)
		if slices.ContainsFunc(captures, func(c rules.Capture) bool {
			return c.From <= word && word < c.To && (c.Value == nil || c.Value.Strength == extract.Guess)
		}) {
			continue // it keeps the words as said
		}
		r.slips = append(r.slips, s)
		left *= afterSlip[s.closeness]
		if s.bySound() {
			bySound++
		}
	}
	r.rescale(left)
	return len(r.slips) > 0 && (bySound == 0 || r.End-r.Start > bySound)
}

// improves reports whether a respelt reading is better than the best so far.
func (a *Analysis) improves(other, best, original *reading) bool {
	in, confidence := other.top()
	if in == nil {
		return false
	}
	if other.settled {
		return true
	}
	// The slip hid a value that the intent takes.
	count := func(r *reading) (n int) {
		for _, v := range r.values {
			if v.Strength == extract.Clear && in.takes(v.Kind) {
				n++
			}
		}
		return n
	}
	bySound := slices.ContainsFunc(other.slips, slip.bySound)
	if before, _ := original.top(); before == in && confidence >= likely && count(other) > count(best) {
		return true
	}
	// A model finds some meaning in any known words, so the gain has to be large.
	return !bySound && confidence >= 0.7 && confidence > best.confidence()
}
