package lang

import (
	"encoding/json"
	"strconv"
	"strings"
)

func (l *Language) readMessages() map[string]string {
	messages := map[string]string{}
	l.each(".json", func(content []byte) error { return json.Unmarshal(content, &messages) })
	return messages
}

// Message returns a message with values in place of {0}, {1} and so on. It is
// in English if the language lacks it.
func (l *Language) Message(name string, values ...string) string {
	message, ok := l.messages()[name]
	if !ok {
		message = For("en").messages()[name]
	}
	if len(values) == 0 {
		return message
	}
	// One pass, so that a value which holds "{1}" stays as it is.
	var pairs []string
	for i, value := range values {
		pairs = append(pairs, "{"+strconv.Itoa(i)+"}", value)
	}
	return strings.NewReplacer(pairs...).Replace(message)
}
