package classify

import (
	"context"
	"slices"

	"github.com/intently/intently/internal/hashed"
	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/learn/numeric"
)

const (
	// nameCopies is how many examples the name of a class counts as.
	nameCopies = 2
	// With enoughExamples, a description is not learned from. It is not how people
	// ask, and it often names another intent's words: "mute the speaker until it is turned up".
	enoughExamples = 3
)

// A Corpus is the examples as vectors, for training.
//
// It has one class more than it was given: the background, which is never
// predicted. Without it, a small pack takes "the" for a sign of whichever intent
// happens to use it.
type Corpus struct {
	classes      []features.Class
	vocabularies features.Vocabularies
	samples      []sample            // class by class
	ids          hashed.Table[int32] // of features
	features     []corpusFeature
	wordIDs      hashed.Table[int32]
	words        []corpusWord
	unseen       float32 // the importance of a feature that no example has
	stems        float32 // in all samples
}

type corpusFeature struct {
	key        hashed.Key
	block      uint8
	stem       bool
	importance float32

	count     int32   // of samples
	inSlot    int32   // of those, where it is part of a slot's value
	agreeing  float32 // pairs of those that have the same class
	lastSeen  int32   // the sample, counted from 1
	lastClass int32
	run       int32 // samples of lastClass
}

type corpusWord struct {
	key   hashed.Key
	stem  int32
	grams []int32
}

type sample struct {
	class   int32
	example *features.Example // nil for the class's name or description
	terms   []term
}

// A term is one non-zero element of a vector.
type term struct {
	id    int32
	value float32
}

// NewCorpus reads the classes, which must not change afterwards. The only error
// is that of ctx.
func NewCorpus(ctx context.Context, classes []features.Class, vocabularies features.Vocabularies) (*Corpus, error) {
	d := &Corpus{classes: classes, vocabularies: vocabularies}
	var b sampleBuffers
	for c, class := range append(slices.Clip(classes), features.Class{Name: features.Unknown, Examples: vocabularies.Background()}) {
		before := len(d.samples)
		for i := range class.Examples {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			d.addExample(c, &class.Examples[i], &b)
		}
		if class.Name == features.Unknown {
			continue
		}
		b.values.Reset(0)
		vocabulary := vocabularies.For(class.Description.Language)
		if len(class.Examples) < enoughExamples {
			d.add(sample{class: int32(c)}, class.Description.Words, vocabulary, &b)
		}
		if len(d.samples) > before {
			for range nameCopies {
				d.add(sample{class: int32(c)}, features.NameWords(class.Name), vocabulary, &b)
			}
		}
	}
	d.weigh()
	return d, nil
}

func (d *Corpus) columns() int { return len(d.classes) + 1 }

type sampleBuffers struct {
	stems, grams []hashed.Key
	values       hashed.Table[struct{}] // the words in the slots of the example
	links        []features.Link
	terms, arena []term
}

// arenaTerms is how many terms are allocated at once.
const arenaTerms = 4096

func (d *Corpus) addExample(class int, e *features.Example, b *sampleBuffers) {
	b.values.Reset(len(e.Words))
	for _, s := range e.ValidSlots() {
		for _, word := range e.Words[s.Start:s.End] {
			b.values.Put(hashed.Of(word))
		}
	}
	d.add(sample{class: int32(class), example: e}, e.Classified(), d.vocabularies.For(e.Language), b)
}

func (d *Corpus) add(s sample, words []string, vocabulary *features.Vocabulary, b *sampleBuffers) {
	if len(words) == 0 {
		return
	}
	now := int32(len(d.samples) + 1)
	b.stems, b.terms = b.stems[:0], b.terms[:0]
	use := func(id int32, inSlot bool) {
		d.features[id].observe(now, s.class, inSlot)
		b.terms = append(b.terms, term{id: id})
	}
	for _, text := range words {
		w := d.word(text, vocabulary, b)
		b.stems = append(b.stems, d.features[w.stem].key)
		if d.features[w.stem].lastSeen == now {
			continue
		}
		d.stems++
		inSlot := b.values.Find(w.key) != nil
		use(w.stem, inSlot)
		for _, id := range w.grams {
			use(id, inSlot)
		}
	}
	b.links = vocabulary.AppendLinks(b.links[:0], words, b.stems)
	for _, l := range b.links {
		if id := d.feature(l.Key, l.Block); d.features[id].lastSeen != now {
			use(id, false)
		}
	}
	if len(b.terms) > cap(b.arena)-len(b.arena) {
		b.arena = make([]term, 0, max(len(b.terms), arenaTerms))
	}
	b.arena = append(b.arena, b.terms...)
	s.terms = b.arena[len(b.arena)-len(b.terms):]
	d.samples = append(d.samples, s)
}

// word returns the features of a word. One that two languages spell alike keeps
// the stem of the first.
func (d *Corpus) word(text string, vocabulary *features.Vocabulary, b *sampleBuffers) *corpusWord {
	k := hashed.Of(text)
	id, added := hashed.Number(&d.wordIDs, k)
	if added {
		b.grams = features.AppendGrams(b.grams[:0], text)
		w := corpusWord{key: k, stem: d.feature(vocabulary.Stem(text), features.StemBlock), grams: make([]int32, len(b.grams))}
		d.features[w.stem].stem = true
		for i, gram := range b.grams {
			w.grams[i] = d.feature(gram, features.GramBlock)
		}
		d.words = append(d.words, w)
	}
	return &d.words[id]
}

func (d *Corpus) feature(k hashed.Key, block uint8) int32 {
	id, added := hashed.Number(&d.ids, k)
	if added {
		d.features = append(d.features, corpusFeature{key: k, block: block})
	}
	return id
}

// observe counts a sample. Samples come class by class.
func (f *corpusFeature) observe(sample, class int32, inSlot bool) {
	if f.lastSeen == sample {
		return
	}
	if f.lastClass != class {
		f.run = 0
	}
	f.lastSeen, f.lastClass = sample, class
	f.agreeing += float32(f.run)
	f.run++
	f.count++
	if inSlot {
		f.inSlot++
	}
}

// inBackground reports whether the background, the last class, has the feature.
func (d *Corpus) inBackground(f *corpusFeature) bool { return int(f.lastClass) == len(d.classes) }

const (
	// usualAgreement is the share of the pairs of a feature's samples that have
	// one class, as far as is known before priorPairs of them were seen.
	usualAgreement, priorPairs = 0.2, 4
	// agreementPower is how much that share matters, and slotPower how much more within slots.
	agreementPower, slotPower = 0.2, 0.15
	slotDiscount              = 0.25
)

// weigh sets a feature's importance. It is high if the feature is rare and
// keeps to one class. It is lower within slots: "Denver" says little about what
// is wanted, even if the few examples that have it agree.
func (f *corpusFeature) weigh(unseen float32) {
	n := float32(f.count)
	rarity := unseen - numeric.Log(1+n)
	agreement := (f.agreeing + usualAgreement*priorPairs) / (n*(n-1)/2 + priorPairs)
	inSlot := float32(f.inSlot) / (n + 1)
	loyalty := numeric.Exp((agreementPower + slotPower*inSlot) * numeric.Log(agreement/usualAgreement))
	f.importance = numeric.Sqrt(rarity*unseen) * loyalty * (1 - slotDiscount*inSlot)
}

// weigh gives the terms their values, once the features are counted.
func (d *Corpus) weigh() {
	d.unseen = numeric.Log(float32(1+len(d.samples))) + 1
	for i := range d.features {
		d.features[i].weigh(d.unseen)
	}
	for _, s := range d.samples {
		var squares [features.Blocks]float32
		for _, t := range s.terms {
			f := &d.features[t.id]
			squares[f.block] += f.importance * f.importance
		}
		scale := scales(squares, d.unseen)
		for i, t := range s.terms {
			f := &d.features[t.id]
			s.terms[i].value = f.importance * scale[f.block]
		}
	}
}
