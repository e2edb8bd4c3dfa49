// Package prompt words what a Processor says to its user. The sentences are
// the messages of a language.
package prompt

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/pack"
)

// Wording is one language's sentences.
type Wording struct {
	*lang.Language
	Cancelled, GaveUp, Declined, Unknown string
}

// In returns the wording for a base language.
func In(language string) Wording { return Of(lang.For(language)) }

// Of returns the wording of a language.
func Of(l *lang.Language) Wording {
	return Wording{l, l.Message("cancelled"), l.Message("gaveUp"), l.Message("declined"), l.Message("unknown")}
}

// ForSlot asks for a slot's value. problem says what was wrong with the last one.
func (w Wording) ForSlot(slot pack.Slot, problem string) string {
	question := cmp.Or(slot.Prompt, w.Message("slot", label(slot.Name)))
	for _, locale := range slices.Sorted(maps.Keys(slot.Prompts)) {
		if text.BaseLanguage(locale) == w.Code() {
			question = slot.Prompts[locale]
			break
		}
	}
	if problem == "" {
		return question
	}
	return w.Message("invalid", problem, question)
}

// ForChoice offers numbered options.
func (w Wording) ForChoice(options []string) string {
	numbered := make([]string, len(options))
	for i, option := range options {
		numbered[i] = w.Message("option", strconv.Itoa(i+1), option)
	}
	return w.Message("choice", strings.Join(numbered, w.Message("separator")))
}

// ForConfirmation names an action and the values that it would run with.
func (w Wording) ForConfirmation(action string, entities []entity.Entity, modifiers []string) string {
	var values []string
	for _, e := range entities {
		if e.Slot != "" {
			values = append(values, w.Message("value", label(e.Slot), shown(e)))
		}
	}
	values = append(values, modifiers...)
	if action = strings.TrimRight(action, ".。"); len(values) == 0 {
		return w.Message("confirm", action)
	}
	return w.Message("confirmValues", action, strings.Join(values, w.Message("separator")))
}

// label turns newName and new_name into "new name".
func label(name string) string {
	var b strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(name[i-1])) {
			b.WriteByte(' ')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return strings.ReplaceAll(b.String(), "_", " ")
}

func shown(e entity.Entity) string {
	if e.Metadata.Sensitive {
		return "••••"
	}
	switch v := e.Normalized.(type) {
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case entity.Date:
		layout, unit := "2006-01-02 15:04", time.Hour
		if v.Grain != entity.GrainSecond && v.Grain != entity.GrainMinute && v.Grain != entity.GrainHour {
			layout, unit = time.DateOnly, 25*time.Hour
			v.End = v.End.Add(-time.Second) // the last day, not the one after it
		}
		if v.End.Sub(v.Start) <= unit {
			return v.Start.Format(layout)
		}
		return v.Start.Format(layout) + " – " + v.End.Format(layout)
	}
	return fmt.Sprint(e.Normalized)
}
