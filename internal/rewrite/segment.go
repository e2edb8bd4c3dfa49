package rewrite

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/usage"
	"github.com/intently/intently/pack"
)

// This file says what a segment may be taken as: a request, an aside, or a request that the packs don't have.

func (s *Splitter) negates(words syntax.Range) bool {
	return s.base.MayNegate() && slices.ContainsFunc(s.base.Clauses(nil), func(c syntax.Clause) bool {
		return c.Negated() && words.Contains(c.Negator.From)
	})
}

func (s *Splitter) mayBeRequest(g segment, previous *path) bool {
	if !s.understood(g.Reading) || g.Negated {
		return false
	}
	in, _ := g.Top()
	p, f := s.pieces[g.from], g.form
	ranOn := p.before == runOn && previous.kind == asRequest || g.to < len(s.pieces) && s.pieces[g.to].before == runOn
	unmarked := p.before == runOn || g.to < len(s.pieces) && s.pieces[g.to].before == runOn
	switch {
	case unmarked && f != order && f != wish && f != question, f == statement && !s.isUsualStatement(g.Reading) && !s.isWellLearned(g):
		return false
	case in.Lenient && in.IsCommand() && (g.Confidence() < firm || g.Confidence() < sure && f != order): // no account of its words stands behind it
		return false
	case s.tolerant() && s.onlyElaborates(g), p.before == reason && f == statement && previous.kind == asRequest:
		return false
	case !in.IsCommand() && g.Confidence() < firm && g.Account.LeftOver >= g.Account.Explained+g.Account.FreeText: // any few words resemble something
		return false
	case f == limit && g.to == g.from+1 && !s.isClearRequest(g): // "once the results are back"
		return false
	case ranOn && len(g.Account.Unexplained) > 0, in.Category == pack.CategoryConversational && in.Access == pack.AccessNone:
		return false
	case g.borrowed:
		saysWhich := f == order || g.Lexicon.Particle(g.Words[g.End-1]) // "the hall light on and the porch off"
		return g.Account.LeftOver == 0 && len(g.Spans) > 0 && (saysWhich || previous.kind == asRequest && previous.segment.Placed == in)
	case g.from > 0 && previous.kind == asAside && !p.marked && f == order && p.before != reason && p.before != runOn:
		// "I went out and set the alarm", "don't save and push"
		carriesOn := previous.segment.form == statement && p.before == and || previous.segment.Negated
		return !carriesOn || s.base.Phrase(p.From-1, lang.Connector) > 0 && previous.segment.form != statement
	case g.from > 0 && previous.kind == asAside && !p.marked && f == fragment && p.before == and && previous.segment.form == statement:
		return false // "it went on and on about the alarm"
	case g.from > 0 && previous.kind == asAside && p.before == runOn:
		return !previous.segment.Negated
	}
	return true
}

// onlyElaborates reports whether a segment with no values of its own goes on about
// what the rest of the sentence names: "my parcel is late. When will it come?"
func (s *Splitter) onlyElaborates(g segment) bool {
	return len(g.Spans) == 0 && g.Account.LeftOver+g.Account.Missing > 0 && s.refersBack(s.words(g.from, g.to))
}

// isUsualStatement reports whether a statement is one with which its intent is asked for.
func (s *Splitter) isUsualStatement(r *Reading) bool {
	return s.Usage.Of(r.Placed).Statements && (r.Account.LeftOver == 0 || r.Account.Features.Harmless() || !r.Placed.IsCommand() && len(r.Spans) > 1)
}

// shortestClear is the fewest words from which the model's confidence says that they are a request.
const shortestClear = 3

// isWellLearned reports whether a segment gives values to an intent that only answers,
// and that the model knows from many examples. Then its form doesn't matter: a
// remark that is taken for such a request does no harm.
func (s *Splitter) isWellLearned(g segment) bool {
	in := g.Placed
	if in == nil || in.IsCommand() || in.Category == pack.CategoryConversational || g.Negated {
		return false
	}
	return g.Confidence() >= firm && len(g.Words) >= shortestClear && len(g.Spans) > 0 && s.Usage.Of(in).Examples >= usage.ManyExamples
}

// isClearRequest reports whether a segment is sure of an intent, and begins as that one's examples do.
func (s *Splitter) isClearRequest(g segment) bool {
	if s.isWellLearned(g) {
		return true
	}
	if g.Confidence() < sure || len(g.Words) < shortestClear || g.Placed.Category == pack.CategoryConversational {
		return false
	}
	examples := s.Usage.Of(g.Placed)
	if g.form == statement || g.form == fragment || g.form == limit {
		return len(g.Spans) > 0 && examples.Examples >= usage.ManyExamples && examples.Opens(&g.Sentence.Sentence)
	}
	return len(g.Spans) > 0 && g.Account.LeftOver <= g.Account.Explained || g.Account.LeftOver == 0
}

// isWordedAsRequest reports whether a segment asks for its intent, and doesn't only
// resemble it. Beside another request, "I'm cold" gives a reason.
func (s *Splitter) isWordedAsRequest(g segment) bool {
	in, _ := g.Top()
	a, opens := &g.Account, s.Usage.Of(in).Opens(&g.Sentence.Sentence) && !g.Info[g.Start].Common
	if s.isClearRequest(g) {
		return true
	}
	switch g.form {
	case order, wish, question:
		return true
	case statement:
		joined := s.pieces[g.from].joined || g.to < len(s.pieces) && s.pieces[g.to].joined
		return a.LeftOver == 0 && (len(g.Spans) > 0 || joined && in.IsCommand() && !s.tolerant())
	}
	return opens || a.LeftOver == 0 && a.Explained > 0
}

// mayBeTerse reports whether a fragment may be a request without its verb, as "sprint status" is: the packs explain most of it.
func (s *Splitter) mayBeTerse(g segment) bool {
	return g.Placed != nil && g.Placed.Category != pack.CategoryConversational && g.Account.Explained > g.Account.LeftOver
}

// isSimple reports whether only the first of a segment's pieces could be a request.
func (s *Splitter) isSimple(g segment) bool {
	for i := g.from + 1; i < g.to; i++ {
		if before := s.pieces[i].before; before != runOn && (before != and || s.forms[i] != fragment) {
			return false
		}
	}
	return !g.borrowed
}

// mayBeAside reports whether a segment can change no request: a greeting, a reason, a remark.
func (s *Splitter) mayBeAside(g segment, previous *path) bool {
	p, words := s.pieces[g.from], s.words(g.from, g.to)
	follows := previous.requests > 0
	if !s.isSimple(g) || s.holdsName(words) || follows && previous.kind == asRequest && s.mayGoOn(previous.segment.Reading) {
		return false
	}
	in, _ := g.Top()
	if !g.Negated && s.isClearRequest(g) && len(g.Spans) > 0 {
		return false
	}
	if s.understood(g.Reading) && in.Category == pack.CategoryConversational && g.Account.LeftOver == 0 && !s.takesBack(words) {
		return true
	}
	if g.Negated && g.form != statement {
		// "…and don't push" refuses another thing, but "…, not the hall" limits this one.
		return !follows && !s.takesBack(words) && (g.Account.Missing == 0 || g.Account.LeftOver > 0) || follows && s.understood(g.Reading) && previous.kind == asRequest && in != previous.segment.Placed
	}
	givesReason := p.before == reason || g.to < len(s.pieces) && s.pieces[g.to].before == reason && !follows
	switch g.form {
	case statement:
		const shortestRunOn = 3
		givesValue := s.understood(g.Reading) && in.IsCommand() && s.isUsualStatement(g.Reading) && len(g.Spans) > 0
		cutShort := g.to < len(s.pieces) && s.pieces[g.to].before == runOn && words.Len() < shortestRunOn
		return !s.takesBack(words) && !givesValue && !cutShort && (!p.joined || !follows || !s.hasValue(words))
	case wish:
		return !p.joined && !s.understood(g.Reading) && (!follows || !s.refersBack(words))
	case question:
		if givesReason && !follows && s.base.PhraseBefore(words.To, lang.FinalAboutQuestion) > 0 {
			return true // a past tense, in Japanese
		}
		return !follows && (!s.understood(g.Reading) || g.Account.LeftOver > 0 && g.Account.Missing > 0) && !s.hasValue(words) && s.pieces[g.to-1].To < len(s.base.Words) && s.pieces[min(g.to, len(s.pieces)-1)].marked
	case fragment:
		next := g.to < len(s.pieces) && s.pieces[g.to].marked && !s.pieces[g.to].joined
		idle := g.Lexicon.Consists(g.Words, lang.Social|lang.Closing|lang.Afterthought, 0)
		addresses := g.Start > 0 && g.End == g.Start+1 && g.Info[0].Filler == lang.Social // "hey oven, …"
		return idle || givesReason || !follows && next && !s.hasValue(words) && (addresses || !s.mayBeTerse(g))
	case order:
		return p.before == reason && follows && previous.kind == asRequest && !s.understood(g.Reading)
	}
	return false
}

// holdsName reports whether the whole sentence has a value in some words that the tagger
// knows from many examples: the subtitle of "play Dune: Part Two" is no remark.
func (s *Splitter) holdsName(words syntax.Range) bool {
	return s.understood(s.base) && slices.ContainsFunc(s.base.Spans, func(span slots.Span) bool {
		return span.Overlaps(words) && !s.base.Placed.IsCommand() && s.Usage.Of(s.base.Placed).Slots[span.Slot.Index].Texts.WellKnown()
	})
}

// mayGoOn reports whether any words after a request could be its message.
func (s *Splitter) mayGoOn(r *Reading) bool {
	return slices.ContainsFunc(r.Placed.Slots, func(slot *schema.Slot) bool {
		closed := slices.ContainsFunc(r.Spans, func(span slots.Span) bool { return span.Slot == slot && (span.To < r.End || r.Info[span.From].Quoted) })
		return s.Usage.Of(r.Placed).Slots[slot.Index].Texts.AreMessages() && !closed && (slot.Required || r.Spans.Fill(slot))
	})
}

// takesBack reports whether some words withdraw a request: "only joking", "not yet".
func (s *Splitter) takesBack(words syntax.Range) bool {
	for i := words.From; i < words.To; i++ {
		if n := s.base.Phrase(i, lang.Postponement|lang.Cancel); n > 0 && i+n >= min(words.To, s.base.End) && s.base.Padded(syntax.Range{From: i, To: i + n}, s.base.Words[:words.From]) {
			return true
		}
	}
	return false
}

func (s *Splitter) hasValue(words syntax.Range) bool {
	for i := words.From; i < words.To; i++ {
		if v := s.base.Evident(i); v != nil && (v.Kind != extract.Number || !s.base.AfterColon(min(words.To, len(s.base.Words)-1))) {
			return true
		}
	}
	return false
}

func (s *Splitter) refersBack(words syntax.Range) bool {
	for i := words.From; i < words.To; i++ {
		if s.base.Phrase(i, lang.Pronoun) > 0 || s.base.ListAt(list.PluralPronoun, i) > 0 {
			return true
		}
	}
	return false
}

// mayBeUnknown reports whether a segment asks for something of its own that the
// packs don't have. "…and make it vegan" doesn't: it changes the request before it.
func (s *Splitter) mayBeUnknown(g segment, previous *path) bool {
	words, f := s.words(g.from, g.to), g.form
	asks := f == fragment && s.mayBeTerse(g) && previous.requests == 0 || f == order || f == question || f == wish && s.pieces[g.from].joined
	changesLast := previous.requests > 0 && (s.refersBack(words) || previous.kind == asRequest && s.mayGoOn(previous.segment.Reading))
	// In "the hall light, did I leave it on?" the first words only name what is asked about.
	if last := previous.segment; previous.requests > 0 && previous.kind == asRequest && last.form == fragment && last.Account.Missing > 0 && f == question {
		return false
	}
	if s.base.ListBefore(list.Connective, words.To) > 0 && g.to < len(s.pieces) && !s.pieces[g.to].marked {
		return false // it may say when
	}
	return asks && s.isSimple(g) && words.Len() > 1 && !s.understood(g.Reading) && !s.negates(words) && !changesLast && s.Schema.HasCommands && !s.tolerant()
}
