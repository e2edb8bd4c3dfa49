package pack

import (
	"cmp"
	"embed"
	"maps"
	"slices"
	"sync"
)

//go:embed editor/*.yaml copilot/*.yaml
var builtinFiles embed.FS

var editor = builtin(Pack{
	ID:          "editor",
	Name:        "Code editor",
	Description: "A voice assistant in a code editor",
	Version:     "1.0.0",
	Locale:      "en-US",
})

var copilot = builtin(Pack{
	ID:          "copilot",
	Name:        "Notes copilot",
	Description: "What an assistant in a notes app may touch",
	Lenient:     true, // its LLM reads the sentence
	Version:     "1.0.0",
})

// Editor returns the pack for a voice assistant in a code editor, in English:
// editing, files, tests, debugging, git, navigation, questions and planning.
// Each call returns a copy that the caller may change.
func Editor() *Pack { return editor().Clone() }

// Copilot returns the pack that decides what an assistant in a notes app may
// touch, in English, Korean and Chinese. Its four intents stand for the four
// levels of Access: conversational, information_request, content_creation and
// content_modification. Each call returns a copy that the caller may change.
func Copilot() *Pack { return copilot().Clone() }

// builtin fills head, on first use, from the folder that is named by its ID.
func builtin(head Pack) func() *Pack {
	return sync.OnceValue(func() *Pack {
		parts, err := LoadFS(builtinFiles, head.ID)
		if err != nil {
			// The files are compiled in and tested, so no input can cause this.
			panic("pack: the built-in pack " + head.ID + " is broken: " + err.Error())
		}
		for _, part := range parts {
			head.absorb(part)
		}
		return &head
	})
}

// absorb moves part's contents into p. Of an intent that p already has, only
// the patterns and examples are taken.
func (p *Pack) absorb(part *Pack) {
	if part.Locale != p.Locale {
		part.spreadLocale()
	}
	for _, in := range part.Intents {
		i := slices.IndexFunc(p.Intents, func(known Intent) bool { return known.ID == in.ID })
		if i < 0 {
			p.Intents = append(p.Intents, in)
			continue
		}
		known := &p.Intents[i]
		known.Patterns = append(known.Patterns, in.Patterns...)
		known.Examples = append(known.Examples, in.Examples...)
	}
	p.Lenient = p.Lenient || part.Lenient
	p.Entities = append(p.Entities, part.Entities...)
	p.Examples = append(p.Examples, part.Examples...)
	if p.Modifiers == nil {
		p.Modifiers = part.Modifiers
	} else {
		maps.Copy(p.Modifiers, part.Modifiers)
	}
}

// spreadLocale gives the pack's locale to each sentence that has none.
func (p *Pack) spreadLocale() {
	for _, in := range p.Intents {
		for i, pattern := range in.Patterns {
			in.Patterns[i].Locale = cmp.Or(pattern.Locale, p.Locale)
		}
		for i, example := range in.Examples {
			in.Examples[i].Locale = cmp.Or(example.Locale, p.Locale)
		}
	}
	for i, example := range p.Examples {
		p.Examples[i].Locale = cmp.Or(example.Locale, p.Locale)
	}
}
