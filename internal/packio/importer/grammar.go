package importer

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/intently/intently/internal/rules/template"
)

// The limits on what rules, permutations and lists may expand to.
const (
	maxTemplate = 64 << 10 // bytes and parts of one sentence; a pack allows less once it is written
	maxNesting  = 32
	maxPermuted = 4
	maxPhrases  = 1000     // of one value of a list
	maxExpanded = 64 << 20 // bytes in all
)

// afford counts text that is made by repeating part of the input, where a
// small file could otherwise ask for any amount.
func (b *Bot) afford(at *node, size int) bool {
	if b.spent += size; b.spent > maxExpanded {
		b.noteOnce(at, "dropped what follows: the rules and lists expand to more than %d MiB", maxExpanded>>20)
	}
	return b.spent <= maxExpanded
}

type op int

const (
	opText op = iota
	opSlot
	opRule
	opSequence
	opChoice
	opOptional
	opPermutation
)

// An expr is a sentence pattern of hassil or LUIS.
type expr struct {
	op    op
	text  string // the words, or what stands between the brackets of a slot or rule
	parts []*expr
}

type grammarParser struct {
	rest string
	// special has the characters that aren't text.
	special string
}

const (
	hassilSyntax = `()[]{}<>|;\`
	luisSyntax   = `()[]{}|\`
)

func parseGrammar(text, special string) (*expr, error) {
	if len(text) > maxTemplate {
		return nil, errTooLarge
	}
	p := &grammarParser{rest: text, special: special}
	e, err := p.group(0)
	if err == nil && p.rest != "" {
		err = fmt.Errorf("%.1q closes nothing", p.rest)
	}
	return e, err
}

var (
	errTooLarge = fmt.Errorf("it expands to more than %d KiB", maxTemplate>>10)
	errTooDeep  = fmt.Errorf("its brackets and rules are nested more than %d deep, or a rule uses itself", maxNesting)
)

// group reads up to a closing bracket or the end.
func (p *grammarParser) group(depth int) (*expr, error) {
	if depth > maxNesting {
		return nil, errTooDeep
	}
	operands, choice, sequence := &expr{op: opPermutation}, &expr{op: opChoice}, &expr{op: opSequence}
	for p.rest != "" && p.rest[0] != ')' && p.rest[0] != ']' {
		c := p.rest[0]
		if c != '|' && (c != ';' || !strings.Contains(p.special, ";")) {
			part, err := p.atom(depth)
			if err != nil {
				return nil, err
			}
			sequence.parts = append(sequence.parts, part)
			continue
		}
		p.rest = p.rest[1:]
		choice.parts, sequence = append(choice.parts, sequence), &expr{op: opSequence}
		if c == ';' {
			operands.parts, choice = append(operands.parts, choice), &expr{op: opChoice}
		}
	}
	choice.parts = append(choice.parts, sequence)
	if operands.parts == nil {
		return choice, nil
	}
	operands.parts = append(operands.parts, choice)
	return operands, nil
}

func (p *grammarParser) atom(depth int) (*expr, error) {
	size := strings.IndexAny(p.rest, p.special)
	if size < 0 {
		size = len(p.rest)
	}
	if size > 0 {
		e := &expr{text: p.rest[:size]}
		p.rest = p.rest[size:]
		return e, nil
	}
	open := p.rest[:1]
	p.rest = p.rest[1:]
	closer := map[string]string{"(": ")", "[": "]", "{": "}", "<": ">"}[open]
	var e *expr
	closed := false
	switch open {
	case `\`:
		_, size := utf8.DecodeRuneInString(p.rest)
		e, p.rest, closed = &expr{text: p.rest[:size]}, p.rest[size:], true
	case "{", "<":
		if e = (&expr{op: opSlot}); open == "<" {
			e.op = opRule
		}
		e.text, p.rest, closed = strings.Cut(p.rest, closer)
		if e.text = strings.TrimSpace(e.text); closed && e.text == "" {
			return nil, fmt.Errorf("%s names nothing", open+closer)
		}
	case "(", "[":
		var err error
		if e, err = p.group(depth + 1); err != nil {
			return nil, err
		}
		if p.rest, closed = strings.CutPrefix(p.rest, closer); open == "[" {
			e = &expr{op: opOptional, parts: []*expr{e}}
		}
	default:
		return nil, fmt.Errorf("%q closes nothing", open)
	}
	if !closed {
		return nil, fmt.Errorf("%q is never closed", open)
	}
	return e, nil
}

// An expansion replaces rules and permutations by plain choices.
type expansion struct {
	// rule returns nil for a rule that isn't defined.
	rule    func(name string) (*expr, error)
	missing []string
	size    int
}

// expand returns nil if e can't be said without a missing rule. Where the rule
// is optional, or one choice of several, the rest stays.
func (x *expansion) expand(e *expr, depth int) (*expr, error) {
	if x.size += len(e.text) + 1; x.size > maxTemplate {
		return nil, errTooLarge
	}
	switch e.op {
	case opText, opSlot:
		return e, nil
	case opRule:
		rule, err := x.rule(e.text)
		switch {
		case err != nil:
			return nil, fmt.Errorf("in the rule <%s>, %w", e.text, err)
		case depth > maxNesting:
			return nil, errTooDeep
		case rule == nil:
			x.missing = append(x.missing, e.text)
			return nil, nil
		}
		return x.expand(rule, depth+1)
	case opPermutation:
		if len(e.parts) > maxPermuted {
			return nil, fmt.Errorf("it permutes more than %d parts", maxPermuted)
		}
		return x.expand(&expr{op: opChoice, parts: permutations(e.parts)}, depth)
	}
	out := &expr{op: e.op}
	for _, part := range e.parts {
		part, err := x.expand(part, depth)
		if err != nil {
			return nil, err
		}
		if part != nil {
			out.parts = append(out.parts, part)
		}
	}
	switch {
	case len(out.parts) == 0 && e.op == opOptional:
		return &expr{}, nil
	case len(out.parts) == 0 && e.op == opChoice, len(out.parts) < len(e.parts) && e.op == opSequence:
		return nil, nil
	case len(out.parts) == 1 && e.op != opOptional:
		return out.parts[0], nil
	}
	return out, nil
}

func permutations(parts []*expr) []*expr {
	space := &expr{text: " "}
	if len(parts) == 0 {
		return []*expr{space}
	}
	var all []*expr
	for i, first := range parts {
		for _, rest := range permutations(slices.Delete(slices.Clone(parts), i, i+1)) {
			all = append(all, &expr{op: opSequence, parts: []*expr{space, first, rest}})
		}
	}
	return all
}

// slots calls f for each slot, in order.
func (e *expr) slots(f func(*expr)) {
	if e.op == opSlot {
		f(e)
	}
	for _, part := range e.parts {
		part.slots(f)
	}
}

// write spells an expanded expr as a template. In brackets, a choice needs none of its own.
func (e *expr) write(slot func(*expr) *Slot, inBrackets bool) string {
	switch e.op {
	case opText:
		return template.Escape(e.text)
	case opSlot:
		return "{" + slot(e).Name + "}"
	}
	parts := make([]string, len(e.parts))
	for i, part := range e.parts {
		parts[i] = part.write(slot, e.op != opSequence)
	}
	if e.op == opSequence {
		return strings.Join(parts, "")
	}
	// A space that every choice has at one end reads better outside the brackets.
	var before, after string
	if e.op == opChoice && !slices.ContainsFunc(parts, func(s string) bool { return !strings.HasPrefix(s, " ") || !strings.HasSuffix(s, " ") }) && !inBrackets {
		before, after = " ", " "
		for i := range parts {
			parts[i] = strings.TrimSpace(parts[i])
		}
	}
	choices := len(parts)
	parts = slices.DeleteFunc(parts, func(s string) bool { return s == "" })
	switch joined := strings.Join(parts, "|"); {
	case len(parts) == 0:
		return before
	case e.op == opOptional || len(parts) < choices:
		return before + "[" + joined + "]" + after
	case inBrackets:
		return joined
	default:
		return before + "(" + joined + ")" + after
	}
}

// needsWords reports whether every way of saying e has more than free text.
func (e *expr) needsWords(slot func(*expr) *Slot) bool {
	needs := func(part *expr) bool { return part.needsWords(slot) }
	switch e.op {
	case opText:
		return strings.Trim(e.text, " ?!.,") != ""
	case opSlot:
		return slot(e).Type != typeText
	case opSequence:
		return slices.ContainsFunc(e.parts, needs)
	case opChoice:
		return !slices.ContainsFunc(e.parts, func(part *expr) bool { return !needs(part) })
	}
	return false
}

// longTemplate, in bytes, leaves a pack's limit room for fixed values.
const longTemplate = 12 << 10

// split returns e once for each option of its largest choice that isn't optional, or nil.
func (e *expr) split() (versions []*expr) {
	if e.op == opChoice {
		return e.parts
	}
	if e.op != opSequence || len(e.parts) == 0 {
		return nil
	}
	largest := slices.Index(e.parts, slices.MaxFunc(e.parts, func(a, b *expr) int { return a.size() - b.size() }))
	for _, option := range e.parts[largest].split() {
		version := &expr{op: opSequence, parts: slices.Clone(e.parts)}
		version.parts[largest] = option
		versions = append(versions, version)
	}
	return versions
}

func (e *expr) size() int {
	size := len(e.text) + 1
	for _, part := range e.parts {
		size += part.size()
	}
	return size
}

// template adds an expanded expr to an intent.
func (b *Bot) template(at *node, in *Intent, e *expr, slot func(*expr) *Slot, fixed ...template.Fixed) {
	p := Phrase{tidy(e.write(slot, false)), b.locale}
	// What a template is too long for, each of its choices may fit.
	if len(p.Text) > longTemplate && e.split() != nil {
		for _, part := range e.split() {
			if b.afford(at, len(p.Text)) {
				b.template(at, in, part, slot, fixed...)
			}
		}
		return
	}
	for _, f := range fixed {
		p.Text += " " + f.String()
	}
	free := false
	e.slots(func(s *expr) { free = free || slot(s).Type == typeText })
	if free && !e.needsWords(slot) {
		b.note(at, "dropped %.80q of %s: free text alone would match every sentence", p.Text, in.ID)
		return
	}
	graph, err := template.Compile(p.Text)
	if err != nil {
		b.spent += maxTemplate // it may have been slow to refuse
		b.note(at, "dropped %.80q of %s: %v", p.Text, in.ID, err)
		return
	}
	for _, state := range graph {
		b.spent += len(state.Edges)
	}
	if key := (Phrase{"\x00" + p.Text, p.Locale}); !in.has[key] { // apart from the examples
		in.has[key], in.Templates = true, append(in.Templates, p)
	}
}

// phrases lists every way of saying an expanded expr that has no slots.
func (e *expr) phrases() ([]string, error) {
	var out []string
	switch e.op {
	case opText:
		return []string{e.text}, nil
	case opSlot:
		return nil, errors.New("a list's value can't hold another list")
	case opSequence, opOptional:
		out = []string{""}
	}
	for _, part := range e.parts {
		ends, err := part.phrases()
		if err != nil {
			return nil, err
		}
		if len(out)+len(ends) > maxPhrases || e.op == opSequence && len(out)*len(ends) > maxPhrases {
			return nil, fmt.Errorf("it can be said in more than %d ways", maxPhrases)
		}
		if e.op != opSequence {
			out = append(out, ends...)
			continue
		}
		starts := out
		out = nil
		for _, start := range starts {
			for _, end := range ends {
				if len(start)+len(end) > 1024 {
					return nil, errors.New("it is longer than 1 KiB")
				}
				out = append(out, start+end)
			}
		}
	}
	return out, nil
}
