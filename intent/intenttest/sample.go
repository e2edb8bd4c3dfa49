package intenttest

import (
	"cmp"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/pack"
)

const (
	samplesPerRule = 8
	// anyText stands for free words, and is no word that a rule would have.
	anyText = "qzxvk"
)

// builtinSamples are written so that they read in any language.
var builtinSamples = map[entity.Type]string{
	entity.TypeNumber: "7", entity.TypeLineNumber: "7", entity.TypeDuration: "1h30m", entity.TypeDate: "2030-01-15",
	entity.TypeFilePath: anyText + ".go", entity.TypeCodeSymbol: anyText + "Wq", entity.TypeLanguageName: "python",
}

// A sampler makes up sentences that a rule should match.
type sampler struct {
	*corpus
	// values has one for each entity, or "" if its patterns give none.
	values map[string]string
}

func newSampler(c *corpus) *sampler {
	s := &sampler{corpus: c, values: map[string]string{}}
	for _, p := range slices.Backward(c.packs) {
		for _, e := range p.Entities {
			name := cmp.Or(e.Name, string(e.Type))
			value := s.values[name]
			if len(e.Values) > 0 {
				value = e.Values[0].Value
			}
			if low, high, isRange := strings.Cut(e.Range, ".."); isRange {
				value = strings.TrimSpace(cmp.Or(low, high))
			}
			for _, expr := range e.Patterns {
				if matches := regexSamples(expr, true, func(string) string { return "" }); value == "" && len(matches) > 0 {
					value = matches[0]
				}
			}
			s.values[name] = value
		}
	}
	for name, unlisted := range c.unlisted {
		if unlisted {
			// Each has a word of its own, or "play {song}" would tie with "play {game}".
			s.values[name] = anyText + strings.Map(keepLetter, name)
			c.runtime.add(runtimeValue{name, s.values[name]})
		}
	}
	return s
}

func keepLetter(r rune) rune {
	if unicode.IsLetter(r) {
		return r
	}
	return -1
}

// value returns a value for a slot, or "" if none is known.
func (s *sampler) value(id string, c template.Capture) string {
	kind := cmp.Or(c.Type, s.typeOf(id, c.Slot))
	if value, ok := builtinSamples[entity.Type(kind)]; ok {
		return value
	}
	if value, ok := s.values[kind]; ok {
		return value
	}
	return anyText
}

func (s *sampler) sentences(id string, rule pack.Pattern) []string {
	value := func(c template.Capture) string { return s.value(id, c) }
	switch rule.Type {
	case pack.PatternKeywords:
		return []string{rule.Value}
	case pack.PatternRegex:
		return regexSamples(rule.Value, rule.CaseSensitive, func(group string) string { return value(template.Capture{Slot: group}) })
	case pack.PatternTemplate:
		var sentences []string
		graph, _ := template.Compile(rule.Value) // validated
		for _, path := range graph.Sample(samplesPerRule) {
			if !slices.ContainsFunc(path, func(e template.Edge) bool { return e.Slot != "" && value(e.Capture) == "" }) {
				sentences = append(sentences, spell(path, value))
			}
		}
		return sentences
	}
	return nil
}

// spell writes a path out, without spaces between the characters that are words
// of their own.
func spell(path []template.Edge, value func(template.Capture) string) string {
	var b strings.Builder
	afterGlyph := false
	for i, edge := range path {
		word := edge.Word
		if edge.Slot != "" {
			word = value(edge.Capture)
		}
		r, size := utf8.DecodeRuneInString(word)
		glyph := size == len(word) && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
		if i > 0 && (!glyph || !afterGlyph) {
			b.WriteByte(' ')
		}
		b.WriteString(word)
		afterGlyph = glyph
	}
	return b.String()
}

// regexSamples returns texts that a regex matches. It gives none for one with
// look-around or back-references, which Go's parser can't read.
func regexSamples(expr string, caseSensitive bool, value func(group string) string) []string {
	tree, err := syntax.Parse(expr, syntax.Perl)
	if !caseSensitive {
		expr = "(?i)" + expr
	}
	re, compileErr := regexp.Compile(expr)
	if cmp.Or(err, compileErr) != nil {
		return nil
	}
	var samples []string
	for round := range samplesPerRule {
		// A group may be narrower than its slot's type.
		for _, fill := range []func(string) string{value, func(string) string { return "" }} {
			if s := strings.TrimSpace(expand(tree, round, fill)); s != "" && re.MatchString(s) {
				if !slices.Contains(samples, s) {
					samples = append(samples, s)
				}
				break
			}
		}
	}
	return samples
}

// expand returns a text for a part of a regex. Each round chooses differently.
func expand(re *syntax.Regexp, round int, value func(group string) string) string {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return anyText[:1]
	case syntax.OpCharClass:
		return member(re.Rune)
	case syntax.OpCapture:
		if re.Name != "" && value(re.Name) != "" {
			return value(re.Name)
		}
		return expand(re.Sub[0], round, value)
	case syntax.OpAlternate:
		return expand(re.Sub[round%len(re.Sub)], round/len(re.Sub), value)
	case syntax.OpPlus:
		return expand(re.Sub[0], round, value)
	case syntax.OpQuest, syntax.OpStar:
		return strings.Repeat(expand(re.Sub[0], round/2, value), round%2)
	case syntax.OpRepeat:
		return strings.Repeat(expand(re.Sub[0], round, value), re.Min)
	case syntax.OpConcat:
		var b strings.Builder
		for _, sub := range re.Sub {
			b.WriteString(expand(sub, round, value))
		}
		return b.String()
	}
	return ""
}

// member picks a character from pairs of bounds, one that a sentence keeps if it can.
func member(ranges []rune) string {
	for _, r := range "qQ7 " {
		for bounds := range slices.Chunk(ranges, 2) {
			if bounds[0] <= r && r <= bounds[1] {
				return string(r)
			}
		}
	}
	return string(ranges[:min(len(ranges), 1)])
}
