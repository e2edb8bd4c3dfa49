package tag

import (
	"sort"

	"github.com/intently/intently/internal/hashed"
	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/learn/numeric"
)

// A feature is of one word in one role.
type feature struct {
	key hashed.Key
	at  int32 // word*roles + role
	// lexical is true if it names the word itself, and so is of no use with a new value.
	lexical bool
}

// A template says what a feature looks at. The lexical ones come first.
type template hashed.Key

const (
	wordItself template = iota + 1
	stemItself
	stemAfterLeft
	stemBeforeRight
	prefix
	suffix

	always
	leftStem
	secondLeftStem
	bothLeftStems
	rightStem
	secondRightStem
	bothRightStems
	digits
	ending
	commonness
	family
	familyAfterLeft
	neighbourFamily
	hint
	hintAfterLeft
	knownValue
	knownValueAfterLeft

	lastLexical = suffix
)

// cutsHint is the feature of a span that would start or end within a hint.
const cutsHint hashed.Key = 11

// What hints say about a word.
const (
	hintStart = 1 << iota
	hintBody
	hintEnd
)

const (
	// longestHint keeps the cost linear however hints overlap.
	longestHint = 32
	// window is how many words to either side a feature looks at.
	window = 2
	// affixBytes is the length of a prefix or a suffix, and endingBytes that of an inflection.
	affixBytes, endingBytes = 3, 2
	// longNumber is the number of digits from which all numbers look alike.
	longNumber = 5
)

// An extractor collects the features of a sentence.
type extractor struct {
	list         []feature
	marks        []uint8
	words, stems []hashed.Key // stems has a window of edges at either end
}

func (x *extractor) bareStems() []hashed.Key { return x.stems[window : len(x.stems)-window] }

func (x *extractor) add(word, role int, t template, k hashed.Key) {
	x.list = append(x.list, feature{k.With(hashed.Key(t)<<8 | hashed.Key(role)), int32(word*roles + role), t <= lastLexical})
}

// collect finds the features of s. own has the slots of an example in training,
// and is otherwise nil.
func (x *extractor) collect(s features.Sentence, values *gazetteer, own []features.Span) {
	vocabulary := values.vocabularies.For(s.Language)
	x.list, x.words, x.stems = x.list[:0], x.words[:0], append(x.stems[:0], features.Edge, features.Edge)
	for _, word := range s.Words {
		x.words, x.stems = append(x.words, hashed.Of(word)), append(x.stems, vocabulary.Stem(word))
	}
	x.stems = append(x.stems, features.Edge, features.Edge)
	x.addHints(s)
	for t, word := range s.Words {
		stem := x.stems[t+window]
		x.addContext(t)
		x.addSpelling(t, word)
		x.add(t, inside, commonness, values.commonness(stem, own != nil && !covers(own, t)))
		for _, k := range vocabulary.Families(word, stem) {
			x.addFamily(t, k)
		}
	}
	values.match(x.words, own, func(start, end int, slot hashed.Key) {
		x.addSpan(start, end, knownValue, knownValueAfterLeft, slot.With(hashed.Key(min(end-start, 2)))) // one word or more
	})
}

func (x *extractor) addContext(t int) {
	w := x.stems[t : t+2*window+1]
	left2, left, stem, right, right2 := w[0], w[1], w[2], w[3], w[4]
	x.add(t, opens, always, features.Edge)
	x.add(t, opens, leftStem, left)
	x.add(t, opens, bothLeftStems, left2.With(left))
	x.add(t, opens, secondLeftStem, left2)
	x.add(t, opens, stemItself, stem)
	x.add(t, opens, stemAfterLeft, left.With(stem))

	x.add(t, inside, stemItself, stem)
	x.add(t, inside, leftStem, left)
	x.add(t, inside, rightStem, right)
	x.add(t, inside, stemAfterLeft, left.With(stem))
	x.add(t, inside, stemBeforeRight, stem.With(right))

	x.add(t, closes, rightStem, right)
	x.add(t, closes, bothRightStems, right.With(right2))
	x.add(t, closes, secondRightStem, right2)
	x.add(t, closes, stemItself, stem)
}

func (x *extractor) addSpelling(t int, word string) {
	var length hashed.Key
	if features.IsNumber(word) {
		length = hashed.Key(min(len(word), longNumber))
	}
	x.add(t, inside, digits, length)
	x.add(t, inside, wordItself, x.words[t])
	if len(word) > affixBytes {
		x.add(t, inside, prefix, hashed.Of(word[:affixBytes]))
		x.add(t, inside, suffix, hashed.Of(word[len(word)-affixBytes:]))
		x.add(t, inside, ending, hashed.Of(word[len(word)-endingBytes:]))
	}
	// A known value is as long as it is, whatever the length of those in the examples.
	if x.marks[t]&(hintStart|hintEnd) != hintStart|hintEnd {
		x.add(t, alone, digits, length)
		x.add(t, alone, stemItself, x.stems[t+window])
	}
}

func (x *extractor) addFamily(t int, k hashed.Key) {
	x.add(t, inside, family, k)
	x.add(t, opens, familyAfterLeft, k.With(x.stems[t+window-1]))
	if t > 0 {
		x.add(t-1, closes, neighbourFamily, k)
	}
	if t+1 < len(x.words) {
		x.add(t+1, opens, neighbourFamily, k)
	}
}

func (x *extractor) addHints(s features.Sentence) {
	x.marks = numeric.Zeroed(x.marks, len(s.Words))
	for _, h := range s.Hints {
		if !h.Within(len(s.Words)) || h.End-h.Start > longestHint {
			continue
		}
		x.addSpan(h.Start, h.End, hint, hintAfterLeft, hashed.Of(h.Name))
		x.marks[h.Start] |= hintStart
		x.marks[h.End-1] |= hintEnd
		for t := h.Start; t < h.End; t++ {
			x.marks[t] |= hintBody
		}
	}
	for t, mark := range x.marks {
		if mark&(hintStart|hintBody) == hintBody {
			x.list = append(x.list, feature{key: cutsHint, at: int32(t*roles + opens)})
		}
		if mark&(hintEnd|hintBody) == hintBody {
			x.list = append(x.list, feature{key: cutsHint, at: int32(t*roles + closes)})
		}
	}
}

func (x *extractor) addSpan(start, end int, itself, afterLeft template, name hashed.Key) {
	x.add(start, opens, itself, name)
	x.add(start, opens, afterLeft, name.With(x.stems[start+window-1]))
	x.add(end-1, closes, itself, name)
	for t := start; t < end; t++ {
		x.add(t, inside, itself, name)
	}
}

// covers reports whether one of the spans, which are in order, has the word.
func covers(spans []features.Span, word int) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > word })
	return i < len(spans) && spans[i].Start <= word
}
