package review

import (
	"cmp"
	"context"
	"hash/crc32"
	"maps"
	"math"
	"slices"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/text"
)

const (
	// The cosines from which a sentence joins a group: by their words, two of
	// three words with one shared do not; by a sentence model, "roughly the same topic" does.
	alikeByWords, alikeByModel = 0.4, 0.55
	// wordDimensions is how many places the stems of words are hashed into.
	wordDimensions = 2048
)

// A Group is sentences that seem to mean the same, the most frequent first.
type Group struct {
	// Intent is the suggested one, and "" if none fits.
	Intent string `json:"intent"`
	// Settled is true if the LLM or the users' own choice gave each sentence that
	// intent, and nobody objected.
	Settled   bool        `json:"settled"`
	Count     int         `json:"count"`
	Sentences []*Sentence `json:"sentences"`
}

// Groups ends the reading of logs, and returns what deserves a look, the most frequent first.
func (r *Review) Groups(ctx context.Context) ([]*Group, error) {
	for _, session := range slices.Sorted(maps.Keys(r.open)) {
		r.add(r.open[session], 1)
	}
	clear(r.open)
	keys := slices.SortedFunc(maps.Keys(r.sentences), func(a, b string) int {
		return cmp.Or(cmp.Compare(r.sentences[b].Count, r.sentences[a].Count), cmp.Compare(a, b))
	})
	var suggested []*Group
	bySuggestion := map[suggestion]*Group{}
	for _, key := range keys {
		if r.known[key] {
			continue
		}
		suggestion, needed, err := r.suggest(ctx, r.sentences[key])
		if err != nil {
			return nil, err
		}
		if !needed {
			continue
		}
		if bySuggestion[suggestion] == nil {
			bySuggestion[suggestion] = &Group{Intent: suggestion.intent, Settled: suggestion.settled}
			suggested = append(suggested, bySuggestion[suggestion])
		}
		bySuggestion[suggestion].add(r.sentences[key])
	}
	groups := []*Group{}
	for _, g := range suggested {
		if err := r.Label(ctx, g, g.Intent); err != nil {
			return nil, err
		}
		parts, err := r.divide(ctx, g)
		if err != nil {
			return nil, err
		}
		groups = append(groups, parts...)
	}
	slices.SortStableFunc(groups, func(a, b *Group) int { return cmp.Compare(b.Count, a.Count) })
	return groups, nil
}

func (g *Group) add(s *Sentence) { g.Sentences, g.Count = append(g.Sentences, s), g.Count+s.Count }

// Split returns a group for each sentence.
func (g *Group) Split() (groups []*Group) {
	for _, s := range g.Sentences {
		groups = append(groups, &Group{Intent: g.Intent, Settled: g.Settled, Count: s.Count, Sentences: []*Sentence{s}})
	}
	return groups
}

// divide parts sentences that only share a guess. Each joins the group whose
// mean is nearest, if that is near enough.
func (r *Review) divide(ctx context.Context, g *Group) ([]*Group, error) {
	if g.Settled || len(g.Sentences) == 1 {
		return []*Group{g}, nil
	}
	vectors, alike, err := r.vectors(ctx, g.Sentences)
	if err != nil {
		return nil, err
	}
	var groups []*Group
	var centres []centre
	for i, s := range g.Sentences {
		nearest, most := len(groups), alike
		for k := range centres {
			if cosine := centres[k].cosine(vectors[i]); cosine >= most {
				nearest, most = k, cosine
			}
		}
		if nearest == len(groups) {
			groups, centres = append(groups, &Group{Intent: g.Intent}), append(centres, centre{})
		}
		groups[nearest].add(s)
		centres[nearest].add(vectors[i])
	}
	return groups, nil
}

// A vector has length 1, and lists only the places that aren't 0.
type vector []component

type component struct {
	at    int
	value float64
}

func (r *Review) vectors(ctx context.Context, sentences []*Sentence) (vectors []vector, alike float64, err error) {
	if r.Embedder == nil {
		for _, s := range sentences {
			vectors = append(vectors, wordVector(s))
		}
		return vectors, alikeByWords, nil
	}
	texts := make([]string, len(sentences))
	for i, s := range sentences {
		texts[i] = clean(s.Text)
	}
	embeddings, err := r.Embedder.Embed(ctx, texts)
	for _, embedding := range embeddings {
		v := make(vector, len(embedding))
		for at, value := range embedding {
			v[at] = component{at, float64(value)}
		}
		vectors = append(vectors, v.unit())
	}
	return vectors, alikeByModel, err
}

// wordVector has the stems of a sentence's own words: not its values, nor "the" or "please".
func wordVector(s *Sentence) (v vector) {
	plain, marks := template.ParseExample(s.Example)
	for _, m := range slices.Backward(marks) {
		plain = plain[:m.Start] + " " + plain[m.End:]
	}
	language, words := lang.Choose(s.Locale, plain), text.Words(plain)
	for len(words) > 0 {
		n := language.Match(words, lang.Common|lang.Opener|lang.Social|lang.Filler|lang.Closing|lang.Hesitation)
		at := int(crc32.ChecksumIEEE([]byte(language.Stem(words[0]))) % wordDimensions)
		if c := (component{at, 1}); n == 0 && !slices.Contains(v, c) {
			v = append(v, c)
		}
		words = words[max(n, 1):]
	}
	return v.unit()
}

func (v vector) unit() vector {
	var square float64
	for _, c := range v {
		square += c.value * c.value
	}
	for i := range v {
		v[i].value /= cmp.Or(math.Sqrt(square), 1)
	}
	return v
}

// A centre is the sum of a group's vectors.
type centre struct {
	sum    []float32
	square float64 // of its length
}

func (c *centre) dot(v vector) (dot float64) {
	for _, part := range v {
		if part.at < len(c.sum) {
			dot += part.value * float64(c.sum[part.at])
		}
	}
	return dot
}

func (c *centre) cosine(v vector) float64 { return c.dot(v) / math.Sqrt(c.square) }

func (c *centre) add(v vector) {
	c.square += 2*c.dot(v) + 1
	for _, part := range v {
		c.sum = append(c.sum, make([]float32, max(part.at+1-len(c.sum), 0))...)
		c.sum[part.at] += float32(part.value)
	}
}
