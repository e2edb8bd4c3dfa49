package classify

import (
	"github.com/intently/intently/internal/hashed"
	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/learn/numeric"
)

// A profile is what a class's examples look like, whatever the other classes
// are. The weights say which class fits best, and this says whether it fits.
type profile struct {
	size     int                 // samples: the examples, the description and the name
	usage    hashed.Table[usage] // of stems and families
	novelty  float32             // the log of the chance that a stem is new to the class
	logSize  float32
	habits   float32 // the sum of all usage.habit
	postings []int32
	texts    []string
	inverse  []float32 // for each text, 1 / the length of its vector of stems
}

type usage struct {
	habit      float32 // the share of samples with this stem or family, cubed
	lift       float32 // the log of how much likelier the stem is for being in the examples
	start, end int32   // in postings: the texts with this stem
}

const (
	// smoothing is how many uses of new stems each kind of stem that was seen stands for.
	smoothing = 2
	// syntheticPenalty lengthens a template's sentence: of two that are as near,
	// the one that somebody wrote is shown.
	syntheticPenalty = 1.1
)

func newProfiles(d *Corpus) []profile {
	profiles := make([]profile, len(d.classes))
	for rest := d.samples; int(rest[0].class) < len(profiles); { // the background ends the samples
		c, n := rest[0].class, 1
		for rest[n].class == c {
			n++
		}
		profiles[c] = newProfile(d, rest[:n])
		rest = rest[n:]
	}
	return profiles
}

func newProfile(d *Corpus, samples []sample) profile {
	p := profile{size: len(samples), logSize: numeric.Log(float32(len(samples)))}
	var kinds, stems float32
	for _, s := range samples {
		for _, t := range s.terms {
			f := &d.features[t.id]
			if f.block != features.StemBlock {
				continue
			}
			u, added := p.usage.Put(f.key)
			u.habit++
			if f.stem {
				if added {
					kinds++
				}
				stems++
				u.lift += d.stems / float32(f.count)
				u.end++
			}
		}
	}
	p.novelty = numeric.Log(smoothing * kinds / (stems + smoothing*kinds))
	var total int32
	for _, u := range p.usage.All() {
		u.lift = numeric.Log(1 + u.lift/(smoothing*kinds))
		u.start, u.end, total = total, total, total+u.end
		share := u.habit / float32(p.size+1)
		u.habit = share * share * share
		p.habits += u.habit
	}
	p.postings = make([]int32, total)
	for _, s := range samples {
		if s.example != nil {
			p.index(d, s)
		}
	}
	return p
}

func (p *profile) index(d *Corpus, s sample) {
	var squares float32
	for _, t := range s.terms {
		if f := &d.features[t.id]; f.stem {
			u := p.usage.Find(f.key)
			p.postings[u.end] = int32(len(p.texts))
			u.end++
			squares += f.importance * f.importance
		}
	}
	if s.example.Synthetic {
		squares *= syntheticPenalty
	}
	p.texts = append(p.texts, s.example.Text)
	p.inverse = append(p.inverse, 1/numeric.Sqrt(squares))
}

// Likelihood returns the log probability that a class uses the sentence's stems,
// plus a term that is the same for all classes.
func (m *Model) Likelihood(class int, r *Input) float32 {
	p := &m.profiles[class]
	sum := p.novelty * float32(r.distinct)
	for _, f := range r.found[:r.distinct] {
		if u := p.usage.Find(f.key); u != nil {
			sum += u.lift
		}
	}
	return sum
}
