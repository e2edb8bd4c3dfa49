package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/packio/charset"
	"github.com/intently/intently/internal/wire"
)

// A query is one sentence to answer, and one input line of --json.
type query struct {
	Text          string         `json:"text"`
	Session       string         `json:"session"`
	User          string         `json:"user"`
	Locale        string         `json:"locale"`
	Now           string         `json:"now"`
	TimeZone      string         `json:"timeZone"`
	RecentSymbols []string       `json:"recentSymbols"`
	States        []string       `json:"states"`
	ID            string         `json:"id"`
	Answers       string         `json:"answers"`
	Values        wire.Values    `json:"values"`
	Defaults      map[string]any `json:"defaults"`

	now time.Time // Now in TimeZone
}

// An answer is printed as JSON for programs, or by describe for people.
type answer interface{ describe(w io.Writer) }

type answerer func(ctx context.Context, q query) (answer, error)

// lines is the input and output of the commands that answer sentences.
type lines struct {
	json     bool
	defaults query
	prompt   string // shown before each line is read
}

func newLines(flags *flag.FlagSet) *lines {
	l := &lines{}
	flags.BoolVar(&l.json, "json", false, `read {"text": ...} lines and write one JSON answer for each`)
	flags.StringVar(&l.defaults.Locale, "locale", "", "the text's `LOCALE`, such as en-GB (default by its script)")
	flags.StringVar(&l.defaults.Now, "now", "", "the `TIME` that dates are relative to, in RFC 3339 (default the clock's)")
	flags.StringVar(&l.defaults.TimeZone, "time-zone", "", "the user's `ZONE`, such as Europe/Paris")
	return l
}

// serve answers the arguments as one sentence, or else each line of the input.
// A sentence that fails doesn't stop the ones after it, but the command fails in the end.
func (l *lines) serve(ctx context.Context, c console, args []string, f answerer) error {
	if len(args) > 0 {
		q := l.defaults
		q.Text = strings.Join(args, " ")
		a, err := ask(ctx, q, f)
		if err != nil && !l.json {
			return err
		}
		return errors.Join(err, l.print(c, a, err))
	}
	in := bufio.NewReader(charset.NewReader(c.in))
	var failed []int
	for number := 1; ; number++ {
		fmt.Fprint(c.out, l.prompt)
		line, err := readLine(in)
		if errors.Is(err, io.EOF) {
			return failedLines(failed)
		}
		if err != nil && !errors.Is(err, errLineTooLong) {
			return fmt.Errorf("reading the input: %w", err)
		}
		var a answer
		blank := err == nil && len(bytes.TrimSpace(line)) == 0
		if err == nil {
			if !l.json && blank {
				continue
			}
			a, err = l.answerLine(ctx, line, f)
		}
		// Many files end in a blank line. It gets its error, since every line gets an answer.
		if err != nil && !blank {
			failed = append(failed, number)
		}
		if err := l.print(c, a, err); err != nil {
			return err
		}
	}
}

func failedLines(numbers []int) error {
	switch len(numbers) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("line %d of the input failed", numbers[0])
	}
	return fmt.Errorf("%d lines of the input failed, the first of them line %d", len(numbers), numbers[0])
}

func (l *lines) answerLine(ctx context.Context, line []byte, f answerer) (answer, error) {
	q := l.defaults
	if !l.json {
		q.Text = string(line)
	} else if len(bytes.TrimSpace(line)) > 0 {
		if err := json.Unmarshal(line, &q); err != nil {
			return nil, fmt.Errorf(`the line is not a JSON request such as {"text": "hello"}: %w`, err)
		}
	}
	return ask(ctx, q, f)
}

func ask(ctx context.Context, q query, f answerer) (answer, error) {
	q.now = time.Now()
	if q.Now != "" {
		now, err := time.Parse(time.RFC3339, q.Now)
		if err != nil {
			return nil, fmt.Errorf("now: %q is not an RFC 3339 time such as 2026-03-10T09:30:00-05:00", q.Now)
		}
		// Parse adopts the host's zone when the offsets agree, and with it the host's clock changes.
		_, offset := now.Zone()
		q.now = now.In(time.FixedZone("", offset))
	}
	if q.TimeZone != "" {
		zone, err := time.LoadLocation(q.TimeZone)
		if err != nil {
			return nil, fmt.Errorf("timeZone: %q is not a zone such as Europe/Paris", q.TimeZone)
		}
		q.now = q.now.In(zone)
	}
	return f(ctx, q)
}

func (l *lines) print(c console, a answer, failure error) error {
	switch {
	case l.json:
		out := json.NewEncoder(c.out)
		out.SetEscapeHTML(false)
		if failure == nil {
			return out.Encode(a)
		}
		code, message := intent.CodeUnknown, failure.Error()
		if e, ok := errors.AsType[*intent.Error](failure); ok {
			code, message = e.Code, e.Message
		}
		return out.Encode(map[string]any{"error": map[string]any{"code": code, "message": message}})
	case failure != nil:
		fmt.Fprintln(c.err, "error:", failure)
	default:
		a.describe(c.out)
	}
	return nil
}

// maxLine leaves room for the longest transcript with every byte escaped.
const maxLine = 1 << 20

var errLineTooLong = &intent.Error{Code: intent.CodeTranscriptTooLong, Message: "the line is longer than 1 MiB"}

// readLine returns the next line without its ending. It reads
// past a line that is too long without keeping it.
func readLine(in *bufio.Reader) ([]byte, error) {
	var line []byte
	for more := true; more; {
		var part []byte
		var err error
		if part, more, err = in.ReadLine(); err != nil && len(line) == 0 {
			return nil, err
		}
		if len(line) <= maxLine {
			line = append(line, part...)
		}
	}
	if len(line) > maxLine {
		return nil, errLineTooLong
	}
	// Files that were joined with cat keep their byte order marks.
	return bytes.TrimLeft(line, "\ufeff"), nil
}
