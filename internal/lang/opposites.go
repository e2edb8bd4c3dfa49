package lang

import "strings"

// opposites is a folder's opposites.table.
type opposites struct {
	of        map[string][]string
	particles map[string]bool
	prefixes  []string
}

func (l *Language) readOpposites() *opposites {
	o := &opposites{of: map[string][]string{}, particles: map[string]bool{}}
	for line := range strings.Lines(l.Table("opposites")) {
		if rest, ok := strings.CutPrefix(line, "prefixes:"); ok {
			o.prefixes = strings.Fields(rest)
		}
		line, particles := strings.CutPrefix(line, "particles:")
		left, right, ok := strings.Cut(line, "|")
		if !ok || line[0] == '#' {
			continue
		}
		for _, sides := range [][2]string{{left, right}, {right, left}} {
			for word := range strings.FieldsSeq(sides[0]) {
				stem := l.Stem(word)
				o.of[stem] = append(o.of[stem], strings.Fields(sides[1])...)
				o.particles[word] = particles
			}
		}
	}
	return o
}

// Opposites returns the words that ask for the reverse of a word, which may be
// inflected. Don't change them.
func (l *Language) Opposites(word string) []string { return l.OppositesOfStem(l.Stem(word)) }

// OppositesOfStem is Opposites for a word that is a stem already.
func (l *Language) OppositesOfStem(stem string) []string { return l.of(stem).opposites().of[stem] }

// Particle reports whether a word with an opposite is also a preposition, as
// "on" is, and so counts only beside the verb or at the end.
func (l *Language) Particle(word string) bool { return l.of(word).opposites().particles[word] }

// ReversingPrefixes returns what turns a verb into its opposite, as "un" does.
func (l *Language) ReversingPrefixes(verb string) []string { return l.of(verb).opposites().prefixes }
