package dialog

import (
	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/schema"
)

// A Meaning is what the engine makes of a sentence, without the conversation.
type Meaning interface {
	// Requests returns what the sentence asks for, in order: at least one, which
	// may be unknown. last, which may be nil, is the intent that the user asked
	// for just before. Each call returns new frames.
	Requests(last *schema.Intent) []Request
	// Frame returns a request for an intent that the conversation chose.
	Frame(in *schema.Intent, values []entity.Entity, why string) *frame.Frame
	// Settled reports whether a rule covers the whole sentence.
	Settled() bool
	// Owned reports whether the packs give the sentence a meaning of their own,
	// as they may for "again".
	Owned() bool
	// Active reports whether the request's states, packs and locale allow an intent.
	Active(in *schema.Intent) bool
	// Negated reports whether the sentence asks for an intent not to be done.
	Negated(in *schema.Intent) bool
	// Language returns the sentence's base language.
	Language() string

	// Complete adds the defaults of the slots that values leave empty. It also
	// returns the required slots that have no valid value.
	Complete(in *schema.Intent, values []entity.Entity) (all []entity.Entity, missing []string)
	// Default returns a value, in the form that a pack gives it, as a slot's default.
	Default(slot *schema.Slot, value any) entity.Entity
	// Recall makes a value that wasn't said in this sentence the value of a slot.
	Recall(slot *schema.Slot, e entity.Entity, hint string) entity.Entity
	// Repeat is Recall for a request that is made anew: "in five minutes" is five
	// minutes from now.
	Repeat(slot *schema.Slot, e entity.Entity, hint string) entity.Entity
	// Chosen returns an ambiguous value with one of its choices in place.
	Chosen(slot *schema.Slot, e entity.Entity, choice string) entity.Entity
}

// A Request is one thing that a sentence asks for.
type Request struct {
	Frame *frame.Frame `json:"request"`
	// Rivals has a frame for each intent that ties, Frame's own first. It is
	// empty unless Frame is ambiguous.
	Rivals []*frame.Frame `json:"rivals,omitempty"`
	// Text is the request's part of the sentence. It is needed only if the
	// request is unknown and one of several.
	Text string `json:"text,omitempty"`
}

// A Response is a sentence as a reaction to what came before.
type Response interface {
	// Act returns what the sentence does, if that is all that it does.
	Act() Act
	// Aside returns how the sentence talks about a question without answering it.
	Aside() Aside
	// Answer reads the sentence as values for a request.
	Answer(form Form) Answer
	// Choose returns which of some options the sentence picks.
	Choose(options []string) (int, bool)
	// Reference returns how the sentence points at a value, if it does.
	Reference() Reference
	// Echoes reports whether the sentence is a yes that goes on only to repeat an
	// intent's verb: "yes, delete it".
	Echoes(in *schema.Intent) bool
	// Agrees reports whether it begins with a plain yes, and has no word of doubt.
	Agrees() bool
	// Hedges reports whether it begins with a yes or a no, and goes on.
	Hedges() bool
	// Corrects reports whether it may take something back: "sorry, …".
	Corrects() bool
	// Overrules reports whether it surely does: "no, …", "… instead".
	Overrules() bool
	// Withdraws reports whether it begins by dropping the request that asks for a
	// slot, and goes on: "never mind, I found it".
	Withdraws(slot *schema.Slot) bool
	// Interrupts reports whether it announces a change of subject: "oh wait, …".
	Interrupts() bool
	// Announces reports whether some bytes of it are nothing but such an announcement.
	Announces(start, end int) bool
	// Continues reports whether it asks for the last request with another value:
	// "same for the hall", "eggs too".
	Continues() bool
	// MayHold reports whether any of its words could be a value of a slot.
	MayHold(slot *schema.Slot) bool
}

// An Act is a dialog act: a sentence that means something only in a conversation.
type Act uint8

// The acts.
const (
	NoAct Act = iota
	Yes
	No
	Cancel
	Again
)

// An Aside is a remark about a question that leaves it open.
type Aside uint8

// The asides.
const (
	NoAside Aside = iota
	Wait          // "hold on"
	Pardon        // "what did you say?", "why do you ask?"
	Options       // "what are the options?"
)

// A Reference is how a sentence points at a value that it doesn't say.
type Reference uint8

// The references.
const (
	NoReference Reference = iota
	Earlier               // "it"
	EarlierAll            // "them"
	EarlierFile           // "that file"
	ActiveFile            // "this file"
)

// A Form is a request that a sentence may add values to, or correct.
type Form struct {
	Intent *schema.Intent
	// Values are those that it has so far.
	Values []entity.Entity
	// Asked is the slot that the user was asked for, if any.
	Asked *schema.Slot
	// Number is the "5" of an earlier answer, whose unit the user was asked for.
	Number string
}

// An Answer is what a sentence gives a Form.
type Answer struct {
	// Values replace those that their slots had.
	Values []entity.Entity
	// Refused names the slots whose values were taken back and not replaced: "not the kitchen".
	Refused []string
	Fit     Fit
	// Request is true unless the sentence reads better as an answer than as a request of its own.
	Request bool
	// Question is true if Verbatim text is a question.
	Question bool
	// Further has the requests that follow the answer: "the hall, and lock the door".
	Further []Request
	// Joined is true if several values for one slot are all meant: "the hall and the porch".
	Joined bool
	// NewItem is true if the values share no details with those before: "and a cola".
	NewItem bool
	// Doubtful is true if a value may be an everyday word: the "back" of "I'll be back".
	Doubtful bool
	// Unexplained has the words that could change the request: "the porch, at sunset".
	Unexplained []frame.Unexplained
	// Number is set, in place of Values, if the answer is a number that lacks its unit.
	Number string
}

// Fit says how much of a sentence an Answer accounts for.
type Fit uint8

// The fits, from the worst to the best.
const (
	NoFit    Fit = iota // it has no value
	Loose               // values among other words: "I suppose 7 would do"
	Verbatim            // the whole sentence, for free text that may be a sentence
	Worded              // values among the intent's own words: "I'll pay cash"
	Bare                // nothing but values and what introduces them: "make it 3 adults"
)
