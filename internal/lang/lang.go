// Package lang knows the small words of English, Korean and Chinese: fillers,
// negation, corrections, questions, yes and no. They are in the files under
// words, where a heading names a Role and each line is a template.
package lang

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/text"
)

// A Role is a set of things that a phrase can do. words/en.txt explains each.
type Role uint64

// The roles, in the order of roleNames.
const (
	Hesitation Role = 1 << iota
	Opener
	Social
	Interjection
	Filler
	Closing
	Afterthought
	Common
	Negator
	ClauseNegator
	FinalNegator
	NoNegator
	Waivable
	Waiver
	Denial
	FinalDenial
	Subject
	Postponement
	Connector
	Contrast
	Correction
	WeakCorrection
	Question
	AboutQuestion
	FinalQuestion
	FinalAboutQuestion
	NoQuestion
	Reporter
	Inflection
	Past
	Determiner
	Condition
	NoCondition
	Universal
	Exception
	Later
	Sequel
	Urge
	Conjunction
	Through
	Yes
	No
	Cancel
	Again
	SameFor
	FollowUp
	Pronoun
	ActiveFile
	EarlierFile
	AnswerLead
	Last
	LineCue
	NameCue
	FileCue
	LanguageCue
	Correctable
)

var roleNames = strings.Fields(`hesitation opener social interjection filler closing afterthought common
	negator clause-negator final-negator no-negator waivable waiver denial final-denial subject postponement connector contrast
	correction weak-correction question about-question final-question final-about-question no-question
	reporter inflection past determiner condition no-condition universal exception later sequel urge conjunction through
	yes no cancel again same-for follow-up pronoun active-file earlier-file answer-lead last
	line-cue name-cue file-cue language-cue correctable`)

//go:embed words/*.txt
var files embed.FS

// A Lexicon holds the phrases of the languages that a request may be in.
type Lexicon struct {
	text.Phrases[Role]
	correctable, inflections, pasts []string
}

// For returns the lexicon for a base language, which is empty if the language
// isn't built in. The built-in ones share a lexicon: their scripts can't clash,
// and a sentence that mixes them must not lose its "don't".
func For(language string) *Lexicon {
	if b := builtin(); b.languages[language] {
		return b.lexicon
	}
	return &Lexicon{}
}

type lexicons struct {
	lexicon   *Lexicon
	languages map[string]bool
}

var builtin = sync.OnceValue(func() lexicons {
	b := lexicons{&Lexicon{}, map[string]bool{}}
	entries, _ := files.ReadDir("words") // embedded, so it is there
	for _, entry := range entries {
		data, _ := fs.ReadFile(files, "words/"+entry.Name())
		if err := b.lexicon.read(string(data)); err != nil {
			panic(fmt.Sprintf("lang: words/%s: %v", entry.Name(), err)) // our own file: any test finds this
		}
		b.languages[strings.TrimSuffix(entry.Name(), ".txt")] = true
	}
	return b
})

func (l *Lexicon) read(data string) error {
	roles := map[string]Role{}
	for i, name := range roleNames {
		roles[name] = 1 << i
	}
	var role Role
	for line := range strings.Lines(data) {
		line = strings.TrimSpace(line)
		if heading, ok := strings.CutPrefix(line, "= "); ok {
			name, _, _ := strings.Cut(heading, ":")
			if role = roles[name]; role == 0 {
				return fmt.Errorf("there is no role %q", name)
			}
		} else if line != "" && line[0] != '#' {
			graph, err := template.Compile(line)
			if err != nil {
				return fmt.Errorf("%s: %w", line, err)
			}
			l.add(graph, 0, nil, role)
		}
	}
	return nil
}

func (l *Lexicon) add(g template.Graph, at int, words []string, role Role) {
	if g[at].Final && len(words) > 0 {
		l.Update(words, func(old Role) Role { return old | role })
		switch role {
		case Correctable:
			l.correctable = append(l.correctable, words...)
		case Inflection:
			l.inflections = append(l.inflections, words...)
		case Past:
			l.pasts = append(l.pasts, words...)
		}
	}
	for _, e := range g[at].Edges {
		l.add(g, e.To, append(words, e.Word), role)
	}
}

// Correctable returns the words that built-in entities are made of and that a
// near miss may be corrected to.
func (l *Lexicon) Correctable() []string { return l.correctable }

// Inflected reports whether a word ends as a verb does that is no order.
func (l *Lexicon) Inflected(word string) bool { return endsIn(word, l.inflections) }

// Past reports whether a word ends as a verb in the past tense does.
func (l *Lexicon) Past(word string) bool { return endsIn(word, l.pasts) }

func endsIn(word string, endings []string) bool {
	return slices.ContainsFunc(endings, func(end string) bool { return len(word) > len(end)+2 && strings.HasSuffix(word, end) })
}

// Match returns the length of the longest phrase with one of roles that words
// start with, or 0.
func (l *Lexicon) Match(words []string, roles Role) (length int) {
	l.Each(words, func(n int, role Role) {
		if role&roles != 0 {
			length = n
		}
	})
	return length
}

// Consists reports whether words are nothing but phrases of the roles core and
// padding, with at least one of core.
func (l *Lexicon) Consists(words []string, core, padding Role) bool {
	const padded, cored = 1, 2
	reach := make([]uint8, len(words)+1)
	reach[0] = padded
	for i := range words {
		if reach[i] == 0 {
			continue
		}
		l.Each(words[i:], func(n int, role Role) {
			if role&core != 0 {
				reach[i+n] = cored
			} else if role&padding != 0 {
				reach[i+n] = max(reach[i+n], reach[i])
			}
		})
	}
	return reach[len(words)] == cored
}

// IsYes reports whether s is a plain yes: one with no hedge, question or
// further request.
func (l *Lexicon) IsYes(s string) bool {
	return !strings.ContainsAny(s, "?？") && l.Consists(text.Words(s), Yes, Hesitation|Closing)
}
