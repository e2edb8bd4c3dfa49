package engine

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/text"
)

// Input is a request, as far as the engine needs it.
type Input struct {
	Text, Locale  string
	Now           time.Time
	PreferPast    bool
	Workspace     *entity.Workspace
	Values        map[string][]entity.Value
	States, Packs []string
	// Found has the entities of the caller's own extractors.
	Found []entity.Entity
}

// An Analysis is what the engine made of one request. It serves one goroutine,
// and must not be used after Release.
type Analysis struct {
	// Problems are failures that cost only a part of the answer: a regex that
	// ran away, a caller's function that panicked.
	Problems []error

	engine   *Engine
	ctx      context.Context
	in       Input
	language string // of the request's locale, or "" for any
	lexicon  *lang.Language
	tokens   []text.Token
	lists    extract.Lists // of the request's values
	active   []bool        // by intent; empty if all are

	// denying is true while the words after a negator are read, where "pushing" is no report.
	denying bool

	best     *reading
	readings []*reading
	used     int

	finder  extract.Finder
	matcher rules.Matcher
	scratch learn.Scratch
	mask    []bool
}

// Analyze reads a request.
func (e *Engine) Analyze(ctx context.Context, in Input) *Analysis {
	a, _ := e.analyses.Get().(*Analysis)
	if a == nil {
		a = &Analysis{engine: e}
	}
	a.ctx = ctx
	a.start(in)
	a.best = a.understand(a.tokens)
	return a
}

// Release lets the engine use a's memory for another request.
func (a *Analysis) Release() {
	const mostTokens = 1024 // what a huge sentence needed isn't worth keeping
	if cap(a.tokens) <= mostTokens {
		a.ctx, a.in, a.lists = nil, Input{}, extract.Lists{}
		a.finder.Reset(extract.Context{})
		a.engine.analyses.Put(a)
	}
}

func (a *Analysis) start(in Input) {
	a.in, a.used, a.Problems, a.lists = in, 0, nil, extract.Lists{}
	a.tokens = text.Tokenize(a.tokens[:0], in.Text)
	a.language = text.BaseLanguage(in.Locale)
	language := a.Language()
	a.lexicon = lang.For(language)
	a.matcher.Reset()
	c := extract.Context{Locale: in.Locale, Now: in.Now, PreferPast: in.PreferPast}
	if w := in.Workspace; w != nil {
		c.Files, c.Symbols = (*extract.Files)(w.Files), w.RecentSymbols
	}
	if in.Locale == "" {
		c.Locale = a.engine.locales[language]
	}
	a.finder.Reset(c)
	if len(in.Values) > 0 {
		for _, name := range slices.Sorted(maps.Keys(in.Values)) {
			for _, v := range in.Values[name] {
				a.lists.Add(name, v.Value, v.Synonyms)
			}
		}
	}
	a.active = a.active[:0]
	if e := a.engine; a.ctx != nil && (e.restricted || len(in.Packs) > 0 || a.language != "" && !slices.Equal(e.languages, []string{a.language})) {
		for _, intent := range e.Intents {
			a.active = append(a.active, a.allows(intent))
		}
	}
}

// Language returns the request's base language. Without a locale it is that of
// the text's script, or of the packs if they have none in that language.
func (a *Analysis) Language() string {
	language := text.Language(a.in.Locale, a.in.Text)
	if known := a.engine.languages; a.in.Locale == "" && len(known) > 0 && !slices.Contains(known, language) && !slices.Contains(known, "") {
		return known[0]
	}
	return language
}

func (a *Analysis) allows(in *Intent) bool {
	return (len(in.states) == 0 || shares(in.states, a.in.States)) &&
		(len(a.in.Packs) == 0 || len(in.packs) == 0 || shares(in.packs, a.in.Packs)) &&
		(a.language == "" || shares(in.languages, []string{a.language, ""}))
}

func shares(a, b []string) bool {
	return slices.ContainsFunc(a, func(s string) bool { return slices.Contains(b, s) })
}

// Active reports whether the request's states, packs and locale allow an intent.
func (a *Analysis) Active(in *Intent) bool { return len(a.active) == 0 || a.active[in.Index] }

// Eligible reports whether an intent may be the answer: it is active, and the
// sentence doesn't merely ask about it.
func (a *Analysis) Eligible(in *Intent) bool { return a.Active(in) && !a.best.onlyAsks(in) }

// Negated reports whether the sentence asks for an intent not to be done.
func (a *Analysis) Negated(in *Intent) bool {
	return a.best.negated || a.best.refused && in.Acts() && in != a.best.askedByRefusal
}

// Settled reports whether a rule covers the whole sentence and leaves no doubt.
func (a *Analysis) Settled() bool { return a.best.settled }

// Nearest returns up to n of an intent's examples, the most similar first.
func (a *Analysis) Nearest(in *Intent, n int) []string {
	a.summarise(a.best, nil)
	return a.engine.model.Nearest(in.Index, a.best.learned, n)
}

// Normalizations names what was done to the text.
func (a *Analysis) Normalizations() []string {
	r, done := a.best, []string{}
	if r.Hesitated || r.hesitated || slices.ContainsFunc(r.Info, isPolite) {
		done = append(done, "fillers")
	}
	if slices.ContainsFunc(r.values, func(v extract.Value) bool { return v.Spoken }) {
		done = append(done, "spoken-forms")
	}
	if r.corrected {
		done = append(done, "self-correction")
	}
	if len(r.slips) > 0 || slices.ContainsFunc(r.values, func(v extract.Value) bool { return v.NearMiss }) {
		done = append(done, "spelling")
	}
	return done
}
