package importer

import "strings"

// The categories of an intent that only answers. Any other intent is a command.
const (
	categoryQuery          = "query"
	categoryConversational = "conversational"
)

// smallTalkWords is the most words that the examples of small talk have on average.
const smallTalkWords = 3

// onlyAnswers gives its category to an intent that the source shows to do nothing
// but reply. A reply that may use a value, such as "booked for {time}", may stand
// for a deed, so an intent with slots stays a command.
func (in *Intent) onlyAnswers() {
	if len(in.Slots) > 0 || in.Confirm || in.ID == unknownID {
		return
	}
	words := 0
	for _, e := range in.Examples {
		words += len(strings.Fields(e.Text))
	}
	id := strings.ToLower(in.ID)
	named := strings.HasPrefix(id, "chitchat") || strings.HasPrefix(id, "smalltalk")
	if in.Category = categoryQuery; named || words <= smallTalkWords*len(in.Examples) {
		in.Category = categoryConversational
	}
}

// noteCategories says which intents are no commands.
func (b *Bot) noteCategories(source string) {
	b.file = source
	for _, category := range []string{categoryQuery, categoryConversational} {
		var ids []string
		for _, in := range b.Intents {
			if in.Category == category {
				ids = append(ids, in.ID)
			}
		}
		if len(ids) > 0 {
			b.note(nil, "these intents only answer, so their category is %s: %s", category, strings.Join(ids, ", "))
		}
	}
}
