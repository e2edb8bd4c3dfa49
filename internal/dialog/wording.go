package dialog

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/text"
)

// mostOffered is the longest list of values that is read out.
const mostOffered = 10

// A wording words what is said to the user, in one language.
type wording struct {
	language *lang.Language
	hosts    map[string]map[string]string
	now      time.Time
}

func newWording(language string, hosts map[string]map[string]string, now time.Time) wording {
	return wording{lang.For(language), hosts, now}
}

// say returns a message, the host's if it has one, with values for {0}, {1} and so on.
func (w wording) say(name string, values ...string) string {
	for _, language := range []string{w.language.Code(), ""} {
		if message, ok := w.hosts[language][name]; ok {
			var pairs []string
			for i, value := range values {
				pairs = append(pairs, "{"+strconv.Itoa(i)+"}", value)
			}
			return strings.NewReplacer(pairs...).Replace(message) // in one pass, so a value's "{1}" stays as it is
		}
	}
	return w.language.Message(name, values...)
}

// local returns a pack's text in the wording's language, or else its general one.
func (w wording) local(general string, byLocale map[string]string) string {
	for _, locale := range slices.Sorted(maps.Keys(byLocale)) {
		if text.BaseLanguage(locale) == w.language.Code() {
			return byLocale[locale]
		}
	}
	return general
}

// list joins items, the last two with the message "and" or "or".
func (w wording) list(conjunction string, items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return w.say(conjunction, strings.Join(items[:last], w.say("separator")), items[last])
}

// slotQuestion asks for a slot's value, after saying what was wrong with the last one.
func (w wording) slotQuestion(slot *schema.Slot, q *Task) string {
	if q.Number != "" {
		return w.say("unit", q.Number)
	}
	question := cmp.Or(q.Prompt, w.local(slot.Prompt, slot.Prompts), w.say("slot", slot.Label()))
	invalid := invalidValue(q.Frame, slot.Name)
	if invalid == nil {
		return question
	}
	return w.complaint(slot, *invalid, question)
}

// complaint says why a value won't do, and asks again.
func (w wording) complaint(slot *schema.Slot, e entity.Entity, question string) string {
	said := cmp.Or(e.Value, w.value(e))
	if e.Metadata.Sensitive {
		said = w.say("hidden")
	}
	if own := w.local(slot.Complaint, slot.Complaints); own != "" {
		return strings.NewReplacer("{"+slot.Name+"}", said).Replace(own) + " " + question
	}
	limit := func(n *float64) string {
		if slot.Kind == extract.Duration {
			return w.duration(time.Duration(*n * float64(time.Second)))
		}
		return w.number(*n)
	}
	problem := e.Metadata.ValidationError
	outOfRange := strings.HasPrefix(problem, frame.ProblemRange)
	switch {
	case outOfRange && slot.Low != nil && slot.High != nil:
		return w.say("between", limit(slot.Low), limit(slot.High), question)
	case outOfRange && slot.Low != nil:
		return w.say("atLeast", limit(slot.Low), question)
	case outOfRange && slot.High != nil:
		return w.say("atMost", limit(slot.High), question)
	case problem == frame.ProblemUnlisted || problem == extract.ProblemMissing:
		return w.say("unlisted", said, question)
	case strings.HasPrefix(problem, frame.ProblemShape):
		return w.say("malformed", said, question)
	}
	return w.say("invalid", strings.TrimRight(problem, "."), question)
}

// offer lists what a slot takes, if that is a short list, before its question.
func (w wording) offer(s *schema.Schema, slot *schema.Slot, question string) string {
	def := s.Entities[slot.Kind]
	if def == nil || slot.Sensitive || len(def.Names) == 0 {
		return question
	}
	names := make([]string, min(len(def.Names), mostOffered))
	for i := range names {
		names[i] = spaced(def.Names[i])
	}
	if len(def.Names) > mostOffered {
		const samples = 3
		return w.say("someOptions", w.list("or", names[:samples]), question)
	}
	return w.say("options", w.list("or", names), question)
}

// choice offers numbered options.
func (w wording) choice(options []string) string {
	numbered := make([]string, len(options))
	for i, option := range options {
		numbered[i] = w.say("option", strconv.Itoa(i+1), option)
	}
	return w.say("choice", strings.Join(numbered, w.say("separator")))
}

// confirmation asks whether to run a request, and says which of the user's words it would ignore.
func (w wording) confirmation(in *schema.Intent, f *frame.Frame, replaces []entity.Entity) string {
	var ignored []string
	message := "cannot"
	for _, u := range f.Unexplained {
		// Other words may only be a wording that the pack lacks.
		if u.Reason != frame.ReasonWords {
			ignored = append(ignored, w.say("quoted", u.Text))
		}
		if u.Reason == frame.ReasonTime {
			message = "cannotLater"
		}
	}
	own, worded := w.ownWording(in, f, replaces)
	isQuestion := strings.ContainsAny(own[max(len(own)-len("？"), 0):], "?？؟")
	switch {
	case isQuestion && len(ignored) > 0:
		return w.say("ignoring", w.list("and", ignored), own)
	case isQuestion:
		return own
	case len(ignored) > 0:
		return w.say(message, w.lower(w.action(in, f, replaces)), w.list("or", ignored))
	case worded || len(f.Unexplained) > 0:
		return w.say("offer", w.action(in, f, replaces))
	}
	if values := w.values(in, f, replaces, nil); values != "" {
		return w.say("confirmValues", description(in, f), values)
	}
	return w.say("confirm", description(in, f))
}

// action names a request with its values: "Unlock the front door", or "Unlock a door (front)".
func (w wording) action(in *schema.Intent, f *frame.Frame, replaces []entity.Entity) string {
	if own, ok := w.ownWording(in, f, replaces); ok {
		return strings.TrimRight(own, ".。?？؟")
	}
	if values := w.values(in, f, replaces, nil); values != "" {
		return w.say("withValues", description(in, f), values)
	}
	return description(in, f)
}

// ownWording fills in the pack's confirmation. A part in square brackets is left
// out if one of its slots is empty, and the values that it doesn't name are added:
// nobody should agree to what they haven't heard.
func (w wording) ownWording(in *schema.Intent, f *frame.Frame, replaces []entity.Entity) (string, bool) {
	rest := w.local(in.ConfirmationPrompt, in.ConfirmationPrompts)
	if rest == "" {
		return "", false
	}
	var named []string
	fill := func(part string) (string, bool) {
		var pairs, slots []string
		for _, slot := range in.Slots {
			if mark := "{" + slot.Name + "}"; strings.Contains(part, mark) {
				value := w.slotValue(slot, f, replaces, w.value)
				if value == "" {
					return "", false
				}
				pairs, slots = append(pairs, mark, value), append(slots, slot.Name)
			}
		}
		named = append(named, slots...)
		return strings.NewReplacer(pairs...).Replace(part), true
	}
	said := ""
	for rest != "" {
		var fixed, optional string
		fixed, rest, _ = strings.Cut(rest, "[")
		optional, rest, _ = strings.Cut(rest, "]")
		fixed, ok := fill(fixed)
		if !ok {
			return "", false
		}
		if optional, _ = fill(optional); optional == "" {
			fixed = strings.TrimRight(fixed, " ")
		}
		said += fixed + optional
	}
	if others := w.values(in, f, replaces, named); others != "" {
		body := strings.TrimRight(said, ".。?？؟")
		said = w.say("withValues", body, others) + said[len(body):]
	}
	return said, true
}

// values lists a request's values and modifiers, but for the slots that are named elsewhere.
func (w wording) values(in *schema.Intent, f *frame.Frame, replaces []entity.Entity, named []string) string {
	var all []string
	for _, slot := range in.Slots {
		value := w.slotValue(slot, f, replaces, w.quotedValue)
		if value == "" || slices.Contains(named, slot.Name) {
			continue
		}
		// "Kitchen" and "tomorrow" speak for themselves; "17" and one of two accounts don't.
		alike := slices.ContainsFunc(in.Slots, func(other *schema.Slot) bool { return other != slot && other.Kind == slot.Kind })
		if alike || slot.Sensitive || slot.Kind == extract.Number || slot.Kind == extract.Line {
			value = w.say("value", slot.Label(), value)
		}
		all = append(all, value)
	}
	return strings.Join(append(all, f.Modifiers...), w.say("separator"))
}

// slotValue words the values of a slot, with those that they replace.
func (w wording) slotValue(slot *schema.Slot, f *frame.Frame, replaces []entity.Entity, word func(entity.Entity) string) string {
	all := func(entities []entity.Entity) string {
		var values []string
		for _, e := range entities {
			if e.Slot == slot.Name && e.Metadata.ContextHint != frame.HintFixed {
				values = append(values, word(e))
			}
		}
		return w.list("and", values)
	}
	is, was := all(f.Entities), all(replaces)
	if is != "" && was != "" && is != was {
		return w.say("instead", is, was)
	}
	return is
}

// lower fits a description into a sentence, unless it begins with a name such as "PIN".
func (w wording) lower(s string) string {
	first, n := utf8.DecodeRuneInString(s)
	if second, _ := utf8.DecodeRuneInString(s[n:]); n == 0 || !unicode.IsLower(second) || w.say("lowercase") == "no" {
		return s
	}
	return string(unicode.ToLower(first)) + s[n:]
}

func description(in *schema.Intent, f *frame.Frame) string {
	if in == nil || in.Description == "" {
		return f.Intent
	}
	return strings.TrimRight(in.Description, ".。")
}

func spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }
