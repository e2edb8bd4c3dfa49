package agent

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A watch remembers a run's calls, to notice loops and to repeat no change.
type watch struct {
	iteration int

	done     map[callKey]string // changes that succeeded, with their output
	unsure   map[callKey]bool   // changes that may have, with no read since
	declined map[callKey]bool

	last     callKey
	place    string          // what the last navigation returned
	seen     map[string]bool // what reads and navigations have
	reported []string        // what changes have

	repeats, stalls, rechecks streak
}

type callKey struct{ tool, args string }

func keyOf(c *Call) callKey { return callKey{c.Tool.Name, c.Arguments} }

// How long each streak is when the model is told, and when the run ends.
const (
	repeatsWarn, repeatsEnd   = 3, 4
	stallsWarn, stallsEnd     = 5, 8
	rechecksWarn, rechecksEnd = 1, 4
)

// A streak counts calls that look like one kind of loop.
type streak struct {
	length int
	warned int // the iteration of the first warning
}

// extend counts a call. The run ends only once the model has had the chance to
// read a warning, so never within the reply that earned it.
func (s *streak) extend(iteration, warnAt, endAt int) (warn, end bool) {
	if s.length++; s.length >= warnAt && s.warned == 0 {
		s.warned = iteration
	}
	return s.length >= warnAt, s.length >= endAt && s.warned < iteration
}

func loop(what string) *Error { return fatal(CategoryUnknown, fmt.Errorf("%w: %s", ErrLoop, what)) }

// before counts repeats, which can be told without running the call.
func (w *watch) before(c *Call) *Error {
	if key := keyOf(c); key != w.last {
		w.last, w.repeats = key, streak{}
	}
	if _, end := w.repeats.extend(w.iteration, repeatsWarn, repeatsEnd); end {
		return loop("it made the same call again and again")
	}
	return nil
}

// after learns a call's outcome, and its whole output. It returns a warning for
// the model, or why the run must end.
func (w *watch) after(c *Call, output string) (note string, err *Error) {
	succeeded := c.Ran && c.Err == nil
	if succeeded && c.Tool.Effect.changes() {
		put(&w.done, keyOf(c), output)
		w.reported = append(w.reported, c.Output)
		for _, r := range c.Created {
			w.reported = append(w.reported, r.ID, r.Title)
		}
		w.stalls, w.rechecks = streak{}, streak{}
		return "", nil
	}

	read, news := succeeded && c.Tool.Effect == Read && !c.Tool.builtIn, c.Output
	if read {
		clear(w.unsure)
	} else if succeeded {
		// Going back passes the places that going there did.
		news = c.Tool.Name + "\x00" + news
		if c.Output != w.place {
			w.place, w.repeats = c.Output, streak{length: 1}
		}
	}
	if read && w.rechecking(c) {
		note = noteRecheck
		if _, end := w.rechecks.extend(w.iteration, rechecksWarn, rechecksEnd); end {
			return "", loop("it kept checking what it had already done")
		}
	}
	// Reading is progress for as long as it brings something new.
	if succeeded && !w.seen[news] {
		put(&w.seen, news, true)
		w.stalls = streak{}
		if read && note == "" {
			w.rechecks = streak{}
		}
	} else if warn, end := w.stalls.extend(w.iteration, stallsWarn, stallsEnd); end {
		return "", loop("its calls brought nothing new")
	} else if warn {
		note = noteStall
	}
	if w.repeats.length >= repeatsWarn {
		note = noteRepeat
	}
	return note, nil
}

func (w *watch) interrupted(c *Call) { put(&w.unsure, keyOf(c), true) }
func (w *watch) decline(c *Call)     { put(&w.declined, keyOf(c), true) }

// rechecking reports whether a read names nothing but what changes have reported.
func (w *watch) rechecking(c *Call) bool {
	var args map[string]any
	if len(w.reported) == 0 || json.Unmarshal([]byte(c.Arguments), &args) != nil {
		return false
	}
	named := false
	for _, v := range args {
		s, isText := v.(string)
		switch n, isNumber := v.(float64); {
		case isText && s != "":
			if !slices.ContainsFunc(w.reported, func(report string) bool { return mentions(report, s) }) {
				return false
			}
			named = true
		case isNumber && len(args) == 1: // an id; beside other arguments it may be a limit
			named = slices.Contains(w.reported, render(n))
		}
	}
	return named
}

// mentions reports whether name stands in s, and not as part of a longer word.
func mentions(s, name string) bool {
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for at := 0; ; {
		i := strings.Index(s[at:], name)
		if i < 0 {
			return false
		}
		start := at + i
		at = start + len(name)
		if !inWord(utf8.DecodeLastRuneInString(s[:start])) && !inWord(utf8.DecodeRuneInString(s[at:])) {
			return true
		}
	}
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
