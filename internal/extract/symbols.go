package extract

import (
	"slices"
	"strings"
	"unicode"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rewrite/spell"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

const longestSymbol = 8 // in names, when spoken

func (f *Finder) findSymbols(dst []Value, s *syntax.Sentence) []Value {
	for _, symbol := range f.Symbols[len(f.symbols):] {
		f.symbols = append(f.symbols, squash(symbol))
	}
	for first, name := range f.names {
		v, known := f.recentSymbol(s, first)
		if !known {
			v, known = f.misheardSymbol(s, first)
		}
		if known {
			dst = append(dst, v)
		}
		if known && v.To == name.To || isPlainWord(s, name) {
			continue
		}
		if v = symbolAsSaid(s, name.From, name.To); !looksLikeCode(s, v) {
			continue
		}
		v.Confidence = 0.92
		if extension := v.Said[strings.LastIndexByte(v.Said, '.')+1:]; extension != v.Said && paths().extensions[strings.ToLower(extension)] != "" {
			continue
		}
		dst = append(dst, v)
	}
	return dst
}

// isPlainWord reports whether a name is one word, in lower case and between spaces.
func isPlainWord(s *syntax.Sentence, name syntax.Range) bool {
	t := s.Token(name.From)
	return name.Len() == 1 && s.Said(name.From) == t.Text && (t.Start == 0 || s.Raw[t.Start-1] == ' ') && (t.End == len(s.Raw) || s.Raw[t.End] == ' ')
}

// recentSymbol returns the longest run of names from first on that spells a
// recent symbol.
func (f *Finder) recentSymbol(s *syntax.Sentence, first int) (v Value, ok bool) {
	from := f.names[first].From
	f.key = f.key[:0]
	for at := first; at < min(len(f.names), first+longestSymbol) && len(f.symbols) > 0; at++ {
		name := f.names[at]
		if _, n := SpokenSymbol(s, name.From); n > 0 && at > first {
			continue
		}
		for _, word := range s.Words[name.From:name.To] {
			f.key = append(f.key, word...)
		}
		longer, found := false, -1
		for i, symbol := range f.symbols {
			if len(symbol) < len(f.key) || symbol[:len(f.key)] != string(f.key) {
				continue
			}
			longer = longer || len(symbol) > len(f.key)
			// Of userID and UserID, the one that was typed.
			if len(symbol) == len(f.key) && (found < 0 || f.Symbols[i] == s.Raw[s.Token(from).Start:s.Token(name.To-1).End]) {
				found = i
			}
		}
		if found >= 0 {
			v, ok = symbolAsSaid(s, from, name.To), true
			v.Normalized, v.Confidence, v.Resolved = f.Symbols[found], 0.97, true
			// A function called "save" doesn't make every "save" a symbol.
			if name.To == from+1 && !looksLikeCode(s, v) {
				v.Strength, v.Confidence = Weak, 0.9
			}
		}
		if !longer {
			break
		}
	}
	return v, ok
}

// misheardSymbol returns the recent symbol that several plain words sound like: "load cash" for loadCache.
func (f *Finder) misheardSymbol(s *syntax.Sentence, first int) (Value, bool) {
	const mostWords = 4
	from := f.names[first].From
	opens := func(symbol string) bool { return strings.HasPrefix(symbol, s.Words[from]) }
	if s.Info[from].Common || !slices.ContainsFunc(f.symbols, opens) {
		return Value{}, false
	}
	for to := from + 2; to <= min(len(s.Words), from+mostWords) && !s.BreakBefore(to-1) && !s.Joined(to-1) && !s.Joined(to); to++ {
		said := strings.Join(s.Words[from:to], "")
		i := slices.IndexFunc(f.symbols, func(symbol string) bool {
			return opens(symbol) && (spell.SoundAlike(said, symbol) || spell.CompareLoosely(said, symbol) != spell.Unrelated)
		})
		if i >= 0 && !s.Info[to-1].Common {
			v := symbolAsSaid(s, from, to)
			v.Normalized, v.Confidence, v.Resolved, v.NearMiss = f.Symbols[i], 0.85, true, true
			return v, true
		}
	}
	return Value{}, false
}

// NearSymbol snaps a name that was spoken in several words to the recent symbol
// that it sounds like.
func (f *Finder) NearSymbol(v *Value) {
	if v.Resolved || !strings.Contains(v.Said, " ") {
		return
	}
	for i, symbol := range f.symbols {
		if spell.Compare(squash(v.Said), symbol) != spell.Unrelated {
			v.Normalized, v.Resolved, v.NearMiss = f.Symbols[i], true, true
			return
		}
	}
}

func symbolAsSaid(s *syntax.Sentence, from, to int) Value {
	v := Over(s, Symbol, from, to)
	for v.Start > 0 && (s.Raw[v.Start-1] == '_' || s.Raw[v.Start-1] == '$') {
		v.Start--
	}
	for v.End < len(s.Raw) && s.Raw[v.End] == '_' {
		v.End++
	}
	v.Said = s.Raw[v.Start:v.End]
	for i := from + 1; i < to-1; i++ {
		if _, n := SpokenSymbol(s, i); n > 0 {
			v.Said, v.Spoken = pathAsSaid(s, from, to).Said, true
			break
		}
	}
	// The "'s" of "loadAll's callers".
	if i := strings.IndexAny(v.Said, "'’"); i > 0 && !v.Spoken {
		v.Said, v.End = v.Said[:i], v.Start+i
	}
	v.Normalized = v.Said
	return v
}

// looksLikeCode reports whether a name is written as no ordinary word is.
func looksLikeCode(s *syntax.Sentence, v Value) bool {
	if s.Token(v.From).Kind != text.Letters || strings.ContainsAny(v.Said, `/\@-`) {
		return false
	}
	if strings.HasPrefix(s.Raw[v.End:], "(") || strings.HasPrefix(s.Raw[v.End:], "`") && strings.HasSuffix(s.Raw[:v.Start], "`") {
		return true
	}
	lower, innerUpper := false, false
	for i, r := range v.Said {
		lower = lower || unicode.IsLower(r)
		innerUpper = innerUpper || i > 0 && unicode.IsUpper(r)
	}
	const shortestDotted = 5 // longer than "e.g." and "a.m."
	return lower && innerUpper || strings.ContainsAny(v.Said, "_$:") || len(v.Said) >= shortestDotted && strings.Contains(v.Said, ".")
}

// guessSymbol takes plain words as a name, unless they are a part of the
// sentence around one.
func guessSymbol(s *syntax.Sentence, from, to int) (Value, bool) {
	const mostWords = 5
	v := symbolAsSaid(s, from, to)
	v.Strength, v.Confidence = Guess, 0.6
	if to-from > mostWords || s.Joined(from) || s.Joined(to) || s.Token(from).Kind == text.Digits ||
		s.Info[to-1].Common && (to-from > 1 || len(s.Words[from]) > 1) || s.Info[from].Common && to-from > 1 && s.Phrase(from, lang.Question) == 0 {
		return v, false
	}
	// A variable may be called a, but not in "go to a definition".
	if s.Info[to-1].Common && to < s.End && !s.Info[to].Common && !s.BreakBefore(to) {
		return v, false
	}
	for i := from + 1; i < to; i++ {
		if s.BreakBefore(i) || s.Info[i].Common && s.Info[i-1].Common || s.Joined(i) && !looksLikeCode(s, v) && s.Token(i).Kind != text.Digits {
			return v, false
		}
	}
	return v, true
}
