package redact

import (
	"slices"
	"strings"
	"sync"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/text"
)

// A class is a set of the sections of English's secrets.table, which explains each.
type class uint64

const (
	passwordLabel class = 1 << iota
	codeLabel
	keyLabel
	firmKey
	idLabel
	cardLabel
	copula
	target
	setter
	instrument
	userFlag
	sqlClient
	topic
	closer
	qualifier
	former
	filler
	harmless
	stop
	backward
	phoneCue
	mailCue
	hashCue
	spokenAt
	spokenDot
	spokenSign
	domainEnd
	mailHost
	leadIn
	located
	folder
	fileEnd
	digitWord
	tensWord
	repeater
	bigNumber
	plusWord

	label = passwordLabel | codeLabel | keyLabel | idLabel | cardLabel
)

var sections = map[string]class{
	"password": passwordLabel, "code": codeLabel, "key": keyLabel, "id": idLabel, "card": cardLabel,
	"copula": copula, "target": target, "setter": setter, "topic": topic, "closer": closer,
	"firm-key": firmKey, "instrument": instrument, "user-flag": userFlag, "sql-client": sqlClient,
	"qualifier": qualifier, "former": former, "filler": filler, "harmless": harmless, "stop": stop, "backward": backward,
	"phone-cue": phoneCue, "mail-cue": mailCue, "hash-cue": hashCue,
	"at": spokenAt, "dot": spokenDot, "sign": spokenSign, "domain-end": domainEnd, "mail-host": mailHost,
	"lead-in": leadIn, "located": located, "folder": folder, "file-end": fileEnd,
	"digit": digitWord, "tens": tensWord, "repeater": repeater, "big-number": bigNumber, "plus": plusWord,
}

type phrase struct {
	tokens []string
	class  class
	value  string
}

// A word holds the phrases that start with it, longest first.
type word struct {
	classes class
	phrases []phrase
}

var vocabulary = sync.OnceValue(func() map[string]*word {
	table := map[string]*word{}
	var current class
	for line := range dataLines(lang.Tables("secrets")) {
		if name, ok := strings.CutPrefix(line, "["); ok {
			current = sections[strings.TrimSuffix(name, "]")]
			continue
		}
		for item := range strings.SplitSeq(line, ",") {
			item, value, _ := strings.Cut(item, "=")
			p := phrase{class: current, value: value}
			for _, t := range text.Tokenize(nil, item) {
				p.tokens = append(p.tokens, t.Text)
			}
			w := table[p.tokens[0]]
			if w == nil {
				w = new(word)
				table[p.tokens[0]] = w
			}
			w.classes |= current
			w.phrases = append(w.phrases, p)
		}
	}
	for _, w := range table {
		slices.SortStableFunc(w.phrases, func(a, b phrase) int { return len(b.tokens) - len(a.tokens) })
	}
	return table
})

// dataLines yields the lines of a data file that are neither blank nor comments.
func dataLines(file string) func(func(string) bool) {
	return func(yield func(string) bool) {
		for line := range strings.Lines(file) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' && !yield(line) {
				return
			}
		}
	}
}

// phrase returns the longest phrase of the classes that starts at token i, and
// where it ends, which is at i if there is none.
func (c *scan) phrase(i int, classes class) (phrase, int) {
	if i >= 0 && i < len(c.words) && c.words[i] != nil && c.words[i].classes&classes != 0 {
		for _, p := range c.words[i].phrases {
			if p.class&classes != 0 && c.matches(i, p) {
				return p, i + len(p.tokens)
			}
		}
	}
	return phrase{}, i
}

func (c *scan) matches(i int, p phrase) bool {
	for n, want := range p.tokens[1:] {
		if c.at(i+1+n).Text != want {
			return false
		}
	}
	return true
}

// after returns where the phrase of the classes at token i ends, or i.
func (c *scan) after(i int, classes class) int {
	_, end := c.phrase(i, classes)
	return end
}

func (c *scan) is(i int, classes class) bool { return c.after(i, classes) > i }

// within reports whether a phrase of the classes starts from token i up to j.
func (c *scan) within(i, j int, classes class) bool {
	for ; i < j; i++ {
		if c.is(i, classes) {
			return true
		}
	}
	return false
}
