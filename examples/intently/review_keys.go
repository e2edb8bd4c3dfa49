package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/intently/intently/internal/review"
)

// askAtTerminal has the operator decide on each group, with one key.
func askAtTerminal(ctx context.Context, keyboard *os.File, screen io.Writer, r *review.Review, book *review.Notebook, groups []*review.Group) (err error) {
	before, err := term.MakeRaw(int(keyboard.Fd()))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, term.Restore(int(keyboard.Fd()), before)) }()
	return newOperator(keyboard, screen, r, book).decide(ctx, groups)
}

// An operator is a person at a terminal in raw mode.
type operator struct {
	keys   io.Reader
	screen *term.Terminal
	review *review.Review
	book   *review.Notebook
}

func newOperator(keys io.Reader, screen io.Writer, r *review.Review, book *review.Notebook) *operator {
	o := &operator{keys: keys, review: r, book: book}
	o.screen = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{keys, screen}, "intent: ")
	return o
}

func (o *operator) decide(ctx context.Context, groups []*review.Group) error {
	const interrupt, endOfInput = "\x03", "\x04"
	for len(groups) > 0 {
		g := groups[0]
		// One key accepts them all, so all are shown.
		describeGroup(o.screen, g, len(g.Sentences))
		keys, help := "rxnq"+interrupt+endOfInput, "[r]elabel  [x] reject  [n]ext  [q]uit"
		if len(g.Sentences) > 1 {
			keys, help = keys+"s", "[s]plit  "+help
		}
		if g.Intent != "" {
			keys, help = keys+"a", "[a]ccept  "+help
		}
		fmt.Fprintf(o.screen, "%s  (%d left)\n", help, len(groups))
		key, err := o.press(keys)
		switch key {
		case 'a':
			groups, err = groups[1:], o.book.Accept(o.review, g)
		case 'x':
			groups, err = groups[1:], o.book.Reject(g)
		case 'n':
			groups = groups[1:]
		case 's':
			groups = append(g.Split(), groups[1:]...)
		case 'r':
			err = o.relabel(ctx, g)
		default:
			groups = nil
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
	}
	return nil
}

// press waits for one of some keys.
func (o *operator) press(keys string) (byte, error) {
	var key [1]byte
	for {
		if _, err := io.ReadFull(o.keys, key[:]); err != nil {
			return 0, err
		}
		if strings.IndexByte(keys, key[0]) >= 0 {
			return key[0], nil
		}
	}
}

// relabel asks for an intent. The group is then shown again, with that intent's slots.
func (o *operator) relabel(ctx context.Context, g *review.Group) error {
	const mostListed = 30
	fmt.Fprintln(o.screen, `Type an intent, or a part of one. "unknown" teaches to reject, and nothing goes back.`)
	for {
		typed, err := o.screen.ReadLine()
		if typed = strings.TrimSpace(typed); err != nil || typed == "" {
			return err
		}
		ids := o.review.Intents()
		if slices.Contains(ids, typed) {
			ids = []string{typed}
		}
		ids = slices.DeleteFunc(ids, func(id string) bool { return !strings.Contains(strings.ToLower(id), strings.ToLower(typed)) })
		switch len(ids) {
		case 0:
			fmt.Fprintln(o.screen, "The packs have no such intent. To add one, declare it in a pack, and review again.")
		case 1:
			g.Settled = false
			return o.review.Label(ctx, g, ids[0])
		default:
			fmt.Fprintf(o.screen, "%d fit: %s\n", len(ids), strings.Join(ids[:min(len(ids), mostListed)], " "))
		}
	}
}
