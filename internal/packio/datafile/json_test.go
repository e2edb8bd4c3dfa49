package datafile_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/packio/datafile"
)

// The rest of this package is tested through the pack package, its only caller.

func plain(n *datafile.Node) any {
	switch n.Kind {
	case datafile.String:
		return n.Text
	case datafile.Number:
		return json.Number(n.Text)
	case datafile.Bool:
		return n.True()
	case datafile.List:
		list := []any{}
		for _, item := range n.Items {
			list = append(list, plain(item))
		}
		return list
	case datafile.Map:
		members := map[string]any{}
		for _, m := range n.Items {
			members[m.Key] = plain(m)
		}
		return members
	}
	return nil
}

// FuzzJSON checks that strict JSON means what it means to encoding/json.
func FuzzJSON(f *testing.F) {
	f.Add(`{"a": [1, -2.5e3, true, null, "\ud83d\ude00\n\/"], "": {}, "a": "x"}`)
	f.Add("[1, /* two */ 2, ] // end")
	f.Fuzz(func(t *testing.T, text string) {
		got, err := datafile.JSON(text)
		if !json.Valid([]byte(text)) || !utf8.ValidString(text) || strings.Count(text, "[")+strings.Count(text, "{") > datafile.MaxDepth {
			return
		}
		require.NoError(t, err)
		var want any
		dec := json.NewDecoder(strings.NewReader(text))
		dec.UseNumber()
		require.NoError(t, dec.Decode(&want))
		require.Equal(t, want, plain(got))
	})
}
