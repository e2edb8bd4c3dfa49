package rewrite

import (
	"math"
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/pack"
)

// A Part is one stretch of a sentence that was split.
type Part struct {
	// Reading is nil for a harmless aside.
	*Reading
	// Bytes is where it stands in the text.
	Bytes syntax.Range
	// NotUnderstood is true if it asks for something that the packs don't have.
	NotUnderstood bool
}

// These bound the work on one sentence.
const (
	longestSplit  = 160 // words
	mostPieces    = 24
	fewPieces     = 6 // up to here, every run of pieces is a hypothesis
	longestOfMany = 4 // and beyond, only runs of up to so many
)

// The costs of a way to split a sentence, in unexplained words. The least wins.
const (
	requestCost   = 0.6
	asideCost     = 0.35
	unknownCost   = 1.5
	runOnCost     = 0.4
	overrunCost   = 0.6  // a request goes on past an "and then"
	formCost      = 1.0  // a request that isn't worded as one has left-over words, or follows another
	rivalCost     = 1.5  // a slot has values that aren't a list
	doubtCost     = 1.0  // times the log of the confidence
	toleratedCost = 0.4  // a left-over word that the intent tolerates
	nameCost      = 0.35 // a word of a title or a name
	sentenceCost  = 0.2  // a word of a message or a task
	borrowCost    = 0.2
)

// A segment is some pieces in a row, and a reading of them.
type segment struct {
	from, to int // pieces
	form     form
	*Reading
	// borrowed is true if the reading has words of its neighbour.
	borrowed bool
}

// A Splitter finds the requests and asides of one sentence.
type Splitter struct {
	*Rewriter
	// Said is the sentence as it stands.
	Said *Reading
	// Parts is nil unless Step has found a better way to take the sentence than as one request.
	Parts []Part

	base, whole *Reading
	pieces      []piece
	forms       []form
	segments    []segment
}

// Step proposes each run of a sentence's pieces as a request of its own.
func (s *Splitter) Step(whole *Reading) *Round {
	// A negation, a corrected value or a typo may concern only one of the requests.
	if s.whole, s.base = whole, whole; whole.Negated || len(whole.Corrections)+len(whole.Typos) > 0 {
		s.base = s.Said
	}
	if len(s.base.Words) > longestSplit || !s.mayImprove() {
		return nil
	}
	s.pieces = s.Rewriter.pieces(s.base, s.Schema.HasCommands && !s.tolerant() && (whole.Placed == nil || !whole.Placed.Lenient))
	if len(s.pieces) > mostPieces {
		s.pieces = s.Rewriter.pieces(s.base, false)
	}
	n := len(s.pieces)
	if n == 0 || n > mostPieces {
		return nil
	}
	for _, p := range s.pieces {
		s.forms = append(s.forms, formOf(s.base, p.Range))
	}
	round := &Round{Choose: s.borrow}
	for from := range n {
		for to := from + 1; to <= n && to-from < n && (n <= fewPieces || to-from <= longestOfMany); to++ {
			if s.mayCut(from) && s.mayCut(to) {
				s.segments = append(s.segments, segment{from: from, to: to, form: s.formOf(from, to)})
				round.Hypotheses = append(round.Hypotheses, s.hypothesis(s.words(from, to)))
			}
		}
	}
	return round
}

// mayImprove reports whether the reading of the whole sentence leaves anything open.
func (s *Splitter) mayImprove() bool {
	r := s.whole
	if r.Placed != nil {
		if _, isExample := s.Usage.Of(r.Placed).Example(&r.Sentence.Sentence); isExample && r.Confidence() >= likely || r.Settled && r.Placed.Lenient && r.Placed.Access == pack.AccessFull {
			return false
		}
	}
	if in, _ := r.Top(); in == nil || r.Confidence() < sure || in.Category == pack.CategoryConversational {
		return true
	}
	if m := r.TopMatch(); m != nil && m.Whole && !m.Exhaustive {
		return true // a regex may run on, by ".*", over the next request
	}
	return r.Account.LeftOver+r.Account.FreeText > 0 || len(r.Spans) > 1 && !r.Settled
}

// tolerant reports whether the whole sentence is understood, and needs no aside to be.
func (s *Splitter) tolerant() bool {
	r := s.whole
	return s.understood(r) && r.Account.FreeText == 0 && r.Account.LeftOver > 0 && r.Account.Features.Harmless() && len(r.Account.Unexplained) == 0
}

func (s *Splitter) words(from, to int) syntax.Range {
	return syntax.Range{From: s.pieces[from].From, To: s.pieces[to-1].To}
}

// formOf returns the form of a segment's first clause.
func (s *Splitter) formOf(from, to int) form {
	end := from + 1
	for end < to && s.pieces[end].before == runOn {
		end++
	}
	return formOf(s.base, s.words(from, end))
}

func (s *Splitter) hypothesis(words ...syntax.Range) Hypothesis {
	h := s.base.with(nil)
	for _, w := range words {
		h.Tokens = syntax.AppendSpan(h.Tokens, s.base.Span(w.From, w.To))
	}
	h.Refused, h.Limits = false, nil
	return h
}

// mayCut reports whether a segment may begin with a piece. A bare "and" carries on
// a question about doing: "how do I save and push".
func (s *Splitter) mayCut(at int) bool {
	if at == 0 || at == len(s.pieces) {
		return true
	}
	p := s.pieces[at]
	if p.marked || p.before == reason || s.forms[at] != order || s.base.Phrase(p.From, lang.Opener|lang.Filler) > 0 {
		return true
	}
	for i := at - 1; i >= 0; i-- {
		before := s.pieces[i]
		mood, _ := s.base.Mood(before.Range)
		if mood == syntax.About {
			return false
		}
		if before.marked {
			break
		}
	}
	return true
}

func (s *Splitter) negates(words syntax.Range) bool {
	return s.base.MayNegate() && slices.ContainsFunc(s.base.Clauses(nil), func(c syntax.Clause) bool {
		return c.Negated() && words.Contains(c.Negator.From)
	})
}

// borrow proposes the segments that lean on a neighbour. One without a verb takes
// the words of the request before it: "dim the hall to 40 and [dim] the porch to 20".
// A verb alone takes the object of the next: "save [app.go] and close app.go".
func (s *Splitter) borrow(read []*Reading) (*Reading, *Round) {
	for i, r := range read {
		s.segments[i].Reading = r
	}
	round := &Round{Choose: func(borrowed []*Reading) (*Reading, *Round) {
		for i, r := range borrowed {
			s.segments[len(read)+i].Reading = r
		}
		s.choose()
		return s.whole, nil
	}}
	for _, g := range s.segments[:len(read)] {
		var words []syntax.Range
		switch own := s.words(g.from, g.to); {
		case g.from > 0 && g.form == fragment && s.pieces[g.from].before != runOn && len(g.Found) > 0:
			if lender := s.lender(g.from); lender != nil {
				words = append(s.wording(lender, g.Reading), own)
			}
		case g.to < len(s.pieces) && g.End-g.Start == 1 && g.form == order && s.forms[g.to] == order && s.pieces[g.to].joined:
			if next := s.pieces[g.to]; next.Len() > 1 {
				words = []syntax.Range{own, {From: next.From + 1, To: next.To}}
			}
		}
		if len(words) > 1 {
			s.segments = append(s.segments, segment{from: g.from, to: g.to, form: g.form, borrowed: true})
			round.Hypotheses = append(round.Hypotheses, s.hypothesis(words...))
		}
	}
	return s.whole, round
}

// lender returns the nearest request before a piece that is worded as one and leaves no word over.
func (s *Splitter) lender(before int) *Reading {
	for at := before - 1; at >= 0; at-- {
		for _, g := range s.segments {
			if g.from == at && g.to <= before && !g.borrowed && s.understood(g.Reading) && !g.Negated && g.Account.LeftOver+g.Account.Missing == 0 && len(g.Spans) > 0 {
				return g.Reading
			}
		}
	}
	return nil
}

// wording returns a lender's words but for its values, its function words and those
// of which the borrower has the same or the opposite.
func (s *Splitter) wording(lender, borrower *Reading) (words []syntax.Range) {
	for i := 0; i < lender.End; i++ {
		word := lender.Words[i]
		said := slices.Contains(borrower.Words, word) || slices.ContainsFunc(lender.Lexicon.Opposites(word), func(o string) bool { return slices.Contains(borrower.Words, o) })
		opening := len(lender.Spans) > 0 && i < lender.Spans[0].From && !lender.Info[i].Common
		if !said && !lender.Spans.Overlap(syntax.Range{From: i, To: i + 1}) && (opening || lender.ListAt("function", i) == 0 || lender.Lexicon.Particle(word)) {
			from, to := s.base.WordsIn(lender.Token(i).Start, lender.Token(i).End)
			words = append(words, syntax.Range{From: from, To: to})
		}
	}
	return words
}

func (s *Splitter) understood(r *Reading) bool {
	in, confidence := r.Top()
	return in != nil && confidence >= likely && (!in.IsCommand() || in.Lenient || !r.Account.Foreign())
}

// A path is the cheapest way to take the pieces up to one.
type path struct {
	cost     float64
	previous *path
	segment  segment
	kind     kind
	requests int
}

// A kind is what a segment is taken as.
type kind uint8

const (
	asRequest kind = iota
	asAside
	asUnknown
)

// choose sets Parts to the cheapest way through the segments, if that beats the whole sentence.
func (s *Splitter) choose() {
	n := len(s.pieces)
	// One path for each last kind, and for whether it has a request yet.
	best := make([][2 * (asUnknown + 1)]*path, n+1)
	best[0][0] = &path{}
	slices.SortStableFunc(s.segments, func(x, y segment) int { return x.from - y.from })
	for _, g := range s.segments {
		for _, previous := range best[g.from] {
			for k := asRequest; previous != nil && k <= asUnknown; k++ {
				next := &path{cost: previous.cost + s.cost(g, k, previous), previous: previous, segment: g, kind: k, requests: previous.requests}
				if k == asRequest {
					next.requests++
				}
				if old := &best[g.to][2*int(k)+min(next.requests, 1)]; !math.IsInf(next.cost, 1) && (*old == nil || next.cost < (*old).cost) {
					*old = next
				}
			}
		}
	}
	least, chosen := math.Inf(1), (*path)(nil)
	if s.understood(s.whole) {
		least = s.requestCost(segment{to: n, Reading: s.whole})
	}
	for _, p := range best[n] {
		if p != nil && p.requests > 0 && p.cost < least && s.isNeeded(p) {
			least, chosen = p.cost, p
		}
	}
	for p := chosen; p != nil && p.previous != nil; p = p.previous {
		part := Part{Reading: p.segment.Reading, NotUnderstood: p.kind == asUnknown}
		if part.Bytes.From, part.Bytes.To = s.base.Bytes(s.words(p.segment.from, p.segment.to)); p.kind == asAside {
			part.Reading = nil
		}
		s.Parts = slices.Insert(s.Parts, 0, part)
	}
}

// isNeeded reports whether a path says more than the whole sentence does. One that
// only sets words aside doesn't, where the whole is no command or tolerates them.
func (s *Splitter) isNeeded(p *path) bool {
	if p.requests > 1 {
		return true
	}
	for p.kind != asRequest {
		p = p.previous
	}
	in, _ := p.segment.Top()
	whole, _ := s.whole.Top()
	switch {
	case !s.understood(s.whole):
		return p.segment.Confidence() >= firm && (p.segment.Account.LeftOver == 0 || in.IsCommand())
	case in != whole && whole.Category == pack.CategoryConversational:
		return p.segment.Confidence() >= firm
	case in != whole && !s.tolerant() && s.whole.Account.LeftOver > 0 && p.segment.Confidence() >= sure && p.segment.Account.LeftOver == 0:
		return true
	case whole.Lenient:
		return in != whole && !whole.IsCommand()
	}
	return !s.tolerant() && (in.IsCommand() || whole.IsCommand() || s.whole.Account.FreeText > 0 && p.segment.Account.LeftOver == 0)
}

func (s *Splitter) cost(g segment, k kind, previous *path) float64 {
	before, after := s.pieces[g.from].before, edge
	if g.to < len(s.pieces) {
		after = s.pieces[g.to].before
	}
	cost, ok := 0.0, false
	switch k {
	case asRequest:
		if ok = s.mayBeRequest(g, previous); ok {
			cost = s.requestCost(g)
		}
	case asAside:
		cost, ok = asideCost, s.mayBeAside(g, previous)
	case asUnknown:
		cost, ok = unknownCost, before != runOn && after != runOn && s.mayBeUnknown(g, previous)
	}
	if !ok {
		return math.Inf(1)
	}
	if before == runOn {
		cost += runOnCost
	}
	return cost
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
	case unmarked && f != order && f != wish && f != question, f == statement && !s.isUsualStatement(g.Reading):
		return false
	case in.Lenient && in.IsCommand() && (g.Confidence() < firm || g.Confidence() < sure && f != order): // no account of its words stands behind it
		return false
	case ranOn && len(g.Account.Unexplained) > 0, in.Category == pack.CategoryConversational && in.Access == pack.AccessNone:
		return false
	case g.borrowed:
		// A particle says which intent is meant, as a verb does: "the hall light on and the porch off".
		saysWhich := f == order || g.Lexicon.Particle(g.Words[g.End-1])
		return g.Account.LeftOver == 0 && len(g.Spans) > 0 && (saysWhich || previous.kind == asRequest && previous.segment.Placed == in)
	case g.from > 0 && previous.kind == asAside && !p.marked && f == order && p.before != reason && p.before != runOn:
		// "I went out and set the alarm", "don't save and push"
		carriesOn := previous.segment.form == statement && p.before == and || previous.segment.Negated
		return !carriesOn || s.base.Phrase(p.From-1, lang.Connector) > 0 && previous.segment.form != statement
	case g.from > 0 && previous.kind == asAside && p.before == runOn:
		return !previous.segment.Negated
	}
	return true
}

// isUsualStatement reports whether a statement is one with which its intent is asked for.
func (s *Splitter) isUsualStatement(r *Reading) bool {
	return s.Usage.Of(r.Placed).Statements && (r.Account.LeftOver == 0 || r.Account.Features.Harmless())
}

// requestCost is what speaks against taking a segment as one request.
func (s *Splitter) requestCost(g segment) float64 {
	in, confidence := g.Top()
	a := &g.Account
	cost := requestCost - doubtCost*math.Log(confidence)
	if a.Features.Harmless() {
		cost += toleratedCost*a.LeftOver + float64(len(a.Unexplained))
	} else {
		cost += max(a.LeftOver, float64(len(a.Unexplained)))
	}
	for _, span := range g.Spans {
		switch {
		case span.Value != nil && span.Value.Strength != extract.Guess:
		case s.Usage.Of(in).Slots[span.Slot.Index].Texts.AreSentences():
			cost += sentenceCost * float64(span.Len())
		default:
			cost += nameCost * float64(span.Len())
		}
	}
	if g.Spans.HasRivals(&g.Sentence.Sentence) || bindsToOneItem(g.Reading) {
		cost += rivalCost
	}
	if m := g.TopMatch(); m != nil && m.Whole && m.Spelt != nil {
		cost += toleratedCost * float64(max(m.Covers.Len()-m.Literals, 0))
	}
	for _, p := range s.pieces[g.from+1 : g.to] {
		if p.before == andThen {
			cost += overrunCost
		}
	}
	if g.borrowed {
		return cost + borrowCost
	}
	if g.to-g.from < len(s.pieces) && !s.isWordedAsRequest(g) {
		cost += formCost
	}
	return cost
}

// bindsToOneItem reports whether a value stands right before one item of a list, as
// "large" does in "a large tea and a scone". It must not count for the others.
func bindsToOneItem(r *Reading) bool {
	for i := 1; i < len(r.Spans); i++ {
		s, before := r.Spans[i], r.Spans[i-1]
		isItem := slices.ContainsFunc(r.Spans, func(o slots.Span) bool { return o.Slot == s.Slot && o.Range != s.Range })
		if isItem && before.To == s.From && before.Slot != s.Slot {
			return true
		}
	}
	return false
}

// isWordedAsRequest reports whether a segment asks for its intent, and doesn't only
// resemble it. Beside another request, "I'm cold" gives a reason.
func (s *Splitter) isWordedAsRequest(g segment) bool {
	in, _ := g.Top()
	a, opens := &g.Account, s.Usage.Of(in).Verbs[g.Lexicon.Stem(g.Words[g.Start])] && !g.Info[g.Start].Common
	switch g.form {
	case order, wish, question:
		return true
	case statement:
		joined := s.pieces[g.from].joined || g.to < len(s.pieces) && s.pieces[g.to].joined
		return a.LeftOver == 0 && (len(g.Spans) > 0 || joined && in.IsCommand() && !s.tolerant())
	}
	return opens || a.LeftOver+a.Missing == 0 && a.Explained > 0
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
	if !s.isSimple(g) || follows && previous.kind == asRequest && s.mayGoOn(previous.segment.Reading) {
		return false
	}
	in, _ := g.Top()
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
		return !p.joined && !s.understood(g.Reading) && !(follows && s.refersBack(words))
	case question:
		if givesReason && !follows && s.base.PhraseBefore(words.To, lang.FinalAboutQuestion) > 0 {
			return true // a past tense, in Japanese: "間違えたので"
		}
		return !follows && (!s.understood(g.Reading) || g.Account.LeftOver > 0 && g.Account.Missing > 0) && !s.hasValue(words) && s.pieces[g.to-1].To < len(s.base.Words) && s.pieces[min(g.to, len(s.pieces)-1)].marked
	case fragment:
		next := g.to < len(s.pieces) && s.pieces[g.to].marked && !s.pieces[g.to].joined
		idle := g.Lexicon.Consists(g.Words, lang.Social|lang.Closing|lang.Afterthought, 0)
		return idle || givesReason || !follows && next && !s.hasValue(words)
	case order:
		return p.before == reason && follows && previous.kind == asRequest && !s.understood(g.Reading)
	}
	return false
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
		if s.base.Phrase(i, lang.Pronoun) > 0 || s.base.ListAt("plural-pronoun", i) > 0 {
			return true
		}
	}
	return false
}

// mayBeUnknown reports whether a segment asks for something of its own that the
// packs don't have. "…and make it vegan" doesn't: it changes the request before it.
func (s *Splitter) mayBeUnknown(g segment, previous *path) bool {
	words, f := s.words(g.from, g.to), g.form
	asks := f == order || f == question || f == wish && s.pieces[g.from].joined
	changesLast := previous.requests > 0 && (s.refersBack(words) || previous.kind == asRequest && s.mayGoOn(previous.segment.Reading))
	if s.base.ListBefore("connective", words.To) > 0 && g.to < len(s.pieces) && !s.pieces[g.to].marked {
		return false // it may say when: "집에 가고 나서 불 켜 줘"
	}
	// In "the hall light, did I leave it on?" the first words only name what is asked about.
	if last := previous.segment; previous.requests > 0 && previous.kind == asRequest && last.form == fragment && last.Account.Missing > 0 && f == question {
		return false
	}
	return asks && s.isSimple(g) && words.Len() > 1 && !s.understood(g.Reading) && !s.negates(words) && !changesLast && s.Schema.HasCommands && !s.tolerant()
}
