package review

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/packio/datafile"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/pack"
)

// A Notebook is the files that keep an operator's decisions. It only ever adds
// lines to them, so what people edit there stays, and each decision is saved at once.
type Notebook struct {
	// Pack is a YAML file for the accepted sentences. They are its top-level
	// examples, so it merges with the other packs in any order.
	Pack string
	// Cases is a JSON Lines file, which gets CaseShare of them in the pack's place.
	Cases     string
	CaseShare float64

	// Learned, HeldOut and Rejected count the sentences that were written.
	Learned, HeldOut, Rejected int
}

// RejectedFile returns the path of the list of rejected sentences.
func (n *Notebook) RejectedFile() string {
	return strings.TrimSuffix(n.Pack, filepath.Ext(n.Pack)) + ".rejected.txt"
}

func (n *Notebook) packID() string {
	return strings.TrimSuffix(filepath.Base(n.Pack), filepath.Ext(n.Pack))
}

// Join returns the packs with the notebook's own, if it has one and they lack it.
// It fails if the files are not a notebook's.
func (n *Notebook) Join(packs []*pack.Pack) ([]*pack.Pack, error) {
	if ext := datafile.Ext(n.Pack); ext != ".yaml" && ext != ".yml" || datafile.Ext(n.Cases) != ".jsonl" {
		return nil, fmt.Errorf("examples go into a .yaml file and cases into a .jsonl file, not %s and %s", n.Pack, n.Cases)
	}
	own, err := n.withExamples(nil)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(packs, func(p *pack.Pack) bool { return p.ID == own.ID })
	switch {
	case len(own.Intents) > 0 || i >= 0 && len(packs[i].Intents) > 0:
		return nil, fmt.Errorf("%s: the pack %q has intents of its own; reviewed examples need a file and a name to themselves", n.Pack, own.ID)
	case i >= 0 || len(own.Examples) == 0:
		return packs, nil
	}
	return append(slices.Clip(packs), own), nil
}

// withExamples returns the notebook's pack as it would be with more lines.
func (n *Notebook) withExamples(lines []byte) (*pack.Pack, error) {
	data, err := readIfThere(n.Pack)
	switch {
	case err != nil:
		return nil, err
	case len(data) == 0 && len(lines) == 0:
		return &pack.Pack{ID: n.packID()}, nil
	case len(data) == 0:
		data = n.header()
	}
	return pack.Parse(n.Pack, slices.Concat(data, []byte("\n"), lines))
}

func (n *Notebook) header() []byte {
	return fmt.Appendf(nil, "# Accepted in \"intently review\", which adds lines at the end.\nid: %q\nintents: []\nexamples:\n", n.packID())
}

// Recall makes r skip the sentences that were held out or rejected before.
func (n *Notebook) Recall(r *Review) error {
	rejected, err := readIfThere(n.RejectedFile())
	if err != nil {
		return err
	}
	for line := range bytes.Lines(rejected) {
		r.Skip(string(line))
	}
	if data, err := readIfThere(n.Cases); err != nil || len(data) == 0 {
		return err
	}
	cases, err := pack.LoadCases(n.Cases)
	for _, c := range cases {
		r.Skip(c.Transcript)
	}
	return err
}

// Accept writes down that the sentences of some groups have those groups' intents.
func (n *Notebook) Accept(r *Review, groups ...*Group) error {
	var examples, cases []byte
	var learned, heldOut int
	for _, g := range groups {
		for i, s := range g.Sentences {
			// The most frequent is always learned, and one that lost a placeholder is no fair test.
			share := float64(crc32.ChecksumIEEE([]byte(keyOf(s.Text)))) / (math.MaxUint32 + 1)
			if i > 0 && share < n.CaseShare && !placeholder.MatchString(s.Text) {
				cases, heldOut = append(cases, jsonLine(r.caseOf(s, g.Intent))...), heldOut+1
			} else {
				line := jsonLine(pack.Case{Transcript: s.Example, ExpectedIntent: g.Intent, Locale: s.validLocale()})
				examples, learned = fmt.Appendf(examples, "  - %s", line), learned+1
			}
		}
	}
	if learned == 0 {
		return nil
	}
	if _, err := n.withExamples(examples); err != nil {
		return fmt.Errorf(`%s must end with its list of examples, each on a line that starts with "  - ": %w`, n.Pack, err)
	}
	if err := appendTo(n.Pack, n.header(), examples); err != nil {
		return err
	}
	n.Learned += learned
	if err := appendTo(n.Cases, nil, cases); err != nil {
		return err
	}
	n.HeldOut += heldOut
	return nil
}

// Reject writes down that a group's sentences are not to be shown again.
func (n *Notebook) Reject(g *Group) error {
	var lines []byte
	for _, s := range g.Sentences {
		lines = fmt.Appendln(lines, clean(s.Text))
	}
	n.Rejected += len(g.Sentences)
	return appendTo(n.RejectedFile(), nil, lines)
}

// validLocale drops a locale that would make a file unreadable: it is a client's, and unchecked.
func (s *Sentence) validLocale() string {
	if datafile.IsLocale(s.Locale) {
		return s.Locale
	}
	return ""
}

// caseOf returns a sentence as a case, with the state and the values that its request must have had.
func (r *Review) caseOf(s *Sentence, id string) pack.Case {
	plain, marks := template.ParseExample(s.Example)
	in := r.intents[id]
	c := pack.Case{Transcript: plain, ExpectedIntent: id, Locale: s.validLocale(), States: in.States[:min(len(in.States), 1)],
		ExpectedEntities: map[string]any{}, Values: map[string][]entity.Value{}}
	for _, m := range marks {
		value, kind := plain[m.Start:m.End], m.Slot
		said, _ := c.ExpectedEntities[m.Slot].([]string)
		c.ExpectedEntities[m.Slot] = append(said, value)
		if i := slices.IndexFunc(in.Slots, func(s pack.Slot) bool { return s.Name == m.Slot }); i >= 0 {
			kind = cmp.Or(in.Slots[i].Type, kind)
		}
		if r.unlisted[kind] {
			c.Values[kind] = append(c.Values[kind], entity.Value{Value: value})
		}
	}
	return c
}

func jsonLine(c pack.Case) []byte {
	var line bytes.Buffer
	out := json.NewEncoder(&line)
	out.SetEscapeHTML(false)
	_ = out.Encode(c) //nolint:errchkjson // it holds only text
	return line.Bytes()
}

func readIfThere(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err == nil && !utf8.Valid(data):
		return nil, fmt.Errorf("%s is not UTF-8, so no lines can be added to it; save it as that", path)
	}
	return data, err
}

// appendTo adds lines to a file, which starts with header if it is new.
func appendTo(path string, header, lines []byte) error {
	data, err := readIfThere(path)
	switch {
	case err != nil || len(lines) == 0:
		return err
	case len(data) == 0:
		lines = slices.Concat(header, lines)
	case data[len(data)-1] != '\n':
		lines = slices.Concat([]byte("\n"), lines)
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(lines)
	return errors.Join(err, file.Close())
}
