package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/pack"
)

// A corpus is intents with many examples, and sentences that they don't have.
type corpus struct {
	classes []class // without unknown
	// heldOut has the sentences of each class, and outside those of none.
	heldOut [][]learn.Example
	outside []learn.Example
}

type class struct {
	learn.Class
	prose []string
}

func loadCorpora(dir string) (corpora []*corpus, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	exists := func(path string) bool { _, err := os.Stat(path); return err == nil }
	for _, entry := range entries {
		in := func(name string) string { return filepath.Join(dir, entry.Name(), name) }
		for _, packs := range []string{in("full"), in("packs")} {
			if !exists(packs) || !exists(in("valid.jsonl")) {
				continue
			}
			c, err := loadCorpus(packs, in("valid.jsonl"))
			if err != nil {
				return nil, err
			}
			corpora = append(corpora, c)
		}
	}
	if len(corpora) == 0 {
		return nil, fmt.Errorf("%s has no folder with valid.jsonl, and packs in full/ or packs/", dir)
	}
	return corpora, nil
}

func loadCorpus(packsDir, casesFile string) (*corpus, error) {
	packs, err := pack.Load(packsDir)
	if err != nil {
		return nil, err
	}
	cases, err := pack.LoadCases(casesFile)
	if err != nil {
		return nil, err
	}
	c, index := &corpus{}, map[string]int{}
	language := lang.For(text.BaseLanguage(packs[0].Locale))
	for _, p := range packs {
		for _, in := range p.Intents {
			if in.ID == features.Unknown {
				continue
			}
			class := class{learn.Class{Name: in.ID, Description: example(in.Description, language).Sentence}, features.Prose(in.ID, in.Description)}
			for _, e := range in.Examples {
				plain, _ := template.ParseExample(e.Text)
				class.Examples = append(class.Examples, example(plain, language))
			}
			index[in.ID], c.classes = len(c.classes), append(c.classes, class)
		}
	}
	if len(c.classes) == 0 {
		return nil, fmt.Errorf("%s has no intents", packsDir)
	}
	c.heldOut = make([][]learn.Example, len(c.classes))
	for _, each := range cases {
		if i, ok := index[each.ExpectedIntent]; ok {
			c.heldOut[i] = append(c.heldOut[i], example(each.Transcript, language))
		} else {
			c.outside = append(c.outside, example(each.Transcript, language))
		}
	}
	return c, nil
}

func example(sentence string, language *lang.Language) learn.Example {
	return learn.Example{Text: sentence, Sentence: learn.Sentence{Words: text.Words(sentence), Language: language}}
}

// textsOf returns all that needs a vector.
func textsOf(trials []*trial) []string {
	texts := features.Unrelated()
	for _, t := range trials {
		for _, class := range t.classes {
			texts = append(texts, class.embedded()...)
		}
		for _, q := range t.questions {
			texts = append(texts, q.Text)
		}
	}
	return texts
}

// embedded returns the texts whose vectors a class learns from.
func (c class) embedded() []string {
	texts := slices.Clone(c.prose)
	for _, e := range c.Examples {
		texts = append(texts, e.Text)
	}
	return texts
}
