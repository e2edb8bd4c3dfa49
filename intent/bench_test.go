package intent_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

func BenchmarkNew(b *testing.B) {
	for name, builtin := range map[string]func() *pack.Pack{"editor": pack.Editor, "copilot": pack.Copilot} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := intent.New(intent.WithPacks(builtin()))
				require.NoError(b, err)
			}
		})
	}
}

// benchSentences has a rule's, the model's, a slip, a correction, a negation and a stranger.
var benchSentences = []string{
	"um open routes dot go at line twelve", "remind me in ten minutes to stretch my legs", "find references to load invoice",
	"I think this one could do with some tidying", "where on earth does TCPPool come from", "opne the license",
	"jump to line nine no wait line ten", "let's not commit this", "how far away is the moon", "cheers for that",
}

func BenchmarkTurn(b *testing.B) {
	p, err := intent.New(intent.WithPacks(pack.Editor()))
	require.NoError(b, err)
	handled(b, p)
	req := intent.Request{Now: noon, Workspace: testWorkspace(b)}
	b.Run("Classify", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			req.Text = benchSentences[i%len(benchSentences)]
			_, err = p.Classify(b.Context(), req)
		}
		require.NoError(b, err)
	})
	b.Run("Process", func(b *testing.B) {
		b.ReportAllocs()
		req.Session = "s"
		for i := 0; b.Loop(); i++ {
			req.Text = benchSentences[i%len(benchSentences)]
			_, err = p.Process(b.Context(), req)
		}
		require.NoError(b, err)
	})
}

// word spells a number as a word that no other number has.
func word(n int) string {
	var b strings.Builder
	for n += 100; n > 0; n /= 60 {
		b.WriteString(string("bdfgklmnprst"[n%12]) + string("aeiou"[n%60/12]))
	}
	return b.String()
}

// BenchmarkScale measures each input at a usual size and at ten times that.
func BenchmarkScale(b *testing.B) {
	classify := func(name string, p *intent.Processor, req intent.Request) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := p.Classify(b.Context(), req); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	build := func(name string, from ...*pack.Pack) (p *intent.Processor) {
		p, err := intent.New(intent.WithPacks(from...))
		require.NoError(b, err)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, p.SetPacks(b.Context(), from...))
			}
		})
		return p
	}
	for _, times := range []int{1, 10} {
		sentence := strings.Join(benchSentences, ". ") + ". "
		classify(fmt.Sprintf("transcript/%d", 6500*times), sharedEditor(),
			intent.Request{Text: strings.Repeat(sentence, 300)[:6500*times], Workspace: testWorkspace(b)})

		examples := &pack.Pack{ID: "p", Intents: make([]pack.Intent, 100)}
		for n := range 15_000 * times {
			in := &examples.Intents[n%100]
			in.ID = word(n % 100)
			in.Examples = append(in.Examples, pack.Example{Text: fmt.Sprintf("please %s the %s with my %s %s", in.ID, word(n%700), word(n*7%3001), word(n*13%9973))})
		}
		build(fmt.Sprintf("examples/%d/New", 15_000*times), examples)

		var intents []*pack.Pack
		for n := range 300 * times {
			if n%100 == 0 {
				intents = append(intents, &pack.Pack{ID: word(n)})
			}
			in := pack.Intent{ID: word(n)}
			for e := range 10 {
				in.Examples = append(in.Examples, pack.Example{Text: fmt.Sprintf("please %s the %s with my %s", word(5000+(n+e%3)%40), in.ID, word((n*10+e)*7%3001))})
			}
			intents[n/100].Intents = append(intents[n/100].Intents, in)
		}
		build(fmt.Sprintf("intents/%d/New", 300*times), intents...)

		for name, slot := range map[string]func(int) string{"marks": func(int) string { return "item" }, "slots": word} {
			form := pack.Intent{ID: "form"}
			for e := range 20 {
				text := "fill in"
				for n := range 10 * times {
					text += fmt.Sprintf(" %s [%s](%s)", word(n), word(1000+e*n), slot(n))
				}
				form.Examples = append(form.Examples, pack.Example{Text: text})
			}
			build(fmt.Sprintf("%s/%d/New", name, 10*times), &pack.Pack{ID: "p", Intents: []pack.Intent{form}})
		}

		towns := yamlPack(b, `{id: p, entities: [{name: town}], intents: [{id: go, patterns: [{type: template, value: "drive to {town}"}]}]}`)
		for n := range 30_000 * times {
			towns.Entities[0].Values = append(towns.Entities[0].Values, entity.Value{Value: word(n) + " " + word(n%977)})
		}
		classify(fmt.Sprintf("values/%d/Classify", 30_000*times), build(fmt.Sprintf("values/%d/New", 30_000*times), towns),
			intent.Request{Text: "drive to " + word(500) + " " + word(500)})

		classify(fmt.Sprintf("digits/%d", 6500*times), sharedEditor(), intent.Request{Text: strings.Repeat("1.", 3250*times)})

		classify(fmt.Sprintf("corrections/%d", 100*times), sharedEditor(), intent.Request{Text: "go to line 1" + strings.Repeat(", no, line 2", 100*times)})

		phone := build("contacts/New", yamlPack(b, `{id: p, entities: [{name: who}], intents: [{id: ring, patterns: [{type: template, value: "ring {who}"}]}]}`))
		contacts := map[string][]entity.Value{}
		for n := range 500 * times {
			contacts["who"] = append(contacts["who"], entity.Value{Value: word(n) + " " + word(n%97)})
		}
		for name, req := range map[string]intent.Request{"Without": {}, "Values": {Values: contacts}, "Index": {Index: entity.NewIndex("", contacts)}} {
			req.Text = "ring " + word(50) + " " + word(50)
			classify(fmt.Sprintf("contacts/%d/%s", 500*times, name), phone, req)
		}

		paths := make([]string, 10_000*times)
		for n := range paths {
			paths[n] = fmt.Sprintf("%s/%s/%s.go", word(n%50), word(n%1000), word(n))
		}
		files, err := entity.NewFiles(paths...)
		require.NoError(b, err)
		b.Run(fmt.Sprintf("files/%d/NewFiles", len(paths)), func(b *testing.B) {
			for b.Loop() {
				_, _ = entity.NewFiles(paths...)
			}
		})
		for name, text := range map[string]string{"Classify": "open " + word(7777) + " dot go", "ClassifyMissing": "open nothing.go"} {
			classify(fmt.Sprintf("files/%d/%s", len(paths), name), sharedEditor(), intent.Request{Text: text, Workspace: &entity.Workspace{Files: files}})
		}
	}
}
