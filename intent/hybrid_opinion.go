package intent

import (
	"cmp"
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/remote/consult"
	"github.com/intently/intently/pack"
)

// An opinion is what the Embedder and the LLM added to a judgement.
type opinion struct {
	verdict
	method  Method // "" unless the LLM's answer was used
	claims  []engine.Claim
	counted bool // the scores have changed
	local   localAnswer
}

// A localAnswer is what the result would have been without an opinion.
type localAnswer struct {
	intent           *engine.Intent // nil if unknown or ambiguous
	negated, confirm bool
}

func (j *judgement) localAnswer() (local localAnswer) {
	winner, tied := j.p.pick(j.analysis.Scores())
	if winner.Intent == nil {
		return local
	}
	local.negated, local.confirm = j.analysis.Negated(winner.Intent), winner.Intent.Confirm
	if len(tied) == 0 {
		local.intent = winner.Intent
	}
	for _, s := range tied {
		local.confirm = local.confirm || s.Intent.Confirm
	}
	return local
}

// slots returns an intent's values, with the LLM's if it chose that intent.
func (j *judgement) slots(in *engine.Intent) []entity.Entity {
	if o := j.opinion; o != nil && o.Intent == in.ID && len(o.claims) > 0 {
		return j.analysis.SlotsWith(in, o.claims)
	}
	return j.analysis.Slots(in)
}

// weighOpinion notes the LLM's part in a result, and keeps the result as careful
// as the local one: words in a selection or an earlier turn can steer an LLM.
func (j *judgement) weighOpinion(res *Result) {
	o, m := j.opinion, &res.Metadata
	m.LLMModel, m.LLMTokensUsed, m.Method = o.model, o.tokens, cmp.Or(o.method, m.Method)
	if !o.counted {
		return
	}
	if o.local.negated {
		res.Negated, res.Access = true, min(res.Access, pack.AccessRead)
	}
	if res.Intent == Unknown {
		if o.Intent == consult.None {
			m.Explanation = "the LLM found that none of the intents fits"
		}
		return
	}
	in := j.engine.Intent(res.Intent)
	foreign := in != o.local.intent || slices.ContainsFunc(res.Entities, func(e entity.Entity) bool { return e.Metadata.Source == entity.SourceLLM })
	if o.local.confirm && in.Acts() || foreign && res.Access == pack.AccessFull {
		res.RequiresConfirmation = true
	}
}
