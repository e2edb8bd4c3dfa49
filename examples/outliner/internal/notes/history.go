package notes

import (
	"errors"
	"fmt"
	"slices"

	"github.com/aymanbagabas/go-udiff"
)

// The oldest changes are forgotten beyond these.
const (
	maxChanges      = 1000
	maxHistoryBytes = 64 << 20
)

// A Change is a commit, or the undoing of one, that can be taken back.
type Change struct {
	Name     string // "the deletion in “Inbox”"
	From, To string // the path of its file before and after

	back []*Plan // what takes it back, last step first
}

// History returns the names of the changes that Undo and Redo would act on, or "".
func (s *Store) History() (undo, redo string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if n := len(s.done); n > 0 {
		undo = s.done[n-1].Name
	}
	if n := len(s.undone); n > 0 {
		redo = s.undone[n-1].Name
	}
	return undo, redo
}

// Undo takes back the last commit, and keeps what other programs have written since.
func (s *Store) Undo() (Change, error) { return s.takeBack(&s.done, &s.undone, "undo") }

// Redo takes back the last Undo.
func (s *Store) Redo() (Change, error) { return s.takeBack(&s.undone, &s.done, "redo") }

func (s *Store) takeBack(from, to *[]Change, verb string) (Change, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.scan()
	last := len(*from) - 1
	if last < 0 {
		return Change{}, fmt.Errorf("%w: there is nothing to %s", ErrNotFound, verb)
	}
	c := (*from)[last]
	*from = slices.Delete(*from, last, last+1) // even if it fails, or it would block all before it
	defer s.publish()
	back, err := s.applyAll(c.back, s.rebase)
	if err != nil {
		return Change{}, fmt.Errorf("cannot %s %s: %w", verb, c.Name, s.rescue(c, err))
	}
	c = Change{Name: c.Name, From: c.To, To: c.From, back: back}
	*to = append(*to, c)
	return c, nil
}

// rebase fits a step of the history to a file that another program has edited since.
func (s *Store) rebase(step *Plan) (*Plan, error) {
	if step.Action != Edit {
		_, err := s.statFile(step.Path)
		return step, err
	}
	now, err := s.readText(step.Path)
	if err != nil || now == step.Before {
		return step, err
	}
	edits, ok := udiff.Merge(udiff.Lines(step.Before, step.After), udiff.Lines(step.Before, now))
	if !ok {
		return nil, errChanged(step.Path)
	}
	merged, err := udiff.Apply(step.Before, edits)
	return &Plan{Action: Edit, Path: step.Path, Before: now, After: merged}, err
}

// rescue puts the texts that a change could not bring back in the trash.
func (s *Store) rescue(c Change, cause error) error {
	for _, step := range c.back {
		if step.Action != Edit {
			continue
		}
		kept := s.trashPath(step.Path)
		if err := s.create(kept, step.After, 0o600); err != nil {
			return errors.Join(cause, err)
		}
		cause = fmt.Errorf("%w; the other version is in %s", cause, kept)
	}
	return cause
}

func (s *Store) record(c Change) {
	s.done, s.undone = append(s.done, c), nil
	size := 0
	for i, c := range slices.Backward(s.done) {
		if size > maxHistoryBytes || len(s.done)-i > maxChanges {
			s.done = slices.Delete(s.done, 0, i+1)
			return
		}
		for _, step := range c.back {
			size += len(step.Before) + len(step.After)
		}
	}
}

// name returns how a person is told of the plan afterwards.
func (p *Plan) name() string {
	what := "edit of"
	switch {
	case p.Action == Create:
		what = "creation of"
	case p.Action == Trash:
		what = "deletion of"
	case p.Action == Move:
		what = "renaming of"
	case p.moves:
		what = "move in"
	case p.edit.Added > 0:
		what = "addition to"
	case p.edit.Removed > 0:
		what = "deletion in"
	}
	return fmt.Sprintf("the %s “%s”", what, PageName(p.Path))
}
