package remote

import (
	"context"
	"fmt"
	"time"

	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/remote/consult"
	"github.com/intently/intently/internal/remote/gate"
	"github.com/intently/intently/internal/slots"
)

// An LLM is a language model with its settings, which intent.LLMOptions documents.
type LLM struct {
	Model                llm.Model
	Prompt               consult.Prompt
	AskBelow, Weight     float64
	Budget               time.Duration
	Shortlist, MaxTokens int
	Cache                *gate.Cache[Verdict]

	gate gate.Gate
}

// A Verdict is an LLM's answer, and what it cost.
type Verdict struct {
	consult.Answer
	model  string
	tokens int
}

// ask returns a verdict that has its cost even if the answer was discarded.
func (l *LLM) ask(ctx context.Context, user string, q consult.Question) (Verdict, error) {
	req, err := l.Prompt.Request(q, l.MaxTokens)
	if err != nil {
		return Verdict{}, err
	}
	// A template may leave out the intents, and an answer holds only for those offered.
	parts := []string{user, req.System, req.Messages[0].Text}
	for _, in := range q.Intents {
		parts = append(parts, in.ID)
	}
	key := gate.KeyOf(parts...)
	if v, ok := l.Cache.Get(key); ok {
		v.tokens = 0
		return v, nil
	}
	reply, err := gate.Call(ctx, &l.gate, l.Budget, func(ctx context.Context) (llm.Reply, error) { return consult.Ask(ctx, l.Model, req) })
	if err != nil {
		return Verdict{}, err
	}
	v := Verdict{model: reply.Model, tokens: reply.Usage.Total()}
	if v.Answer, err = q.Read(reply); err != nil {
		return v, fmt.Errorf("its answer was discarded: %w", err)
	}
	l.Cache.Put(key, v)
	return v, nil
}

// llmSource is a Call as the engine's source of the LLM's opinion.
type llmSource Call

func (s *llmSource) Consult(ctx context.Context, p *engine.Parse, r *engine.Request) *engine.Advice {
	c := (*Call)(s)
	if !c.wantsLLM(p, r) || !c.begin(ctx, p) {
		return nil
	}
	ctx, cancel := context.WithDeadline(ctx, c.deadline)
	defer cancel()
	offered, all := shortlist(p, r, c.LLM.Shortlist, c.near)
	if len(offered) == 0 {
		return nil
	}
	q, sentence := c.question(ctx, p, r, offered)
	q.Exhaustive = all
	v, err := c.LLM.ask(ctx, c.User, q)
	advice := &engine.Advice{Remote: true, LLMModel: v.model, LLMTokensUsed: v.tokens}
	if err != nil {
		c.Fail(fmt.Errorf("the LLM: %w", err))
		return advice
	}
	advice.Opinion, advice.Method = &evidence.Opinion{Source: evidence.LLM, Weight: c.LLM.Weight}, frame.MethodHybrid
	if c.Always {
		advice.Opinion.Weight, advice.Method = 1, frame.MethodLLM
	}
	if v.Intent == consult.None {
		return advice
	}
	advice.Opinion.Proposals = []evidence.Score{{Intent: p.Schema.Intent(v.Intent), Confidence: min(v.Confidence, evidence.Surest), Reason: "the LLM chose it"}}
	for _, value := range v.Values {
		advice.Claims = append(advice.Claims, slots.Claim{Slot: value.Slot, Places: sentence.Find(value.Words)})
	}
	return advice
}
