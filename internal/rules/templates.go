package rules

import (
	"cmp"
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/syntax"
)

// An automaton is all templates, sharing state 0 as their start. A sentence
// runs through it once, with a thread for each state that it could be in.
type automaton struct {
	ids    map[string]int32
	states []state
	// fixed has the values that edges and final states fix. They hold an index plus one, or 0.
	fixed [][]template.Fixed
}

type state struct {
	rule  *Rule
	words []wordEdge // sorted by word
	slots []slotEdge
	final bool
	fixed int32
	// text names the free-text slot that a thread in this state is reading.
	// Such a state takes any word, and has the edges of the state after the slot.
	text template.Capture
}

type wordEdge struct{ word, to, fixed int32 }

type slotEdge struct {
	template.Capture
	Type
	to, fixed int32
}

// A Type is what a template's capture takes.
type Type struct {
	Kind string // "" is free text
	// Expects reports whether a number is valid. Of two templates, the one that expects it wins.
	Expects func(number float64) bool
}

func (a *automaton) index(fixed []template.Fixed) int32 {
	if len(fixed) == 0 {
		return 0
	}
	a.fixed = append(a.fixed, fixed)
	return int32(len(a.fixed))
}

// AddTemplate adds a compiled template.
func (set *Set) AddTemplate(r *Rule, g template.Graph, typeOf func(template.Capture) Type) {
	a := &set.templates
	base := len(a.states)
	a.states = append(a.states, make([]state, len(g))...)
	// An edge leads to a later state only in the sense that there are no
	// cycles, so free-text states get their edges once all others have theirs.
	type textState struct {
		slot  template.Capture
		after int
	}
	texts := map[textState]int32{}
	for i, from := range g {
		st := state{rule: r, final: from.Final, fixed: a.index(from.Fixed), words: make([]wordEdge, 0, len(from.Edges))}
		for _, e := range from.Edges {
			to := int32(base + e.To)
			if e.Slot == "" {
				if a.ids[e.Word] == 0 {
					a.ids[e.Word] = int32(len(a.ids) + 1)
				}
				set.Words[e.Word]++
				st.words = append(st.words, wordEdge{a.ids[e.Word], to, a.index(e.Fixed)})
				continue
			}
			takes := typeOf(e.Capture)
			if key := (textState{e.Capture, base + e.To}); takes.Kind == "" {
				if texts[key] == 0 {
					texts[key] = int32(len(a.states))
					a.states = append(a.states, state{})
				}
				to = texts[key]
			}
			st.slots = append(st.slots, slotEdge{e.Capture, takes, to, a.index(e.Fixed)})
		}
		slices.SortFunc(st.words, byWord)
		a.states[base+i] = st
	}
	for key, i := range texts {
		a.states[i] = a.states[key.after]
		a.states[i].text = key.slot
	}
	a.states[0].words = append(a.states[0].words, a.states[base].words...)
	a.states[0].slots = append(a.states[0].slots, a.states[base].slots...)
}

func byWord(a, b wordEdge) int { return cmp.Or(cmp.Compare(a.word, b.word), cmp.Compare(a.to, b.to)) }

// Finish makes the set ready for matching.
func (set *Set) Finish() { slices.SortFunc(set.templates.states[0].words, byWord) }

// A thread is one way of having read the sentence so far.
type thread struct {
	state    int32
	from     int32 // the first word that it matched
	text     int32 // where the free text that it is reading began
	capture  int32 // its last, plus one
	literals int32
	score    float32
	skipped  uint64 // as in a Match
}

// A captured is a Capture of a thread, or else fixed values.
type captured struct {
	Capture
	fixed, previous int32
}

// What each way of taking a word adds to a thread's score. A typed value is
// nearly as specific as a literal, and free text not at all. Politeness at the
// ends is rather skipped than taken as free text, and any other filler rather not.
const (
	literalScore = 1
	valueScore   = 0.9
	guessScore   = 0.3
	skipScore    = 1.0 / 256
	// invalidPenalty is for a number that is out of its slot's range, or a contradicted list.
	invalidPenalty = 0.5
	// wholeNameScore has "the desk lamp" name one lamp, and not "the {place} lamp[s]".
	wholeNameScore = 1.0 / 64
)

// score is what taking a value adds.
func (e *slotEdge) score(v *extract.Value) float32 {
	words, each := float32(v.To-v.From), valueScore*float32(v.Confidence)
	if n, isNumber := v.Normalized.(float64); isNumber && !e.Expects(n) {
		return words*each - invalidPenalty
	}
	switch {
	case v.Strength == extract.Guess:
		return guessScore
	case v.Strength == extract.Clear && words > 1 && extract.KindOf(v.Kind) == 0:
		return each + (words-1)*literalScore + wholeNameScore
	}
	return words * each
}

// longestPartial bounds the sentences that templates are looked for inside of.
const longestPartial = 64

type run struct {
	at       [][]thread // by word
	place    []int32    // by state: where in the current list it may be
	captured []captured
}

func (m *Matcher) matchTemplates(a *automaton, s *syntax.Sentence, c Context, whole bool, offer func(Match)) {
	n := len(s.Words)
	if len(a.states) == 1 || !whole && n > longestPartial {
		return
	}
	for len(m.at) <= n {
		m.at = append(m.at, nil)
	}
	if len(m.place) < len(a.states) {
		m.place = make([]int32, len(a.states))
	}
	m.captured = m.captured[:0]
	for i := 0; i <= n; i++ {
		if i < n && (i == 0 || !whole && !s.Joined(i)) {
			m.at[i] = append(m.at[i], thread{from: int32(i)})
		}
		threads := m.best(m.at[i])
		var word int32
		if i < n && len(threads) > 0 {
			word = a.ids[s.Words[i]]
		}
		for _, t := range threads {
			st := &a.states[t.state]
			if st.final && (i == n || !whole && st.text.Slot == "" && !s.Joined(i)) {
				offer(m.finish(a, st, t, s, i, whole))
			}
			if i < n {
				m.step(a, st, t, s, c, i, word, whole)
			}
		}
		// The next word but one can use this memory, so a long sentence needs no more.
		if m.at[i] = threads[:0]; i+2 <= n && cap(m.at[i+2]) == 0 {
			m.at[i], m.at[i+2] = nil, threads[:0]
		}
	}
}

// best keeps the best thread of each state. Of equals it keeps the one whose
// free text began last, so that an earlier slot takes what both could.
func (m *Matcher) best(threads []thread) []thread {
	kept := threads[:0]
	for _, t := range threads {
		i := m.place[t.state]
		if int(i) >= len(kept) || kept[i].state != t.state {
			m.place[t.state] = int32(len(kept))
			kept = append(kept, t)
		} else if old := &kept[i]; t.score > old.score || t.score == old.score && t.text > old.text {
			*old = t
		}
	}
	return kept
}

func (m *Matcher) push(at int, t thread, to int32, score float32) {
	t.state = to
	t.score += score
	m.at[at] = append(m.at[at], t)
}

func (m *Matcher) capture(t thread, c Capture) thread {
	m.captured = append(m.captured, captured{Capture: c, previous: t.capture})
	t.capture = int32(len(m.captured))
	return t
}

func (m *Matcher) fix(t thread, fixed int32) thread {
	if fixed > 0 {
		m.captured = append(m.captured, captured{fixed: fixed, previous: t.capture})
		t.capture = int32(len(m.captured))
	}
	return t
}

// step moves a thread past word i in every way that it can.
func (m *Matcher) step(a *automaton, st *state, t thread, s *syntax.Sentence, c Context, i int, word int32, whole bool) {
	info := &s.Info[i]
	inText := st.text.Slot != ""
	if inText {
		m.push(i+1, t, t.state, 0)
		if splits(s, i) {
			return
		}
	}
	// leave ends the free text, once the thread is known to go on from here.
	leave := func() thread {
		if inText {
			t, inText = m.capture(t, Capture{Capture: st.text, Range: syntax.Range{From: int(t.text), To: i}}), false
		}
		return t
	}
	first, _ := slices.BinarySearchFunc(st.words, word, func(e wordEdge, w int32) int { return int(e.word - w) })
	for _, e := range st.words[first:] {
		if e.word != word {
			break
		}
		if t.state == 0 && !c.Enabled(a.states[e.to].rule) {
			continue
		}
		next := m.fix(leave(), e.fixed)
		if !info.Common {
			next.literals++
		}
		m.push(i+1, next, e.to, literalScore)
	}
	for _, e := range st.slots {
		if t.state == 0 && !c.Enabled(a.states[e.to].rule) {
			continue
		}
		if e.Kind == "" {
			if !splits(s, i) && info.Filler != lang.Closing && (t.state != 0 || i <= s.Start) {
				next := m.fix(leave(), e.fixed)
				next.text = int32(i)
				m.push(i+1, next, e.to, 0)
			}
			continue
		}
		// Only a rule's own words on both sides show where a guess begins and ends.
		values := c.Candidates(e.Kind, i, whole && st.text.Slot == "")
		for k := range values {
			v := &values[k]
			m.push(v.To, m.capture(m.fix(leave(), e.fixed), Capture{e.Capture, syntax.Range{From: i, To: v.To}, v}), e.to, e.score(v))
		}
	}
	if info.Skip == 0 {
		return
	}
	score := float32(-skipScore)
	if info.Filler&(lang.Opener|lang.Closing) != 0 || t.state == 0 && info.Filler == lang.Filler {
		score = skipScore
	}
	switch {
	case st.text.Slot == "":
		t.skipped |= 1<<(i+info.Skip) - 1<<i
		m.push(i+info.Skip, t, t.state, score)
	case st.final && info.Filler == lang.Closing && !info.Quoted:
		// All that follows is fillers, and a state of free text ends by itself.
		t = leave()
		t.text = -1
		t.skipped |= ^uint64(0) << i
		m.push(len(s.Words), t, t.state, score)
	}
}

// splits reports whether free text that began or ended before word i would cut
// a name or a quotation in two.
func splits(s *syntax.Sentence, i int) bool {
	if i == 0 || !s.Info[i].Quoted || !s.Info[i-1].Quoted {
		return s.Joined(i)
	}
	for _, t := range s.Tokens[s.Info[i-1].Token+1 : s.Info[i].Token] {
		if syntax.Closer(t.Text) != "" {
			return false
		}
	}
	return !s.Info[s.Start].Quoted || s.Joined(i)
}

func (m *Matcher) finish(a *automaton, st *state, t thread, s *syntax.Sentence, end int, whole bool) Match {
	if st.text.Slot != "" && t.text >= 0 {
		t = m.capture(t, Capture{Capture: st.text, Range: syntax.Range{From: int(t.text), To: end}})
	}
	t = m.fix(t, st.fixed)
	match := Match{Rule: st.rule, Whole: whole, Specificity: float64(t.score), Confidence: wholeConfidence,
		Covers: syntax.Range{From: int(t.from), To: end}, Literals: int(t.literals), Exhaustive: true, words: s.Words, skipped: t.skipped}
	first := len(m.captures)
	for i := t.capture; i > 0; i = m.captured[i-1].previous {
		if fixed := m.captured[i-1].fixed; fixed > 0 {
			match.Fixed = slices.Concat(a.fixed[fixed-1], match.Fixed)
			continue
		}
		c := m.captured[i-1].Capture
		m.captures = append(m.captures, c)
		// The more words a rule spells out, the less a doubtful value matters.
		if c.Value != nil && c.Value.Strength != extract.Clear {
			match.Confidence *= 1 - (1-c.Value.Confidence)*doubtWeight/float64(max(t.literals, 1))
		}
	}
	match.Captures = slices.Clip(m.captures[first:])
	slices.Reverse(match.Captures)
	if !whole {
		share := coverage(s, func(i int) bool { return match.Covers.From <= i && i < end })
		match.Confidence *= partialConfidence * share * share * share
	}
	return match
}
