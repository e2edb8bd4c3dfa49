package lang

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/text"
)

const (
	longestWord = 64 // bytes; a longer one is left as it is
	mostCuts    = 3  // in one word
)

// A speller turns written words into those that a language and its packs know.
type speller struct {
	*Language
	raw        string
	own, packs *vocabulary
}

var noPacks = sync.OnceValue(newVocabulary)

// Words returns the words of s, as the language alone knows them.
func (l *Language) Words(s string) (words []string) {
	for _, t := range l.tokenize(nil, s, noPacks, false) {
		if t.Kind != text.Symbol {
			words = append(words, t.Text)
		}
	}
	return words
}

// cuts reports whether the language writes several words as one.
func (l *Language) cuts() bool {
	affixes := &l.words().folded
	return l.Compounds() || affixes[list.AttachedBefore] != nil || affixes[list.AttachedAfter] != nil
}

func (l *Language) tokenize(dst []text.Token, s string, packs func() *vocabulary, accentedPacks bool) []text.Token {
	first := len(dst)
	dst = text.Tokenize(dst, s)
	if !accentedPacks && !l.words().accented && !l.cuts() && !text.HasAccents(s) {
		return dst
	}
	written := slices.Clone(dst[first:])
	dst = dst[:first]
	sp := speller{l, s, l.vocabulary(), packs()}
	for i, t := range written {
		if t.Kind != text.Letters || len(t.Text) > longestWord || inName(written, i) {
			dst = append(dst, t)
			continue
		}
		// A hyphen ties on a pronoun in "allume-la", and a noun in "Keller-Licht".
		if i >= 2 && t.Glued && written[i-1].Text == "-" && written[i-1].Glued && written[i-2].Kind == text.Letters {
			t.Part = l.List(list.AttachedAfter).Has(t.Text) || l.Compounds() && sp.isContent(t.Text)
		}
		t.Part = t.Part || t.Glued && sp.isEnding(t.Text)
		if parts := sp.cut(t, mostCuts); parts != nil {
			dst = append(dst, parts...)
		} else if parts := sp.beforeEnding(t); parts != nil {
			dst = append(dst, parts...)
		} else {
			dst = append(dst, sp.respelt(t))
		}
	}
	return dst
}

// inName reports whether a token is a part of a path, an address or an identifier.
func inName(tokens []text.Token, i int) bool {
	joins := func(at int) bool {
		return at > 0 && at+1 < len(tokens) && tokens[at].Glued && tokens[at+1].Glued &&
			tokens[at+1].Kind != text.Symbol && strings.ContainsAny(tokens[at].Text, `._/\@`)
	}
	return joins(i-1) || joins(i+1)
}

// known returns the word that is meant by one with other accents, and its origins.
// Where two known words differ only by accents, neither is guessed.
func (sp *speller) known(word string) (string, origin) {
	if from := sp.packs.words[word] | sp.own.words[word]; from != 0 {
		return word, from
	}
	fold := sp.Fold(word)
	meant, inPacks := sp.packs.byFold[fold]
	if !inPacks {
		meant = sp.own.byFold[fold]
	}
	return cmp.Or(meant, word), sp.packs.words[meant] | sp.own.words[meant]
}

func (sp *speller) respelt(t text.Token) text.Token {
	// The accent of "apagué" is its tense, and "apague" is an order.
	if !text.HasAccents(t.Text) || !sp.Tensed(t.Text) && !sp.Inflected(t.Text) {
		t.Text, _ = sp.known(t.Text)
	}
	return t
}

// isContent reports whether a word is a form of one of the packs', or of one
// with paraphrases.
func (sp *speller) isContent(word string) bool {
	if utf8.RuneCountInString(word) < shortestStem {
		return false
	}
	word, from := sp.known(word)
	if from&ofPhrase != 0 && from&(ofTable|ofValue) == 0 && sp.Match([]string{word}, Common) > 0 {
		return false
	}
	stem := sp.Stem(word)
	return sp.packs.stems[stem] || sp.own.stems[stem]
}

// cut returns the words that a token is made of, or nil if it is one word.
func (sp *speller) cut(t text.Token, cuts int) []text.Token {
	if cuts == 0 || !sp.cuts() {
		return nil
	}
	if word, from := sp.known(t.Text); from&asWritten != 0 || sp.own.stems[sp.Stem(word)] {
		return nil
	}
	for _, way := range []func(first, second text.Token, cuts int) []text.Token{sp.asCompound, sp.asAttachedBefore, sp.asAttachedAfter} {
		for n := len(t.Text) - 1; n > 0; n-- {
			if !utf8.RuneStart(t.Text[n]) {
				continue
			}
			if first, second, ok := text.Cut(sp.raw, t, n); ok {
				if parts := way(first, second, cuts-1); parts != nil {
					return parts
				}
			}
		}
	}
	return nil
}

// shortestEnding, in bytes, keeps the "s" of "{name}[s]" from being cut off every word.
const shortestEnding = 4

func (sp *speller) isEnding(word string) bool {
	return len(word) >= shortestEnding && sp.packs.endings[word]
}

// beforeEnding reads "Pizzatimer" as "pizza timer", if a template has "{name}[ ]timer".
func (sp *speller) beforeEnding(t text.Token) []text.Token {
	if len(sp.packs.endings) == 0 {
		return nil
	}
	if _, from := sp.known(t.Text); from&asWritten != 0 {
		return nil
	}
	for n := shortestStem; n < len(t.Text); n++ {
		if sp.isEnding(t.Text[n:]) {
			if first, second, ok := text.Cut(sp.raw, t, n); ok {
				return []text.Token{sp.respelt(first), second}
			}
		}
	}
	return nil
}

// content returns a token as one word with a meaning or as several, or nil.
func (sp *speller) content(t text.Token, cuts int) []text.Token {
	if parts := sp.cut(t, cuts); parts != nil {
		return parts
	}
	if sp.isContent(t.Text) {
		return []text.Token{sp.respelt(t)}
	}
	return nil
}

func (sp *speller) isAffix(name list.Name, word string) bool {
	return slices.Contains(sp.words().folded[name], sp.Fold(word))
}

// asAttachedBefore reads "ausschalten" as "aus schalten", and "ولا" as "و لا".
func (sp *speller) asAttachedBefore(first, second text.Token, cuts int) []text.Token {
	if !sp.isAffix(list.AttachedBefore, first.Text) {
		return nil
	}
	rest := sp.content(second, cuts)
	// Only a single letter is tied to small words too: "ander" is not "an der".
	if _, from := sp.known(second.Text); rest == nil && from&ofPhrase != 0 && utf8.RuneCountInString(first.Text) == 1 && utf8.RuneCountInString(second.Text) > 1 {
		rest = []text.Token{sp.respelt(second)}
	}
	if rest == nil {
		return nil
	}
	return append([]text.Token{sp.respelt(first)}, rest...)
}

// asAttachedAfter reads "apágala" as "apaga la".
func (sp *speller) asAttachedAfter(first, second text.Token, _ int) []text.Token {
	if !sp.isAffix(list.AttachedAfter, second.Text) || sp.about().hyphenates {
		return nil
	}
	first.Text = text.Unaccent(first.Text) // the accent is there only for the longer word's stress
	if rest := sp.content(first, 0); rest != nil {
		return append(rest, second)
	}
	return nil
}

// asCompound reads "Küchenlicht" as "küche licht". The first part is a value of a
// list, and the second has to be known only after a short one: "Badminton".
func (sp *speller) asCompound(first, second text.Token, cuts int) []text.Token {
	const distinctive = 5
	if !sp.Compounds() {
		return nil
	}
	for _, link := range append([]string{""}, sp.words().folded[list.CompoundLink]...) {
		head, linked := strings.CutSuffix(first.Text, link)
		value, from := sp.known(head)
		letters := utf8.RuneCountInString(head)
		if !linked || from&ofValue == 0 || letters < shortestStem {
			continue
		}
		rest := sp.content(second, cuts)
		if rest == nil && letters >= distinctive && utf8.RuneCountInString(second.Text) >= distinctive {
			rest = []text.Token{second}
		}
		if rest != nil {
			first.Text = value
			return append([]text.Token{first}, rest...)
		}
	}
	return nil
}
