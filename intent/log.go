package intent

import (
	"log/slog"
	"strings"
)

// loggedWords are some words of a sentence, and the slot that they fill or the
// reason why they are unexplained.
type loggedWords struct {
	Text   string `json:"text"`
	Slot   string `json:"slot,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// reviewAttrs returns what "intently review" needs of a result, beyond its intent
// and confidence. It quotes only words that the redacted text has too.
func reviewAttrs(redacted string, res *Result) []slog.Attr {
	attrs := []slog.Attr{slog.String("method", string(res.Metadata.Method))}
	add := func(applies bool, key string, value any) {
		if applies {
			attrs = append(attrs, slog.Any(key, value))
		}
	}
	shown := func(words string) string {
		if strings.Contains(redacted, words) {
			return words
		}
		return hidden
	}
	var slots, unexplained []loggedWords
	for _, e := range res.Entities {
		if e.Slot != "" && e.Value != "" {
			slots = append(slots, loggedWords{Text: shown(e.Value), Slot: e.Slot})
		}
	}
	for _, u := range res.Unexplained {
		unexplained = append(unexplained, loggedWords{Text: shown(u.Text), Reason: u.Reason})
	}
	var rivals []string
	if res.Metadata.Ambiguous {
		for _, a := range res.Alternatives {
			rivals = append(rivals, a.Intent)
		}
	}
	add(res.Metadata.LLMModel != "", "model", res.Metadata.LLMModel)
	add(res.Negated, "negated", true)
	add(len(rivals) > 0, "rivals", rivals)
	add(len(slots) > 0, "slots", slots)
	add(len(unexplained) > 0, "unexplained", unexplained)
	add(len(res.Rest) > 0, "rest", len(res.Rest))
	return attrs
}
