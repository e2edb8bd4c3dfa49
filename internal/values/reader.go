// Package values is the stage that finds a sentence's values. It gathers them
// from the caller's extractors, the request's lists, the packs' lists and the
// built-in kinds, and keeps rival readings of the same words: the slots decide.
package values

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/text"
)

// Input is a request, as far as its values depend on it.
type Input struct {
	Text, Locale string
	Now          time.Time
	PreferPast   bool
	Workspace    *entity.Workspace
	Values       map[string][]entity.Value
	Index        *entity.Index
	// AskedIn is the language of the question that Text may answer, if there is no Locale.
	AskedIn string
	// Extracted has the entities of the caller's own extractors.
	Extracted []entity.Entity
}

// A Reader finds values for one request at a time, in one goroutine.
type Reader struct {
	Schema *schema.Schema
	// Wording counts the words that the packs use outside slots.
	Wording map[string]int
	// Unlisted has the kinds of which some example has a value that no list has.
	Unlisted map[string]bool

	// Reset sets the fields below.
	Input
	Context  context.Context
	Language *lang.Language
	Finder   extract.Finder
	// Errors are what went wrong on the way: a regex that timed out, a caller's
	// function that panicked.
	Errors []error

	lists extract.Lists // of Input.Values
}

// Reset prepares r for a request.
func (r *Reader) Reset(ctx context.Context, in Input) {
	r.Context, r.Input, r.Errors, r.lists = ctx, in, nil, extract.Lists{}
	if in.AskedIn != "" {
		r.Language = r.Schema.LanguageSet.ChooseAfter(in.AskedIn, in.Text)
	} else {
		r.Language = r.Schema.LanguageSet.Choose(in.Locale, in.Text)
	}
	code := r.Language.Code()
	c := extract.Context{Locale: cmp.Or(in.Locale, r.Schema.Locales[code], code), Now: in.Now, PreferPast: in.PreferPast, Done: ctx.Done(),
		MostTries: extract.RequestTries}
	if w := in.Workspace; w != nil {
		c.Files, c.Symbols = (*extract.Files)(w.Files), w.RecentSymbols
	}
	r.Finder.Reset(c)
	if len(in.Values) > 0 {
		r.listValues()
	}
}

// listValues indexes those of the request's values that the text may hold and a slot could take.
func (r *Reader) listValues() {
	sieve, locale := extract.NewSieve(r.Text, r.Language), r.Language.Code()
	for _, name := range slices.Sorted(maps.Keys(r.Values)) {
		kind := extract.Custom(name)
		if !r.isTaken(kind) {
			continue
		}
		for _, v := range r.Values[name] {
			if sieve.Passes(locale, v.Value, v.Synonyms) {
				r.lists.Add(locale, kind, v.Value, v.Synonyms)
			}
		}
	}
}

// isTaken reports whether a slot could take a kind.
func (r *Reader) isTaken(kind string) bool {
	return r.Schema.Entities[kind] != nil || r.Schema.Kinds.Has(kind)
}

// allLists yields the lists to search, the request's first.
func (r *Reader) allLists(yield func(*extract.Lists) bool) {
	_ = yield(&r.lists) && (r.Index == nil || yield((*extract.Lists)(r.Index))) && yield(&r.Schema.Lists)
}

// Forget drops all that refers to the last request.
func (r *Reader) Forget() {
	r.Context, r.Input, r.Errors, r.lists = nil, Input{}, nil, extract.Lists{}
	r.Finder.Reset(extract.Context{})
}

// Tokenize appends the tokens of the request's text to dst.
func (r *Reader) Tokenize(dst []text.Token) []text.Token {
	return r.Schema.LanguageSet.Tokenize(dst, r.Text, r.Language)
}

// IsOpen reports whether a custom entity can have values that no list has.
func (r *Reader) IsOpen(kind string) bool {
	def := r.Schema.Entities[kind]
	if def == nil || extract.KindOf(kind) != 0 {
		return false
	}
	_, given := r.Values[extract.NameOf(kind)] // an empty list says that there are none
	given = given || r.Index != nil && (*extract.Lists)(r.Index).Has(kind)
	return def.Open || r.Unlisted[kind] || !def.Listed && !given
}

// IsWording reports whether the packs use all of some words outside slots.
func (r *Reader) IsWording(words []string) bool {
	return !slices.ContainsFunc(words, func(w string) bool { return r.Wording[w] == 0 })
}

// Read makes s the sentence of some of the request's tokens. It reuses s's memory.
func (r *Reader) Read(s *Sentence, tokens []text.Token) {
	*s = Sentence{Sentence: s.Sentence, Reader: r, Found: s.Found[:0], builtin: s.builtin[:0], amounts: s.amounts[:0], bounds: s.bounds[:0],
		candidates: s.candidates[:0], asked: s.asked[:0], forModel: s.forModel}
	s.Reset(r.Text, tokens, r.Language)
	r.find(s)
	// A modifier is read apart, so rules may skip it.
	for i := s.Start; i < s.End; i++ {
		if n, _ := r.Schema.Modifiers.Longest(s.Words[i:]); n > s.Info[i].Skip {
			s.Info[i].Skip, s.Info[i].Filler = n, lang.Afterthought
		}
	}
}

func (r *Reader) find(s *Sentence) {
	words := &s.Sentence
	for i, e := range r.Extracted {
		if from, to := s.WordsIn(e.Start, e.End); from < to {
			s.Found = append(s.Found, extract.Value{Kind: cmp.Or(extract.Custom(e.Name), string(e.Type)), From: from, To: to, Start: e.Start, End: e.End,
				Normalized: e.Normalized, Said: e.Value, Confidence: cmp.Or(e.Confidence, 1), Origin: i + 1})
		}
	}
	extracted := len(s.Found)
	for lists := range r.allLists {
		var errs []error
		s.Found, errs = lists.Find(s.Found, words)
		r.Errors = append(r.Errors, errs...)
	}
	s.Found = s.Found[:extracted+len(slices.DeleteFunc(s.Found[extracted:], func(v extract.Value) bool { return !r.isTaken(v.Kind) }))]
	listed := len(s.Found)
	s.search(r.Schema.Kinds)
	s.Found = append(s.Found, s.builtin...)
	for i := range s.Found[:listed] {
		if v := &s.Found[i]; v.Origin == 0 && extract.KindOf(v.Kind) != 0 {
			r.Finder.Adopt(words, v, s.Found[listed:])
		}
	}
	s.addRivals()
	s.Sort()
}
