package dialog

import (
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/history"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/pack"
)

// The ContextHint of a value that the sentence doesn't say.
const (
	hintActive   = "the active file"
	hintHistory  = "from an earlier turn"
	hintRepeated = "from the request that is repeated"
	hintPending  = "said earlier in this request"
)

// recalledTurns is how far back "it" looks, whatever the store keeps.
const recalledTurns = 10

// TurnID returns the ID in the history of a plan's part.
func TurnID(id string, part int) string { return id + "." + strconv.Itoa(part) }

// oneSentence reports whether two turns of the history are requests of one sentence.
func oneSentence(a, b history.Turn) bool {
	id, _, ok := strings.Cut(a.ID, ".")
	return ok && strings.HasPrefix(b.ID, id+".")
}

// understand returns what the sentence means after the user's earlier turns. If
// it corrects the last request, replaces has the values that ran.
func (t *turn) understand() (requests []Request, replaces []entity.Entity) {
	if requests, replaces = t.fromLast(); requests != nil {
		t.plan.InContext = true
		return requests, replaces
	}
	return t.ownRequests(), nil
}

// Leans reports whether a sentence has its meaning from the user's last request.
func Leans(in Input) bool {
	t := turn{Input: in}
	requests, _ := t.fromLast()
	return requests != nil
}

// ownRequests returns the requests in the sentence's own words, with what "it" stands for.
func (t *turn) ownRequests() []Request {
	var last *schema.Intent
	if turns := t.lastRequests(); len(turns) > 0 && t.Now.Sub(turns[0].Time) <= questionLife {
		last = t.Schema.Intent(turns[0].Intent)
	}
	requests := t.Meaning.Requests(last)
	for _, rival := range requests[0].Rivals {
		t.resolveReference(rival, 0)
	}
	others := t.resolveReference(requests[0].Frame, t.MaxRequests-len(requests))
	requests = slices.Insert(requests, 1, others...)
	// With no question open, "cancel it" is about what was looked up, or else may only mean "never mind".
	if f := requests[0].Frame; last != nil && f.Intent != frame.Unknown && t.Response.Act() == Cancel && !t.Meaning.Owned() {
		if !f.Complete() {
			return []Request{{Frame: t.Meaning.Frame(nil, nil, "there is nothing to cancel")}}
		}
		f.RequiresConfirmation = f.RequiresConfirmation || last.IsCommand() || len(f.Entities) == 0
	}
	for _, r := range requests {
		for _, f := range append(r.Rivals, r.Frame) {
			t.addDefaults(f)
		}
	}
	return requests
}

func isSmallTalk(in *schema.Intent) bool { return in.Category == pack.CategoryConversational }

// recent returns the user's last turns, the newest first.
func (t *turn) recent() []history.Turn {
	if t.Earlier != nil {
		t.turns, t.Earlier = recalled(t.Earlier), nil // it is read once
	}
	return t.turns
}

func recalled(earlier iter.Seq[history.Turn]) (turns []history.Turn) {
	for turn := range earlier {
		if turns = append(turns, turn); len(turns) == recalledTurns {
			break
		}
	}
	return turns
}

// lastRequests returns the requests of the user's last sentence that was more than
// small talk or noise, the last one first. It returns none unless all reached a handler.
func (t *turn) lastRequests() (requests []history.Turn) {
	for _, turn := range t.recent() {
		in := t.Schema.Intent(turn.Intent)
		status := Status(turn.Status)
		dispatched := status == Executed || status == Failed || status == Unhandled || status == Ready
		switch {
		case len(requests) > 0 && !oneSentence(requests[0], turn):
			return requests
		case turn.Intent == frame.Unknown || in != nil && isSmallTalk(in):
		case in == nil || !dispatched || !t.Meaning.Active(in) || turn.Time.Sub(t.Now) > clockSkew:
			return requests
		default:
			requests = append(requests, turn)
		}
	}
	return requests
}

// fromLast returns the last request again, as it was or with values replaced,
// or nil if the sentence doesn't ask for that. It is confirmed anew like any other.
func (t *turn) fromLast() (requests []Request, replaces []entity.Entity) {
	last := t.lastRequests()
	if len(last) == 0 {
		return nil, nil
	}
	act := t.Response.Act()
	corrects := act == NoAct && t.Response.Corrects()
	continues := act == NoAct && t.Response.Continues()
	if act != Again && !corrects && !continues || t.Meaning.Owned() {
		return nil, nil
	}
	in := t.Schema.Intent(last[0].Intent)
	if act == Again {
		for _, turn := range slices.Backward(last[:min(len(last), t.MaxRequests)]) {
			requests = append(requests, t.repeat(turn, Answer{}))
		}
		return requests, nil
	}
	answer := t.Response.Answer(Form{Intent: in, Values: last[0].Entities})
	fits := answer.Fit == Bare || answer.Fit == Worded && t.meansNothingElse(in, answer)
	tooLate := corrects && t.Now.Sub(last[0].Time) > confirmationLife
	if !fits || tooLate || len(answer.Values) == 0 || !corrects && t.Meaning.Negated(in) {
		return nil, nil
	}
	answer.NewItem = answer.NewItem && !corrects
	r := t.repeat(last[0], answer)
	if corrects && in.IsCommand() && Status(last[0].Status) != Failed {
		r.Frame.RequiresConfirmation, replaces = true, slices.Clone(last[0].Entities)
		for i, e := range replaces {
			replaces[i].Start, replaces[i].End, replaces[i].Normalized = -1, -1, t.inZone(e).Normalized
		}
	}
	return []Request{r}, replaces
}

// meansNothingElse reports whether the sentence is no clear request for another intent.
func (t *turn) meansNothingElse(in *schema.Intent, answer Answer) bool {
	requests := t.Meaning.Requests(in)
	return len(requests) == 1 && (requests[0].Frame.Intent == in.ID || !answer.Request || !t.isClear(requests))
}

// repeat returns a turn's request, with an answer's values in place of its own.
func (t *turn) repeat(turn history.Turn, answer Answer) Request {
	in := t.Schema.Intent(turn.Intent)
	values := slices.Clone(answer.Values)
	var forgotten []string
	for _, e := range turn.Entities {
		slot := in.Slot(e.Slot)
		replaced := slices.ContainsFunc(answer.Values, func(v entity.Entity) bool { return v.Slot == e.Slot })
		switch {
		case slot == nil || replaced:
		case answer.NewItem && !slot.Required && e.Metadata.ContextHint != frame.HintFixed:
		case e.Metadata.ContextHint == frame.HintDefault && slot.DefaultValue != nil:
		case e.Metadata.Sensitive: // the store doesn't keep it
			forgotten = append(forgotten, e.Slot)
		default:
			values = append(values, t.Meaning.Repeat(slot, t.inZone(e), hintRepeated))
		}
	}
	f := t.Meaning.Frame(in, values, "it repeats the last request")
	t.addDefaults(f)
	t.setValues(f, in, nil, forgotten...)
	f.Negated, f.Access = false, in.Access // "not 17, 18" refuses a value, and not the request
	if in.IsCommand() {
		f.RequiresConfirmation = f.RequiresConfirmation || answer.Doubtful
		if !in.Lenient {
			f.Unexplained = answer.Unexplained
		}
	}
	return Request{Frame: f}
}

// addDefaults gives the host's defaults to the slots that the user left empty.
func (t *turn) addDefaults(f *frame.Frame) {
	in := t.Schema.Intent(f.Intent)
	if in == nil || len(t.Defaults) == 0 {
		return
	}
	for _, slot := range in.Slots {
		if value := t.Defaults[slot.Name]; value != nil && isOpen(f, slot) {
			t.setValues(f, in, []entity.Entity{t.Meaning.Default(slot, value)})
		}
	}
}

func isOpen(f *frame.Frame, slot *schema.Slot) bool {
	e, filled := f.Slot(slot.Name)
	return !filled || e.Metadata.ContextHint == frame.HintDefault
}

// resolveReference fills the slot that "it", "them" or "this file" stands for. If
// that is several values and the slot takes one, it returns a request for each of
// the others, or leaves the slot empty if there is no room for so many.
func (t *turn) resolveReference(f *frame.Frame, room int) (others []Request) {
	in := t.Schema.Intent(f.Intent)
	nothingToMean := t.ActiveFile == "" && len(t.recent()) == 0
	if in == nil || len(in.Slots) == 0 || nothingToMean || t.Response.Reference() == NoReference {
		return nil
	}
	var open []*schema.Slot
	for _, slot := range in.Slots {
		// "Cancel it" doesn't mean at the time that something else was for.
		kind, _ := slot.EntityType()
		thing := slot.Kind != "" && (kind == entity.TypeCustom || kind == entity.TypeFilePath || kind == entity.TypeCodeSymbol || kind == entity.TypeLineNumber)
		switch {
		case slot.New:
		case isOpen(f, slot) && (thing || slot.Required || slot.Kind == "" && len(in.Slots) == 1):
			open = append(open, slot)
		case thing && slot.Index == 0:
			return nil // the request has its object, so a pronoun stands for that
		}
	}
	values := t.referents(open)
	if len(values) > 1 && !in.Slot(values[0].Slot).Repeats {
		if len(values)-1 > room || f.Metadata.Ambiguous {
			return nil
		}
		for _, value := range values[1:] {
			other := *f
			t.setValues(&other, in, []entity.Entity{value})
			others = append(others, Request{Frame: &other})
		}
		values = values[:1]
	}
	if len(values) > 0 {
		t.setValues(f, in, values)
	}
	return others
}

// referents returns the values that the sentence points at, all for one of slots.
func (t *turn) referents(slots []*schema.Slot) (values []entity.Entity) {
	reference := t.Response.Reference()
	if len(slots) == 0 || reference == NoReference {
		return nil
	}
	slotFor := func(e entity.Entity) *schema.Slot {
		for _, slot := range slots {
			kind, name := slot.EntityType()
			meant := reference == Earlier || reference == EarlierAll || kind == entity.TypeFilePath
			if kind == e.Type && name == e.Name && (slot.Kind != "" || slot.Name == e.Slot) && meant {
				return slot
			}
		}
		return nil
	}
	if reference == ActiveFile {
		file := entity.Entity{Type: entity.TypeFilePath, Value: t.ActiveFile, Normalized: t.ActiveFile, Confidence: 1,
			Metadata: entity.Metadata{Source: entity.SourceRule, Resolved: true}}
		if slot := slotFor(file); slot != nil && t.ActiveFile != "" {
			return []entity.Entity{t.Meaning.Recall(slot, file, hintActive)}
		}
		return nil
	}
	var found history.Turn
	var foundSlot string
	for _, turn := range t.recent() {
		if len(values) > 0 && !oneSentence(found, turn) {
			break
		}
		// The last of a turn's values: after a rename, "it" has the new name.
		for _, e := range slices.Backward(turn.Entities) {
			slot := slotFor(e)
			unsaid := e.Metadata.ContextHint == frame.HintDefault || e.Metadata.ContextHint == frame.HintFixed
			if slot == nil || e.Metadata.Sensitive || unsaid {
				continue
			}
			if len(values) == 0 {
				found, foundSlot = turn, e.Slot
			}
			if turn.Intent == found.Intent && e.Slot == foundSlot {
				values = slices.Insert(values, 0, t.Meaning.Recall(slot, t.inZone(e), hintHistory))
			}
			if reference != EarlierAll {
				return values
			}
		}
	}
	return values
}

// inZone puts a stored date back into the user's zone, of which JSON keeps only the offset.
func (t *turn) inZone(e entity.Entity) entity.Entity {
	if date, ok := e.Normalized.(entity.Date); ok {
		date.Start, date.End = date.Start.In(t.Now.Location()), date.End.In(t.Now.Location())
		e.Normalized = date
	}
	return e
}

func sameValue(a, b entity.Entity) bool {
	if x, ok := a.Normalized.(entity.Date); ok {
		y, _ := b.Normalized.(entity.Date)
		return x.Start.Equal(y.Start) && x.End.Equal(y.End)
	}
	return reflect.DeepEqual(a.Normalized, b.Normalized)
}
