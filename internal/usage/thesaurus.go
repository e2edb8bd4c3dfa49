package usage

import (
	"slices"
	"strconv"
	"strings"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// A Thesaurus has a language's families of words that ask for the same deed. A nil one is empty.
type Thesaurus struct {
	// families has the names of the families of each phrase of stems.
	families text.Phrases[[]string]
	// particles has the second words of each stem's phrases of two.
	particles map[string][]string
}

func newThesaurus(l *lang.Language) *Thesaurus {
	t := &Thesaurus{particles: map[string][]string{}}
	for n, line := range strings.Split(l.Table("paraphrases"), "\n") {
		if strings.HasPrefix(line, "#") {
			continue
		}
		family := "#" + strconv.Itoa(n) // no stem has such a sign
		for phrase := range strings.SplitSeq(line, "|") {
			stems := text.Words(phrase)
			if len(stems) == 0 {
				stems = strings.Fields(phrase) // a sign
			}
			for i, word := range stems {
				stems[i] = l.Stem(word)
			}
			t.families.Update(stems, func(old []string) []string { return append(old, family) })
			if len(stems) == 2 {
				t.particles[stems[0]] = append(t.particles[stems[0]], stems[1])
			}
		}
	}
	return t
}

// Families returns the names of the families of a stem or a sign.
func (t *Thesaurus) Families(stem string) []string {
	if t == nil {
		return nil
	}
	_, families := t.families.Longest([]string{stem})
	return families
}

// A Term is a word or a phrase of a sentence, with the names that it shares with
// whatever means the same: its stem, and its families.
type Term struct {
	syntax.Range
	// Particle is the word further on that belongs to it, as "off" does in "shut that off", or 0.
	Particle int
	Names    []string
}

// Names returns the names of each of some stems: itself, and the families of the terms that it is in.
func (t *Thesaurus) Names(stems []string) [][]string {
	names := make([][]string, len(stems))
	for i := range stems {
		if stems[i] != "" {
			names[i] = stems[i : i+1 : i+1]
		}
	}
	for _, term := range t.Terms(nil, stems) {
		for i := term.From; i < term.To; i++ {
			names[i] = append(names[i], term.Names...)
		}
		if term.Particle > 0 {
			names[term.Particle] = append(names[term.Particle], term.Names...)
		}
	}
	return names
}

// Terms appends the terms that a thesaurus knows among stems. An empty stem is in none.
func (t *Thesaurus) Terms(dst []Term, stems []string) []Term {
	const farthestParticle = 8
	for i := 0; t != nil && i < len(stems); i++ {
		if stems[i] == "" {
			continue
		}
		first := len(dst)
		t.families.Each(stems[i:], func(n int, families []string) {
			dst = append(dst[:first], Term{Range: syntax.Range{From: i, To: i + n}, Names: families}) // the longest stays
		})
		if len(dst) > first && dst[first].Len() > 1 {
			i = dst[first].To - 1
			continue
		}
		particles := t.particles[stems[i]]
		for k := i + 2; len(particles) > 0 && k < min(len(stems), i+farthestParticle); k++ {
			if slices.Contains(particles, stems[k]) {
				_, families := t.families.Longest([]string{stems[i], stems[k]})
				dst = append(dst, Term{Range: syntax.Range{From: i, To: i + 1}, Particle: k, Names: families})
			}
		}
	}
	return dst
}
