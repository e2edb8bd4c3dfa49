package importer

import (
	"slices"
	"strings"
)

// categories finds the intents that only answer: retrieval intents such as
// faq/hours, and those that every rule and story follows with responses alone.
func (r *rasa) categories(files []file) {
	replies, acts := map[string]bool{}, map[string]bool{}
	for _, f := range files {
		for _, story := range all(f.root, "rules", "stories") {
			var said []string
			for _, step := range all(story, "steps") {
				if intents := stepIntents(step); len(intents) > 0 {
					said = intents
				} else if r.afford(step, len(said)) {
					for _, id := range said {
						replies[id], acts[id] = true, acts[id] || !isReply(step)
					}
				}
			}
		}
	}
	for _, in := range r.Intents {
		base, _, retrieval := strings.Cut(in.ID, "/")
		if (retrieval || replies[base]) && !acts[base] && !r.answers[in] {
			in.onlyAnswers()
		}
	}
}

func stepIntents(step *node) (ids []string) {
	for _, option := range append(all(step, "or"), step) {
		if id := option.Get("intent").String(); id != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

// isReply reports whether a step is a response that doesn't lead up to a deed,
// as utter_ask_amount and utter_confirm_transfer do.
func isReply(step *node) bool {
	name, isResponse := strings.CutPrefix(strings.ToLower(step.Get("action").String()), "utter_")
	return isResponse && !slices.ContainsFunc(strings.Split(name, "_"), func(word string) bool { return word == "ask" || word == "confirm" })
}
