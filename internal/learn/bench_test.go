package learn_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/learn/learntest"
)

// invented returns classes of made-up words, and an unseen sentence of each. A
// sentence mixes words of its class with words that all classes share.
func invented(classes, examples int) (list []learn.Class, unseen []learn.Sentence) {
	rng := rand.New(rand.NewPCG(1, 2))
	words := make([]string, 200+8*classes)
	for i := range words {
		for range 2 + rng.IntN(3) {
			words[i] += string([]byte{"bcdfghklmnprstvz"[rng.IntN(16)], "aeiou"[rng.IntN(5)]})
		}
	}
	sentence := func(c int) string {
		var b strings.Builder
		for i := range 9 {
			if i%3 == 0 {
				b.WriteString(words[200+8*c+rng.IntN(8)] + " ")
			} else {
				b.WriteString(words[rng.IntN(1+rng.IntN(200))] + " ")
			}
		}
		return b.String()
	}
	for c := range classes {
		list = append(list, learntest.Class(fmt.Sprint("c", c)))
		for range examples {
			list[c].Examples = append(list[c].Examples, learntest.Example(sentence(c)))
		}
		unseen = append(unseen, learntest.Say(sentence(c)))
	}
	return list, unseen
}

func TestManyClasses(t *testing.T) {
	classes, unseen := invented(40, 16)
	m := train(t, classes...)
	var scratch learn.Scratch
	right := 0
	for c, s := range unseen {
		if m.Predict(s, nil, 1, &scratch)[0].Class == c {
			right++
			words, _ := m.Explain(c, s, &scratch)
			assert.Contains(t, []string{s.Words[0], s.Words[3], s.Words[6]}, words[0])
		}
	}
	assert.GreaterOrEqual(t, right, 38)
}

func BenchmarkPredict(b *testing.B) {
	for _, n := range []int{15, 150} {
		b.Run(fmt.Sprint(n, "classes"), func(b *testing.B) {
			classes, unseen := invented(n, 50)
			m := train(b, classes...)
			var scratch learn.Scratch
			for i := 0; b.Loop(); i++ {
				s := unseen[i%n]
				m.Explain(m.Predict(s, nil, 4, &scratch)[0].Class, s, &scratch)
			}
		})
	}
}

func BenchmarkTag(b *testing.B) {
	m, s := train(b, learntest.Garden()...), learntest.Say("sow some runner beans by the compost heap")
	var scratch learn.Scratch
	for b.Loop() {
		m.Tag(3, s, &scratch)
	}
}

func BenchmarkTrain(b *testing.B) {
	for _, n := range []int{300, 3000} {
		b.Run(fmt.Sprint(n, "classes"), func(b *testing.B) {
			classes, _ := invented(n, 10)
			for b.Loop() {
				train(b, classes...)
			}
		})
	}
}

func TestMoreClassesThanCompeteInOneStep(t *testing.T) {
	classes, unseen := invented(600, 5)
	m, right := train(t, classes...), 0
	for c, s := range unseen {
		if m.Predict(s, nil, 1, new(learn.Scratch))[0].Class == c {
			right++
		}
	}
	assert.Greater(t, right, 540)
}
