package engine

import (
	"slices"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/syntax"
)

// padding is what may stand around a value that is said by itself.
const padding = lang.AnswerLead | lang.LineCue | lang.FileCue | lang.NameCue | lang.Opener | lang.Social | lang.Filler |
	lang.Closing | lang.Afterthought | lang.Correction | lang.WeakCorrection | lang.Interjection | lang.SameFor | lang.Connector

// padded reports whether the words outside a range say nothing of their own.
func (r *reading) padded(value syntax.Range, echoes []string) bool {
	for _, side := range []syntax.Range{{To: value.From}, {From: value.To, To: len(r.Words)}} {
		for i := side.From; i < side.To; {
			n := r.Lexicon.Match(r.Words[i:side.To], padding)
			if n == 0 && (r.Info[i].Roles&lang.ClauseNegator != 0 || !slices.Contains(echoes, r.Words[i])) {
				return false
			}
			i += max(n, 1)
		}
	}
	return true
}

// soleValue returns the value of a kind that is all that the reading says, apart
// from padding and from words that echo an earlier sentence.
func (a *Analysis) soleValue(r *reading, kind string, echoes []string) *extract.Value {
	if len(r.Words) > longestCorrected {
		return nil
	}
	for i := range r.values {
		if v := &r.values[i]; v.Kind == kind && r.padded(syntax.Range{From: v.From, To: v.To}, echoes) {
			return v
		}
	}
	return nil
}

// replacement returns the value with which a correction replaces one of a
// request's, if that is all that it does.
func (a *Analysis) replacement(before *reading, in *Intent, fix *reading) (entity.Entity, bool) {
	var best span
	var value *extract.Value
	anchored := 0
	for _, s := range a.spans(before, in) {
		v := a.soleValue(fix, s.slot.Kind, before.Words)
		if v == nil && s.slot.Kind == extract.Date {
			v = a.leniently(fix, s.slot)
		}
		if v == nil {
			continue
		}
		// Of two slots of one type, the one after the same words; else the later.
		same := 0
		for same < min(v.From, s.From) && fix.Words[v.From-1-same] == before.Words[s.From-1-same] {
			same++
		}
		if same >= anchored {
			best, value, anchored = s, v, same
		}
	}
	if value == nil {
		return entity.Entity{}, false
	}
	return a.replace(fix, in, best.slot, *value, a.entity(before, in, best)), true
}

// replace returns v as the new value of a slot. A time keeps the old one's day,
// and a day its time: "Monday at 3, no, at 4".
func (a *Analysis) replace(r *reading, in *Intent, slot *Slot, v extract.Value, old entity.Entity) entity.Entity {
	was, _ := old.Normalized.(entity.Date)
	is, isDate := v.Normalized.(extract.Period)
	timed := func(grain entity.Grain) bool {
		return grain == entity.GrainHour || grain == entity.GrainMinute || grain == entity.GrainSecond
	}
	day := func(t time.Time, hour, minute, second int) time.Time {
		return time.Date(t.Year(), t.Month(), t.Day(), hour, minute, second, 0, is.Start.Location())
	}
	switch {
	case !isDate || was.Start.IsZero():
	case timed(was.Grain) && entity.Grain(is.Grain) == entity.GrainDay && is.End.Sub(is.Start) < 26*time.Hour:
		start := day(is.Start, was.Start.Hour(), was.Start.Minute(), was.Start.Second())
		v.Normalized = extract.Period{Start: start, End: start.Add(was.End.Sub(was.Start)), Grain: string(was.Grain)}
	case timed(entity.Grain(is.Grain)) && was.Start.YearDay() != a.in.Now.YearDay():
		// A bare time of day is the one that moves to tomorrow late at night.
		early := r.dateAt(&v, day(was.Start, max(was.Start.Hour()-6, 0), 0, 0))
		late := r.dateAt(&v, day(was.Start, 23, 59, 59))
		if early.Start.YearDay() == was.Start.YearDay() && late.Start.YearDay() != was.Start.YearDay() && late.Start.Second() == 0 {
			v.Normalized = early
		}
	}
	return a.entity(r, in, span{slot: slot, Range: syntax.Range{From: v.From, To: v.To}, value: &v})
}

// leniently reads all but the padding as a value of a slot.
func (a *Analysis) leniently(r *reading, slot *Slot) *extract.Value {
	const mostWords = 12
	if len(r.Words) > mostWords {
		return nil
	}
	for from := len(r.Words) - 1; from >= 0; from-- {
		words := syntax.Range{From: from, To: max(r.End, from+1)}
		if !r.padded(words, nil) || r.Joined(from) || r.Lexicon.Match(r.Words[from:words.To], padding) == words.To-from {
			continue
		}
		// A name that can be anything has to be short, and not a sentence.
		name := !slices.ContainsFunc(r.Info[words.From:words.To], func(w syntax.Info) bool { return w.Common })
		if v, ok := a.finder.Read(&r.Sentence, slot.Kind, words.From, words.To); ok && (name || v.Strength != extract.Guess) {
			return &v
		}
		if extract.KindOf(slot.Kind) == 0 && name {
			v := extract.Over(&r.Sentence, slot.Kind, words.From, words.To)
			a.unlisted(&v)
			return &v
		}
	}
	return nil
}
