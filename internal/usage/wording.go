package usage

import (
	"math"
	"slices"
	"strings"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/values"
)

// Wording is the words with which an intent is asked for, outside its values.
type Wording struct {
	// Names has the stems of its examples, rules, description, id and slots' names,
	// and the families of those.
	Names map[string]bool
	Outlines
	// Times, Numbers and Conditions are true if an example has such words outside its slots.
	Times, Numbers, Conditions bool
	// Tensed has the verbs that the examples have in a past tense, and Goals the stems of the nouns that they have after "to".
	Tensed, Goals []string
	// Statements is true if one is a statement: "I lost my card".
	Statements bool
	// Doer is true if one says what the speaker will do: "I'll pay cash".
	Doer bool
	// Length is the mean number of content words in an example.
	Length float64
	// Examples counts those that its author wrote.
	Examples int
}

// ManyExamples is the number from which the model knows an intent's words well.
const ManyExamples = 30

// Opens reports whether an example begins with the first word of a sentence.
func (in *Intent) Opens(s *syntax.Sentence) bool { return in.Verbs[s.Stem(s.Start)] }

// Stems appends the stem of each of a sentence's words, and "" for those in some ranges.
func Stems(dst []string, s *syntax.Sentence, skip func(word int) bool) []string {
	for i, word := range s.Words {
		switch {
		case skip(i):
			word = ""
		case s.Info[i].Roles&lang.ClauseNegator != 0 && s.Info[i].Common:
			word += "!" // "not" is no form of "note"
		default:
			word = s.Stem(i)
		}
		dst = append(dst, word)
	}
	return dst
}

// noteWording notes the words of an example that lie outside its slots.
func (l *learner) noteWording(e *schema.Example, s *values.Sentence, inSlot []bool, names [][]string) {
	w, language := &l.Wording, s.Lexicon
	if l.stems[language] == nil {
		l.stems[language] = map[string]int{}
	}
	for i, word := range s.Words {
		if inSlot[i] {
			continue
		}
		// The "on" of "put it on the list" says nothing for or against "off".
		if !language.Particle(word) || !IsPreposition(&s.Sentence, i, i+1 < len(inSlot) && inSlot[i+1]) {
			l.stems[language][names[i][0]]++
		}
		// The "lock" of "open the lock" is a thing, and doesn't stand for "bolt".
		isNoun := s.ListAt(list.Verb, i) > 0 && s.ListBefore(list.Article, i) > 0
		for k, name := range names[i] {
			w.Names[name] = w.Names[name] || k == 0 || !isNoun
		}
		if IsTensed(&s.Sentence, i) {
			w.Tensed = withWord(w.Tensed, word)
		}
		if s.Info[i].Common || !s.HasList(list.RoleTo) {
			continue
		}
		if role, _ := RoleOf(&s.Sentence, i); role == Goal {
			w.Goals = withWord(w.Goals, names[i][0])
		}
	}
	for _, t := range s.Tokens {
		if t.Kind == text.Symbol { // "%" and "$" have families too
			for _, name := range l.thesaurus(language).Families(t.Text) {
				w.Names[name] = true
			}
		}
	}
	w.Doer = w.Doer || slices.ContainsFunc([]int{0, s.Start}, func(i int) bool {
		n := s.ListAt(list.Doer, i)
		return n > 0 && n >= max(s.ListAt(list.Function, i), s.ListAt(list.Desire, i), s.Info[i].Skip)
	})
	var terms, lightVerbs [][]string
	states := false
	for i := s.Start; i < s.End; {
		match := func(name list.Name) int { return s.ListIn(name, i, s.End) }
		n := max(match(list.Function), match(list.LightVerb), s.Info[i].Skip)
		switch {
		case inSlot[i]:
			n = 1
		case n == 1 && match(list.LightVerb) == 1 && !language.Particle(s.Words[i]):
			lightVerbs = append(lightVerbs, names[i])
		case s.Copula(i) > 0:
			n, states = s.Copula(i), true
		case n == 0 && i > 0 && inSlot[i-1] && isUnit(s, i):
			n = 1
		case n == 0 || n == 1 && language.Particle(s.Words[i]) && !IsPreposition(&s.Sentence, i, i+1 < len(inSlot) && inSlot[i+1]):
			n, terms = 1, append(terms, names[i])
			w.Times = w.Times || match(list.TimeWord) > 0
			w.Conditions = w.Conditions || match(list.ConditionWord) > 0 || s.Phrase(i, lang.Condition) > 0
			w.Numbers = w.Numbers || s.Token(i).Kind == text.Digits
		}
		i += n
	}
	for _, v := range s.Found {
		if v.Strength == extract.Clear && !slices.Contains(inSlot[v.From:v.To], true) {
			w.Times = w.Times || v.Kind == extract.Date || v.Kind == extract.Duration
		}
	}
	if len(terms) == 0 { // "we need [milk]"
		terms = lightVerbs
	}
	for i := 0; len(terms) == 0 && i < s.Start; i++ { // "let me in the [back door]"
		terms = append(terms, names[i])
	}
	w.Statements = w.Statements || !e.Synthetic && s.ListAt(list.Desire, 0) == 0 && (states || s.ListAt(list.StatementStart, s.Start) > 0 || inSlot[s.Start])
	l.addOutline(terms, states)
	if !e.Synthetic {
		w.Examples++
		for _, names := range terms {
			w.Length += Weight(names[0])
		}
	}
}

// isUnit reports whether a word after a value only says what that counts, and can be left out: "[3] degrees".
func isUnit(s *values.Sentence, i int) bool {
	return slices.ContainsFunc(s.Found, func(v extract.Value) bool {
		if v.Kind != extract.Number || v.To != i {
			return false
		}
		_, whole := s.UnitOf(&v)
		return whole != nil && whole.To > i
	})
}

// IsPreposition reports whether a word such as "on" leads to a noun, and doesn't belong to the verb.
func IsPreposition(s *syntax.Sentence, i int, beforeValue bool) bool {
	// A particle that can be written onto its verb ends the clause otherwise: "mach das Fenster auf".
	afterVerb := i <= s.Start+1 && len(s.Lexicon.List(list.AttachedBefore).Phrases()) == 0
	if afterVerb || i+1 >= s.End || s.BreakBefore(i+1) || s.Token(i+1).Part {
		return false
	}
	return beforeValue || s.ListAt(list.Joiner, i+1)+s.ListAt(list.Preposition, i+1) == 0
}

// IsTensed reports whether a word tells of the past, as "sent" does and "send" doesn't.
func IsTensed(s *syntax.Sentence, i int) bool {
	return s.Lexicon.Past(s.Words[i]) || s.Lexicon.Tensed(s.Words[i])
}

// finishWording adds the words that the intent has outside its examples.
func (l *learner) finishWording(languages *lang.Set) {
	w, in := &l.Wording, l.intent
	declared := append([]string{in.Description, strings.ReplaceAll(in.ID, "_", " ")}, in.RuleWords...)
	for language := range l.stems {
		for _, slot := range in.Slots {
			_, entityName := slot.EntityType()
			for _, word := range text.Words(strings.ReplaceAll(slot.Name+" "+entityName, "_", " ")) {
				w.Names[language.Stem(word)] = true
			}
		}
		for _, source := range declared {
			var stems []string
			for _, t := range languages.Tokenize(nil, source, language) {
				stem := language.Stem(t.Text)
				stems, w.Names[stem] = append(stems, stem), true
			}
			for _, t := range l.thesaurus(language).Terms(nil, stems) {
				for _, name := range t.Names {
					w.Names[name] = true
				}
			}
		}
	}
}

// Weight returns how much of a word a token is: in a script without spaces, about half.
func Weight(token string) float64 {
	if token[0] >= 0xe0 && text.Tokenize(nil, token)[0].Kind == text.Glyph {
		return 0.5
	}
	return 1
}

// averageWording turns each intent's sum of lengths into a mean. A few examples say little, so
// those of the whole schema count as some more.
func (u *Usage) averageWording() {
	const borrowedExamples = 10
	var length, examples float64
	for i := range u.intents {
		if in := &u.intents[i]; in.intent != nil && in.intent.ID != schema.Unknown {
			length, examples = length+in.Length, examples+float64(in.Examples)
		}
	}
	share := borrowedExamples / math.Max(examples, borrowedExamples)
	for i := range u.intents {
		w := &u.intents[i].Wording
		n := float64(w.Examples + borrowedExamples)
		w.Length = (w.Length + share*length) / n
	}
}
