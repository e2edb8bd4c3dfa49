package pack

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"github.com/intently/intently/internal/packio/datafile"
)

// WriteYAML writes p as a file for people to edit, in the shortest forms that
// load back the same.
func (p *Pack) WriteYAML(w io.Writer) error {
	if p == nil {
		return Validate(p)
	}
	var data bytes.Buffer
	enc := json.NewEncoder(&data)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(p); err != nil {
		return fmt.Errorf("writing the pack %s: %w", p.ID, err)
	}
	root, err := datafile.JSON(data.String())
	if err != nil {
		return fmt.Errorf("writing the pack %s: %w", p.ID, err)
	}
	if intents := root.Get("intents"); intents.Kind == datafile.Null {
		intents.Kind = datafile.List
	}
	for _, in := range root.Get("intents").Items {
		shorten(in.Get("examples"))
		// What an intent is comes before its long lists.
		for _, key := range []string{"slots", "patterns", "examples"} {
			in.MoveToEnd(key)
		}
	}
	for _, key := range []string{"intents", "entities", "modifiers", "words", "examples"} {
		root.MoveToEnd(key)
	}
	for _, e := range root.Get("entities").Each() {
		shorten(e.Get("values"))
	}
	text, err := datafile.FormatYAML(root)
	if err != nil {
		return fmt.Errorf("writing the pack %s: %w", p.ID, err)
	}
	_, err = w.Write(text)
	return err
}

// shorten replaces each map that has only its text by that text.
func shorten(list *node) {
	for i, item := range list.Each() {
		if len(item.Items) == 1 {
			list.Items[i] = item.Items[0]
		}
	}
}
