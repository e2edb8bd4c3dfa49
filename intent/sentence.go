package intent

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/dialog"
	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/redact"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
)

// A sentence is the engine's work on a request, as the dialog sees it.
type sentence struct {
	*engine.Analysis
	j *judgement
}

// understood returns the part of the dialog's input that comes from the engine.
func (j *judgement) understood() dialog.Input {
	s := sentence{j.analysis, j}
	return dialog.Input{Schema: j.engine.Schema, Meaning: s, Response: s, MaxRequests: 1}
}

// slotSecrets returns where the sentence may fill a sensitive slot.
func (j *judgement) slotSecrets() []redact.Span {
	if j.analysis == nil {
		return nil
	}
	return asSpans(j.analysis.Sensitive())
}

func asSpans(secrets []syntax.Range) (spans []redact.Span) {
	for _, r := range secrets {
		spans = append(spans, redact.Span{Start: r.From, End: r.To, Kind: redact.Custom})
	}
	return spans
}

func (s sentence) intent(in *schema.Intent) *engine.Intent { return s.j.engine.Intent(in.ID) }

func slotOf(slot *schema.Slot) *engine.Slot {
	return engine.SlotFor(slot)
}

func (s sentence) Requests(last *schema.Intent) []dialog.Request {
	j, scores := s.j, s.Scores()
	j.tied = 0
	// By themselves these words ask for nothing, whatever they resemble.
	if s.Act() != dialog.NoAct && !s.Owned() {
		scores = nil
	}
	if last != nil {
		scores = s.favour(s.intent(last), scores)
	}
	res := j.decide(scores)
	r := dialog.Request{Frame: frameOf(res)}
	if res.Metadata.Ambiguous {
		for _, id := range append([]Alternative{{Intent: res.Intent}}, res.Alternatives[:j.tied]...) {
			in := j.engine.Intent(id.Intent)
			rival := j.result(engine.Score{Intent: in, Confidence: 1, Proposed: "the user chose it"}, j.slots(in))
			rival.Metadata.Method = res.Metadata.Method
			r.Rivals = append(r.Rivals, frameOf(rival))
		}
	}
	return []dialog.Request{r}
}

// followUpOdds multiplies the odds of the intent that a follow-up follows.
const followUpOdds = 2

// favour returns the scores with the last request's intent counting for more,
// if the sentence follows it up or ties.
func (s sentence) favour(last *engine.Intent, scores []engine.Score) []engine.Score {
	i := slices.IndexFunc(scores, func(s engine.Score) bool { return s.Intent == last })
	if _, tied := s.j.p.pick(scores); i < 0 || len(tied) == 0 && (s.Settled() || !s.FollowsUp()) {
		return scores
	}
	scores = slices.Clone(scores)
	total := 1 + (followUpOdds-1)*scores[i].Confidence
	scores[i].Confidence *= followUpOdds
	for k := range scores {
		scores[k].Confidence /= total
	}
	slices.SortStableFunc(scores, func(x, y engine.Score) int { return cmp.Compare(y.Confidence, x.Confidence) })
	return scores
}

// repeatedConfidence is that of a request which is made anew.
const repeatedConfidence = 0.95

func (s sentence) Frame(in *schema.Intent, values []entity.Entity, why string) *frame.Frame {
	if in == nil {
		res := s.j.decide(nil)
		res.Metadata.Explanation = why
		return frameOf(res)
	}
	res := s.j.result(engine.Score{Intent: s.intent(in), Confidence: repeatedConfidence, Proposed: why}, values)
	res.Metadata.Method = MethodRules
	return frameOf(res)
}

func (s sentence) Owned() bool {
	act, scores := s.Analysis.Act(), s.Scores()
	return s.Settled() || act != engine.NoAct && len(scores) > 0 && scores[0].Intent.Means(act)
}

func (s sentence) Active(in *schema.Intent) bool  { return s.Analysis.Active(s.intent(in)) }
func (s sentence) Negated(in *schema.Intent) bool { return s.Analysis.Negated(s.intent(in)) }

func (s sentence) Complete(in *schema.Intent, values []entity.Entity) ([]entity.Entity, []string) {
	return s.Analysis.Complete(s.intent(in), values)
}

func (s sentence) Default(slot *schema.Slot, value any) entity.Entity {
	with := slotOf(slot)
	with.DefaultValue = value
	values, _ := s.Analysis.Complete(&engine.Intent{Slots: []*engine.Slot{with}}, nil)
	return s.Recall(slot, values[0], frame.HintDefault)
}

func (s sentence) Recall(slot *schema.Slot, e entity.Entity, hint string) entity.Entity {
	return s.Analysis.Recall(slotOf(slot), e, hint)
}

func (s sentence) Repeat(slot *schema.Slot, e entity.Entity, hint string) entity.Entity {
	return s.Analysis.Repeat(slotOf(slot), e, hint)
}

func (s sentence) Chosen(slot *schema.Slot, e entity.Entity, choice string) entity.Entity {
	return s.Analysis.Chosen(slotOf(slot), e, choice)
}

func (s sentence) Act() dialog.Act                  { return dialog.Act(s.Analysis.Act()) }
func (s sentence) Aside() dialog.Aside              { return dialog.NoAside }
func (s sentence) Echoes(in *schema.Intent) bool    { return s.Analysis.Echoes(s.intent(in)) }
func (s sentence) Withdraws(slot *schema.Slot) bool { return s.Analysis.Withdraws(slotOf(slot)) }
func (s sentence) Interrupts() bool                 { return false }
func (s sentence) Continues() bool                  { return s.SameFor() }

func (s sentence) MayHold(slot *schema.Slot) bool {
	return s.Corrects() || strings.ContainsFunc(s.j.request.Text, unicode.IsDigit) || slot.Kind == "" && len(strings.Fields(s.j.request.Text)) <= 2
}

func (s sentence) Reference() dialog.Reference {
	return [...]dialog.Reference{engine.Earlier: dialog.Earlier, engine.EarlierFile: dialog.EarlierFile, engine.ActiveFile: dialog.ActiveFile}[s.Analysis.Reference()]
}

func (s sentence) Answer(form dialog.Form) dialog.Answer {
	in := s.intent(form.Intent)
	answer := func(value entity.Entity, fit dialog.Fit) dialog.Answer {
		return dialog.Answer{Values: []entity.Entity{value}, Fit: fit, Doubtful: fit == dialog.Loose && s.Roundabout(in, value)}
	}
	if form.Asked == nil {
		if value, ok := s.Replacement(in, form.Values); ok {
			return answer(value, dialog.Bare)
		}
		return dialog.Answer{}
	}
	slot := in.Slot(form.Asked.Name)
	if value, ok := s.Analysis.Answer(in, slot, engine.Strictly); ok && slot.Kind == "" {
		return answer(value, dialog.Verbatim)
	} else if ok {
		return answer(value, dialog.Bare)
	}
	if value, ok := s.Analysis.Answer(in, slot, engine.Leniently); ok {
		return answer(value, dialog.Loose)
	}
	return dialog.Answer{}
}

func frameOf(res *Result) *frame.Frame {
	m := res.Metadata
	f := &frame.Frame{Intent: res.Intent, Category: res.Category, Subcategory: res.Subcategory, Action: res.Action, Confidence: res.Confidence,
		Negated: res.Negated, RequiresConfirmation: res.RequiresConfirmation, Access: res.Access, MissingSlots: res.MissingSlots,
		Modifiers: res.Modifiers, Entities: res.Entities, Alternatives: make([]frame.Alternative, len(res.Alternatives)), Timestamp: res.Timestamp,
		Metadata: frame.Metadata{Method: string(m.Method), Normalizations: m.Normalizations,
			Ambiguous: m.Ambiguous, Explanation: m.Explanation, LLMModel: m.LLMModel, LLMTokensUsed: m.LLMTokensUsed}}
	for i, a := range res.Alternatives {
		f.Alternatives[i] = frame.Alternative(a)
	}
	return f
}
