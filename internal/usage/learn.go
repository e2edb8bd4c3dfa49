package usage

import (
	"context"
	"hash/maphash"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/hashed"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/values"
)

// Learn returns a schema's usage, and the classes for the model to train on, by
// Intent.Index. If ctx ends, both are incomplete.
func Learn(ctx context.Context, s *schema.Schema) (*Usage, []learn.Class) {
	u := &Usage{Wording: maps.Clone(s.Rules.Words), Known: map[string]int{}, Unlisted: map[string]bool{}, intents: make([]Intent, len(s.Intents)),
		thesauri: map[*lang.Language]*Thesaurus{}}
	u.Speller = newSpeller(s, u.Wording)
	for _, word := range s.ModifierWords {
		u.Known[word]++
	}
	newReader := func() *reader { return &reader{Reader: values.Reader{Schema: s, Wording: u.Wording}} }
	examples, first := make([][]schema.Example, len(s.Intents)), newReader()
	for i, in := range s.Intents {
		examples[i] = first.complete(ctx, in)
		u.countWords(s.LanguageSet, in, examples[i])
	}
	dropCovered(s, examples)

	classes, unlisted := make([]learn.Class, len(s.Intents)), make([][]string, len(s.Intents))
	var reading sync.Mutex
	thesaurus := func(l *lang.Language) *Thesaurus {
		reading.Lock()
		defer reading.Unlock()
		if u.thesauri[l] == nil {
			u.thesauri[l] = newThesaurus(l)
		}
		return u.thesauri[l]
	}
	var next atomic.Int64
	var wg sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		wg.Go(func() {
			r := newReader()
			for i := int(next.Add(1)) - 1; i < len(classes) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				l := newLearner(s.Intents[i], thesaurus)
				l.class.Description = description(s.LanguageSet, s.Intents[i])
				for k := range examples[i] {
					l.add(&examples[i][k], r.read(ctx, &examples[i][k]))
				}
				l.findOpposites()
				l.finishWording(s.LanguageSet)
				u.intents[i], classes[i], unlisted[i] = l.Intent, l.class, l.unlisted
			}
		})
	}
	wg.Wait()
	u.averageWording()
	u.gatherVerbs()
	for _, kind := range slices.Concat(unlisted...) {
		u.Unlisted[kind] = true
	}
	return u, classes
}

func (u *Usage) gatherVerbs() {
	u.Verbs, u.Negated = map[string]bool{}, map[string]bool{}
	for i := range u.intents {
		for _, stem := range u.intents[i].orders {
			u.Verbs[stem] = true
		}
		for _, word := range u.intents[i].Negated {
			u.Negated[word] = true
		}
	}
}

func (u *Usage) countWords(languages *lang.Set, in *schema.Intent, examples []schema.Example) {
	var tokens []text.Token
	for i := range examples {
		e := &examples[i]
		if e.Path != nil { // its words are counted as its rule's
			continue
		}
		tokens = languages.Tokenize(tokens[:0], e.Text, languages.Choose(e.Language, e.Text))
		for _, t := range tokens {
			if t.Kind == text.Symbol {
				continue
			}
			u.Known[t.Text]++
			if in.ID != schema.Unknown && !marked(e, t.Start, t.End) {
				u.Wording[t.Text]++
			}
		}
	}
}

// A learner gathers what one intent's examples show.
type learner struct {
	Intent
	class     learn.Class
	unlisted  []string // kinds
	stems     stemCounts
	thesaurus func(*lang.Language) *Thesaurus

	termNumbers hashed.Table[int32]
	outlines    hashed.Table[struct{}] // those that it has
}

func newLearner(in *schema.Intent, thesaurus func(*lang.Language) *Thesaurus) *learner {
	return &learner{
		Intent: Intent{intent: in, verbatim: verbatim{maphash.MakeSeed(), map[uint64][]learn.Span{}}, fixed: newFixedValues(in), Wording: Wording{Names: map[string]bool{}}, QuestionWords: map[string]bool{}, Verbs: map[string]bool{}, Reported: map[string]bool{}, Slots: make([]Slot, len(in.Slots))},
		class:  learn.Class{Name: in.ID, Examples: make([]learn.Example, 0, len(in.Examples))},
		stems:  stemCounts{}, thesaurus: thesaurus,
	}
}

func (l *learner) add(e *schema.Example, s *values.Sentence) {
	if len(s.Words) == 0 {
		return
	}
	if !e.Synthetic {
		l.dialogActs[s.DialogAct()]++
	}
	if len(s.Words) == 1 {
		l.LoneWords = withWord(l.LoneWords, s.Words[0])
	}
	if request := l.noteMood(e, s); request != nil {
		s.Reader.Read(s, request)
	}
	example := learn.Example{Text: e.Text, Synthetic: e.Synthetic}
	var omitted []syntax.Range
	inSlot := make([]bool, len(s.Words))
	for _, m := range e.Marks {
		for i, to := s.WordsIn(m.Start, m.End); i < to; i++ {
			inSlot[i] = true
		}
	}
	names := l.thesaurus(s.Lexicon).Names(Stems(nil, &s.Sentence, func(i int) bool { return inSlot[i] }))
	for _, m := range e.Marks {
		from, to := s.WordsIn(m.Start, m.End)
		if from == to {
			continue
		}
		slot, words := l.intent.Reader(template.Capture{Slot: m.Slot, Type: m.Type}), syntax.Range{From: from, To: to}
		example.Slots = append(example.Slots, learn.Span{Start: from, End: to, Name: m.Slot})
		l.class.Tag = l.class.Tag || needsTagger(l.intent, slot.Kind)
		names[to-1] = []string{AfterValue(slot.Kind)}
		if l.noteSlot(e, s, slot, words, names); slot.Kind != "" {
			l.noteValue(e, s, slot, words)
		} else if e.Synthetic {
			omitted = append(omitted, words)
		}
	}
	if !e.Synthetic {
		l.verbatim.marks[l.verbatim.hash(s.Words)] = example.Slots
	}
	l.noteWording(e, s, inSlot, names)
	if first := s.Start; l.intent.IsCommand() && !inSlot[first] && s.Info[first].Roles == 0 && s.ListAt(list.StatementStart, first) == 0 {
		l.orders = withWord(l.orders, s.Stem(first))
	}
	s.Sort()
	s.Delexicalise(omitted)
	l.BareValue = l.BareValue || s.OnlyValues(!e.Synthetic)
	example.Sentence = clone(s.ForModel())
	l.class.Examples = append(l.class.Examples, example)
}

func description(languages *lang.Set, in *schema.Intent) learn.Sentence {
	prose := strings.Join(in.Prose(), " ")
	s := learn.Sentence{Language: languages.Choose("", prose)}
	for _, t := range languages.Tokenize(nil, prose, s.Language) {
		if t.Kind != text.Symbol {
			s.Words = append(s.Words, t.Text)
		}
	}
	return s
}

func clone(s learn.Sentence) learn.Sentence {
	same := slices.Equal(s.Delexicalised, s.Words)
	s.Words, s.Hints = slices.Clone(s.Words), slices.Clone(s.Hints)
	if same {
		s.Delexicalised = s.Words
	} else {
		s.Delexicalised = slices.Clone(s.Delexicalised)
	}
	return s
}

// noteValue notes whether a request's value like this one would be found.
func (l *learner) noteValue(e *schema.Example, s *values.Sentence, slot *schema.Slot, words syntax.Range) {
	def := s.Reader.Schema.Entities[slot.Kind]
	switch {
	case slices.ContainsFunc(s.Found, func(v extract.Value) bool { return v.Kind == slot.Kind && values.Words(&v).Overlaps(words) }):
	case e.Synthetic || def != nil && !def.Listed || slot.Kind == extract.File:
		// A request will bring such values, so the model must expect them.
		s.Found = append(s.Found, extract.Over(&s.Sentence, slot.Kind, words.From, words.To))
	case def != nil:
		l.unlisted = append(l.unlisted, slot.Kind)
	}
}

// needsTagger reports whether finding a kind's values isn't enough to fill a slot.
func needsTagger(in *schema.Intent, kind string) bool {
	if extract.KindOf(kind) == 0 || kind == extract.Symbol {
		return true
	}
	rivals := 0
	for _, slot := range in.Slots {
		if slot.Kind == kind || values.IsNumber(slot.Kind) && values.IsNumber(kind) {
			rivals++
		}
	}
	return rivals > 1
}

// noteMood notes whether an example is a question, a report or a refusal. If only
// a part of it asks for the intent, it returns that part.
func (l *learner) noteMood(e *schema.Example, s *values.Sentence) (request []text.Token) {
	if !s.Reader.Schema.HasCommands && !s.MayNegate() {
		return nil
	}
	inSlot := func(word int) bool { return marked(e, s.Token(word).Start, s.Token(word).Start+1) }
	clauses, asks := s.Clauses(nil), false
	for _, c := range clauses {
		if mood, at := s.Mood(c.Range); mood != syntax.Request && (len(clauses) == 1 || mood == syntax.Question) {
			l.QuestionWords[s.Words[at]], asks = true, true
		}
	}
	if l.sentences++; asks {
		l.questions++
	}
	if at := s.Condition(); at >= 0 && !inSlot(at) {
		l.Conditional = true
	}
	for _, verb := range s.Reported(nil, asks) {
		l.Reported[verb] = true
	}
	l.Verbs[s.Stem(s.Start)] = true
	if !slices.ContainsFunc(clauses, func(c syntax.Clause) bool { return c.Negated() && !inSlot(c.Negator.From) }) {
		return nil
	}
	for _, c := range clauses {
		if next := c.Negator.To; c.Negated() && len(clauses) == 1 && next < c.To && !s.Info[next].Common && !inSlot(next) {
			l.Negated = withWord(l.Negated, s.Words[next])
		}
		// "The [tea](new) instead of the [coffee](old)" refuses nothing: the negator gives a value its slot.
		if c.Negated() && c.From > s.Start && c.Negator.From == c.From && inSlot(c.To-1) {
			l.Negators = withWord(l.Negators, s.Words[c.Negator.From])
			return nil
		}
	}
	request = s.Without(clauses, syntax.Clause.Negated)
	if request == nil {
		l.Refusals = append(l.Refusals, e.Text)
	}
	if !l.intent.IsCommand() {
		return nil
	}
	// Of "don't edit it, write a new one", editing is not what the intent means.
	return request
}
