package rules

import (
	"regexp"
	"slices"
	"strings"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rules/pattern"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

type regex struct {
	rule          *Rule
	pattern       *pattern.Pattern
	caseSensitive bool
	words         []string // that the expression spells out
}

// notWords is what has letters in a regex and spells no word.
var notWords = regexp.MustCompile(`\\[pPuk][{<][^}>]*[}>]|\\.|\(\?P?<\w+>|\[[^\]]*\]`)

// withoutExclusions returns a regex less its negative lookarounds, whose words
// are those that it doesn't match.
func withoutExclusions(expr string) string {
	var b strings.Builder
	depth, inClass := 0, false // depth is 0 outside a lookaround
	for i := 0; i < len(expr); i++ {
		from, excluded := i, depth > 0
		switch c := expr[i]; {
		case c == '\\' && i+1 < len(expr):
			i++
		case inClass || c == '[':
			inClass = c != ']'
		case c == '(' && (excluded || strings.HasPrefix(expr[i:], "(?!") || strings.HasPrefix(expr[i:], "(?<!")):
			depth, excluded = depth+1, true
		case c == ')' && excluded:
			depth--
		}
		if excluded {
			b.WriteByte(' ')
		} else {
			b.WriteString(expr[from : i+1])
		}
	}
	return b.String()
}

// AddRegex adds a rule that matches the normalised text, and returns the words that it spells out.
func (set *Set) AddRegex(r *Rule, p *pattern.Pattern, caseSensitive bool) []string {
	words := text.Words(notWords.ReplaceAllString(withoutExclusions(p.String()), " "))
	set.regexes = append(set.regexes, regex{r, p, caseSensitive, words})
	for _, word := range words {
		set.Words[word]++
	}
	return words
}

// A rendering is the normalised sentence as one string.
type rendering struct {
	text  string
	words []placed
}

type placed struct{ word, start, end int }

// The author of a regex may or may not have left room for fillers, apostrophes
// and spaces between Korean words, so it gets each way in which they differ.
type style struct{ edges, fillers, squeezed bool }

var styles = [...]style{{fillers: true}, {}, {edges: true, fillers: true}, {squeezed: true, fillers: true}}

// A view is what a regex is shown of the words.
type view struct{ keepCase, hideQuoted bool }

// partOfWordDivisor lowers the confidence of a match inside a word: "lock" in "unlock".
const partOfWordDivisor = 3

// hidden stands for a quoted word.
const hidden = "x"

func renderings(s *syntax.Sentence, v view) []rendering {
	var all []rendering
	for _, st := range styles {
		r := render(s, st, v)
		if !slices.ContainsFunc(all, func(old rendering) bool { return old.text == r.text }) {
			all = append(all, r)
		}
	}
	return all
}

func render(s *syntax.Sentence, st style, v view) rendering {
	from, to := s.Start, s.End
	if st.edges {
		from, to = 0, len(s.Words)
	}
	var b strings.Builder
	words := make([]placed, 0, to-from)
	tied := true
	for i := from; i < to; i++ {
		if !st.fillers && s.Info[i].Filler == lang.Filler {
			i += s.Info[i].Skip - 1
			continue
		}
		t := s.Token(i)
		word := t.Text
		if original := s.Raw[t.Start:t.End]; v.hideQuoted && s.Info[i].Quoted {
			word = hidden
		} else if v.keepCase && t.Kind == text.Letters {
			word = strings.ReplaceAll(original, "’", "'")
		} else if !st.squeezed && strings.ContainsAny(original, "'’") {
			word = strings.ToLower(strings.ReplaceAll(original, "’", "'"))
		}
		symbol, n := extract.SpokenSymbol(s, i)
		spoken := n == 1 && i > from && i < to-1 && t.Kind == text.Letters && !st.edges
		switch {
		case spoken:
			word = symbol
		case i > from && s.Joined(i) || i > from && t.Glued && t.Kind == text.Digits && s.Token(i-1).Kind == text.Digits:
			for _, between := range s.Tokens[s.Info[i-1].Token+1 : s.Info[i].Token] {
				b.WriteString(between.Text)
			}
		case tied, t.Glued && (t.Kind == text.Glyph || s.Token(i-1).Kind == text.Glyph):
		case !st.squeezed || t.Kind != text.Glyph || s.Token(i-1).Kind != text.Glyph:
			b.WriteByte(' ')
		}
		words = append(words, placed{i, b.Len(), b.Len() + len(word)})
		b.WriteString(word)
		tied = spoken
	}
	return rendering{b.String(), words}
}

// wordsOf returns the words that a span of the text touches.
func (r rendering) wordsOf(span pattern.Span) syntax.Range {
	var words syntax.Range
	for _, w := range r.words {
		if w.end > span.Start && w.start < span.End {
			if words.To == 0 {
				words.From = w.word
			}
			words.To = w.word + 1
		}
	}
	return words
}

// cutsWord reports whether a span starts or ends inside a word.
func (r rendering) cutsWord(span pattern.Span) bool {
	return slices.ContainsFunc(r.words, func(w placed) bool {
		return w.start < span.Start && span.Start < w.end || w.start < span.End && span.End < w.end
	})
}

func (m *Matcher) matchRegexes(set *Set, s *syntax.Sentence, c Context, offer func(Match)) []error {
	texts := map[view][]rendering{}
	quotes := len(set.regexes) > 0 && s.Quotes()
	for _, re := range set.regexes {
		if !c.Enabled(re.rule) {
			continue
		}
		// What is quoted is a value, and a regex without a group has no use for one.
		v := view{re.caseSensitive, quotes && len(re.pattern.Names()) == 0}
		if texts[v] == nil {
			texts[v] = renderings(s, v)
		}
		for _, r := range texts[v] {
			spans, err := re.pattern.Find(r.text)
			if err != nil {
				return []error{err} // the request fails, so it waits for no other regex
			}
			if len(spans) == 0 || spans[0].End == spans[0].Start {
				continue
			}
			match := m.regexMatch(re, s, c, r, spans)
			if offer(match); match.Whole {
				break
			}
		}
	}
	return nil
}

func (m *Matcher) regexMatch(re regex, s *syntax.Sentence, c Context, r rendering, spans []pattern.Span) Match {
	covers := r.wordsOf(spans[0])
	match := scattered(re.rule, s, c, func(i int) bool { return covers.From <= i && i < covers.To })
	if r.cutsWord(spans[0]) {
		match.Whole, match.Confidence = false, match.Confidence/partOfWordDivisor
	}
	match.Covers, match.Spelt = covers, re.words
	for i := covers.From; i < covers.To; i++ {
		if !s.Info[i].Quoted && slices.Contains(re.words, s.Words[i]) {
			match.Literals++
		}
	}
	match.Specificity = float64(match.Literals)
	match.Vague = !match.Whole || !slices.Contains(re.words, s.Words[covers.From])
	first := len(m.captures)
	for _, group := range spans[1:] {
		if words := r.wordsOf(group); words.To > 0 {
			m.captures = append(m.captures, Capture{Capture: template.Capture{Slot: group.Name}, Range: words})
		}
	}
	match.Captures = slices.Clip(m.captures[first:])
	return match
}
