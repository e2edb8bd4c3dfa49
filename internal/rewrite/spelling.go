package rewrite

import (
	"slices"
	"strings"

	"github.com/intently/intently/internal/account"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/rewrite/spell"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/usage"
	"github.com/intently/intently/internal/values"
)

// A Typo is some words, mistyped or misheard, that were read as another.
type Typo struct {
	Said, Meant string

	from, to  int // tokens
	start     int // byte
	closeness spell.Closeness
}

// BySound reports whether the words only sound alike.
func (t Typo) BySound() bool { return t.closeness == spell.Sound }

// These bound the work on one sentence.
const (
	longestRespelt  = 40 // words
	mostTypos       = 4
	mostSuggestions = 3  // for one word
	mostRespelt     = 12 // hypotheses
)

// Spelling is the Step that reads the words which the packs don't know as typos
// for words that they do, if no rule has settled the sentence.
func (w *Rewriter) Spelling(r *Reading) *Round {
	examplesOnly := w.Schema.Rules.Empty() && w.Schema.Kinds == 0 && len(w.Schema.Entities) == 0
	if r.Settled || len(r.Words) > longestRespelt || examplesOnly && r.Confidence() >= likely {
		return nil
	}
	sets := combinations(w.findTypos(r))
	if len(sets) == 0 {
		return nil
	}
	round := &Round{Choose: func(read []*Reading) (*Reading, *Round) {
		best := r
		for _, other := range read {
			if !best.Settled && improves(other, best, r) {
				best = other
			}
		}
		return best, nil
	}}
	for _, typos := range sets {
		h := r.with(respell(r.Tokens, typos))
		h.Typos = slices.Concat(r.Typos, typos)
		round.Hypotheses = append(round.Hypotheses, h)
	}
	return round
}

// findTypos returns, for each place that may be a typo, what may have been meant.
func (w *Rewriter) findTypos(r *Reading) (options [][]Typo) {
	for i := 0; i < len(r.Words) && len(options) < mostTypos; i++ {
		unknown := w.unknown(r, i)
		unexplained := slices.ContainsFunc(r.Account.Unexplained, func(run account.Run) bool { return run.Contains(i) })
		if !unknown && w.Schema.Rules.Empty() || !isPlainWord(r, i) {
			continue
		}
		var here []Typo
		add := func(n int, meant string, closeness spell.Closeness) {
			last := r.Token(i + n - 1)
			here = append(here, Typo{r.Raw[r.Token(i).Start:last.End], meant, r.Info[i].Token, r.Info[i+n-1].Token + 1, r.Token(i).Start, closeness})
		}
		for _, s := range w.joined(r, i, unknown || unexplained) {
			add(2, s.Word, s.Closeness)
		}
		if unknown {
			suggestions := w.Usage.Speller().Suggest(r.Words[i])
			for _, s := range suggestions[:min(len(suggestions), mostSuggestions)] {
				// "Invited" is no typo for "invite".
				if usage.IsTensed(&r.Sentence.Sentence, i) && r.Lexicon.Stem(s.Word) == r.Stem(i) {
					continue
				}
				if s.Closeness == spell.Typo || !w.Schema.Rules.Empty() || len(w.Schema.Entities) > 0 {
					add(1, s.Word, s.Closeness)
				}
			}
		}
		if unknown && len(here) == 0 {
			if meant := w.parted(r, i); meant != "" {
				add(1, meant, spell.Sound)
			}
		}
		if len(here) > 0 {
			options = append(options, here)
		}
	}
	return options
}

func (w *Rewriter) unknown(r *Reading, i int) bool {
	return r.Info[i].Roles == 0 && !w.Usage.Knows(r.Words[i]) && !w.Usage.Speller().Has(r.Words[i])
}

// isPlainWord reports whether a word is no part of a name, a quotation or a value.
func isPlainWord(r *Reading, i int) bool {
	inValue := func(v extract.Value) bool {
		return v.From <= i && i < v.To && v.Strength == extract.Clear && !values.IsNumber(v.Kind)
	}
	inName := r.Joined(i) || r.Joined(i+1)
	// "Fechei" is no typo for the order "feche", nor "¿cancelo?" for "cancela".
	inflected := r.Lexicon.Tensed(r.Words[i]) || i == r.Start && r.Stance.Mood == syntax.About
	return r.Token(i).Kind == text.Letters && !inflected && !r.Info[i].Quoted && !inName && !slices.ContainsFunc(r.Found, inValue)
}

// joined returns the words that may have been heard as word i and the next: "un do", "brake point".
func (w *Rewriter) joined(r *Reading, i int, unknown bool) (meant []spell.Suggestion) {
	const shortestBySound = 6
	if i+1 == len(r.Words) || r.BreakBefore(i+1) || !isPlainWord(r, i+1) || r.Info[i].Roles&lang.ClauseNegator != 0 && r.Info[i+1].Common {
		return nil
	}
	word, ofRules := r.Words[i]+r.Words[i+1], w.Schema.Rules.Words
	unknown = unknown || w.unknown(r, i+1)
	if ofRules[word] > 0 || unknown && w.Usage.Speller().Has(word) {
		return []spell.Suggestion{{Word: word, Closeness: spell.Typo}}
	}
	if !unknown || len(word) < shortestBySound || w.Schema.Rules.Empty() {
		return nil
	}
	for _, s := range w.Usage.Speller().Suggest(word) {
		ofRuleOrList := ofRules[s.Word] > 0 || w.Usage.Wording[s.Word] == 0 || slices.Contains(extract.LanguageWords(), s.Word)
		hasBoth := len(s.Word) > max(len(r.Words[i]), len(r.Words[i+1]))+1 || spell.SoundAlike(word, s.Word)
		if ofRuleOrList && hasBoth && s.Word != r.Words[i] && len(meant) < mostSuggestions {
			meant = append(meant, spell.Suggestion{Word: s.Word, Closeness: spell.Sound})
		}
	}
	// Of those that sound alike, the likeliest also ends as the second word does.
	ends := func(s spell.Suggestion) int { return len(strings.TrimSuffix(s.Word, r.Words[i+1])) - len(s.Word) }
	slices.SortStableFunc(meant, func(a, b spell.Suggestion) int { return ends(a) - ends(b) })
	return meant
}

// parted returns the packs' word and the small word after it that may have been run together as word i: "logsfor".
func (w *Rewriter) parted(r *Reading, i int) string {
	const shortestFirst, shortestSecond = 3, 2
	word := r.Words[i]
	if len(r.Said(i)) != len(word) || r.Capitalised(i) {
		return ""
	}
	for at := len(word) - shortestSecond; at >= shortestFirst; at-- {
		if w.Usage.Wording[word[:at]] > 0 && w.Usage.Wording[word[at:]] > 0 && r.Lexicon.List(list.Preposition).Has(word[at:]) {
			return word[:at] + " " + word[at:]
		}
	}
	return ""
}

// combinations returns sets of typos to try: the likeliest at every place, then
// with one place read otherwise or left alone, then each by itself.
func combinations(options [][]Typo) (sets [][]Typo) {
	const likeliest, none = 0, -1
	for _, others := range []int{likeliest, none} {
		for changed, here := range options {
			for choice := range len(here) + 1 { // the last is none
				var set []Typo
				for place, there := range options {
					k := others
					if place == changed {
						k = choice
					}
					if k != none && k < len(there) && (len(set) == 0 || set[len(set)-1].to <= there[k].from) {
						set = append(set, there[k])
					}
				}
				if len(set) > 0 && len(sets) < mostRespelt && !slices.ContainsFunc(sets, func(old []Typo) bool { return slices.Equal(old, set) }) {
					sets = append(sets, set)
				}
			}
		}
	}
	return sets
}

func respell(tokens []text.Token, typos []Typo) []text.Token {
	out := make([]text.Token, 0, len(tokens))
	at := 0
	for _, t := range typos {
		out = append(out, tokens[at:t.from+1]...)
		first, second, parted := strings.Cut(t.Meant, " ")
		word := &out[len(out)-1]
		if word.Text, word.End = first, tokens[t.to-1].End; parted {
			next := text.Token{Text: second, Kind: word.Kind, Start: word.End - len(second), End: word.End}
			word.End -= len(second)
			out = append(out, next)
		}
		at = t.to
	}
	return append(out, tokens[at:]...)
}

// WeighTypos adds the doubt of the typos that a scored reading rests on. One in
// free text is none, as that keeps its words as they were said.
func (r *Reading) WeighTypos() {
	m := r.TopMatch()
	if len(r.Typos) > 0 {
		r.Typos = slices.DeleteFunc(slices.Clone(r.Typos), func(t Typo) bool {
			from, to := r.WordsIn(t.start, t.start+1)
			return from == to || m != nil && m.Whole && slices.ContainsFunc(m.Captures, func(c rules.Capture) bool {
				return c.Contains(from) && (c.Value == nil || c.Value.Strength == extract.Guess)
			})
		})
	}
	for _, t := range r.Typos {
		r.Add(evidence.Respelt(t.BySound()))
	}
	if in, _ := r.Top(); in != nil && slices.ContainsFunc(r.Found, func(v extract.Value) bool { return v.NearMiss && in.TakesNearMiss(v.Kind) }) {
		r.Add(evidence.Respelt(false))
	}
}

// improves reports whether a respelt reading is better than the best so far. Many
// real words sound alike, so that alone is no ground for anything: it has to
// complete a rule or a value, and other words have to agree.
func improves(other, best, original *Reading) bool {
	in, confidence := other.Top()
	bySound := 0
	for _, t := range other.Typos {
		if t.BySound() {
			bySound++
		}
	}
	if in == nil || len(other.Typos) <= len(original.Typos) || bySound > 0 && other.End-other.Start <= bySound {
		return false
	}
	if other.Settled {
		return true
	}
	if a := &other.Account; a.LeftOver > 0 && !a.Features.Harmless() && a.LeftOver >= original.Account.LeftOver-1 && bySound+len(a.Unexplained) > 0 {
		return false // the sentence is about something else anyway
	}
	// The other words ask for the intent, and the typo was all that they left over.
	isComplete := other.Account.LeftOver+other.Account.Missing == 0 && other.Account.Explained > float64(len(other.Typos))
	if len(original.Account.Unexplained) > 0 && isComplete && bySound == 0 && confidence >= firm && best == original {
		return true
	}
	taken := func(r *Reading) (n int) {
		for _, v := range r.Found {
			if v.Strength == extract.Clear && in.Takes(v.Kind) {
				n++
			}
		}
		return n
	}
	if before, _ := original.Top(); (before == in || isComplete && original.Confidence() < likely) && confidence >= likely && taken(other) > taken(best) {
		return true // the typo hid a value
	}
	// A model finds some meaning in any known words, so the gain has to be large.
	return bySound == 0 && confidence >= firm && confidence > best.Confidence()
}
