package notes

import (
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/intently/intently/examples/outliner/internal/outline"
)

// Commit carries out a plan. If a file is no longer what the plan saw, it fails with [ErrConflict].
func (s *Store) Commit(plan *Plan) (Result, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.scan()
	if plan.file != nil {
		if err := s.checkSame(plan); err != nil {
			return Result{}, err
		}
	}
	back, err := s.applyAll(append(slices.Clone(plan.Others), plan), func(step *Plan) (*Plan, error) { return step, nil })
	if err != nil {
		return Result{}, err
	}
	result := Result{Path: back[0].Path}
	back = append(s.anchor(plan.written), back...)
	if plan.Action != Edit || plan.Before != plan.After {
		s.record(Change{Name: plan.name(), From: plan.Path, To: result.Path, back: back})
	}
	s.publish()
	if page := s.pages[plan.Path]; page != nil && plan.Action == Create {
		result.Added = page.Blocks()
	} else if page != nil {
		result.Added = page.span(plan.edit.At, plan.edit.At+plan.edit.Added)
	}
	return result, nil
}

// checkSame fails unless the file to be moved is the one that the plan saw.
func (s *Store) checkSame(plan *Plan) error {
	if _, err := s.checkPath(plan.Path); err != nil {
		return err
	}
	info, err := s.statFile(plan.Path)
	if errors.Is(err, ErrNotFound) {
		return err
	}
	text, _ := s.readText(plan.Path)
	if err != nil || !os.SameFile(info, plan.file) || !info.ModTime().Equal(plan.file.ModTime()) || text != plan.Before {
		return errChanged(plan.Path)
	}
	return nil
}

// applyAll takes all the steps or none, each as prepare returns it. It returns the steps that take them back.
func (s *Store) applyAll(steps []*Plan, prepare func(*Plan) (*Plan, error)) (back []*Plan, err error) {
	for _, step := range steps {
		if step, err = prepare(step); err == nil {
			step, err = s.apply(step)
		}
		if err != nil {
			for _, undo := range back {
				_, undoErr := s.apply(undo)
				err = errors.Join(err, undoErr)
			}
			return nil, err
		}
		back = slices.Insert(back, 0, step)
	}
	return back, nil
}

// apply changes one file, and returns the step that takes that back.
func (s *Store) apply(step *Plan) (*Plan, error) {
	// Symbolic links may have appeared while a person was looking at the plan. Only the history names the trash.
	for _, name := range []string{step.Path, step.To} {
		if _, err := s.checkPath(name); err != nil && !strings.HasPrefix(name, TrashFolder+"/") {
			return nil, err
		}
	}
	switch step.Action {
	case Create:
		return &Plan{Action: Trash, Path: step.Path}, s.write(step)
	case Move, Trash:
		to := step.To
		if step.Action == Trash {
			to = s.trashPath(step.Path)
		}
		defer s.scan()
		return &Plan{Action: Move, Path: to, To: step.Path}, s.move(step.Path, to)
	}
	back := &Plan{Action: Edit, Path: step.Path, Before: step.After, After: step.Before}
	if old := s.pages[step.Path]; old != nil && old.Doc.Source == step.Before {
		back.ids = old.ids
	}
	return back, s.write(step)
}

func (s *Store) write(plan *Plan) error {
	var err error
	if plan.Action == Create {
		err = s.create(plan.Path, plan.After, 0o666)
	} else {
		err = s.replace(plan.Path, plan.Before, plan.After, plan.Action == Overwrite)
	}
	if err != nil || !isPage(plan.Path) {
		return err
	}
	doc, ids := plan.edit.Doc, slices.Clone(plan.ids)
	if doc == nil {
		doc = outline.Parse(plan.After)
	}
	if ids == nil {
		ids = matchIDs(s.pages[plan.Path], doc)
	}
	page := s.newPage(plan.Path, doc, ids)
	page.Modified = time.Now()
	s.pages[plan.Path] = page
	delete(s.seen, plan.Path)
	s.publish()
	return nil
}

// anchor writes their ids into the blocks that text refers to, so that the
// references outlive this process. The edit itself has been made, so a target
// that cannot be written, such as a read-only page, does not fail it: that
// reference holds for as long as the target's id does.
func (s *Store) anchor(text string) (back []*Plan) {
	for _, target := range s.current.referredTo(text) {
		b, err := s.current.Block(target.ID) // afresh: the round before may have changed its page
		if err != nil || b.Anchor != "" {
			continue
		}
		edit, err := b.Page.Doc.SetAnchor(b.Index, b.ID)
		step, err := b.Page.plan(edit, "", err)
		if err == nil {
			step, err = s.apply(step)
		}
		if err == nil {
			back = slices.Insert(back, 0, step)
		}
	}
	return back
}
