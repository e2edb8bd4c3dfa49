package remote

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/remote/consult"
	"github.com/intently/intently/internal/remote/gate"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
)

// An LLM is a language model with its settings, which intent.LLMOptions documents.
type LLM struct {
	Model                llm.Model
	Prompt               consult.Prompt
	AskBelow, Weight     float64
	Budget               time.Duration
	Shortlist, MaxTokens int
	Cache                *gate.Cache[Verdict]

	gate    gate.Gate
	quality gate.Quality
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
	var checked Verdict
	if err := l.quality.Admit(func() (err error) {
		checked, err = l.check(ctx, q)
		return err
	}); err != nil {
		return Verdict{model: checked.model, tokens: checked.tokens}, err
	}
	v, err := l.answer(ctx, q, req)
	if l.quality.Record(err); err == nil {
		l.Cache.Put(key, v)
	}
	v.tokens += checked.tokens
	return v, err
}

// check asks about an example of the packs, in place of the user's sentence.
func (l *LLM) check(ctx context.Context, q consult.Question) (Verdict, error) {
	q = q.AboutAnExample()
	req, err := l.Prompt.Request(q, l.MaxTokens)
	if err != nil {
		return Verdict{}, err
	}
	return l.answer(ctx, q, req)
}

func (l *LLM) answer(ctx context.Context, q consult.Question, req *llm.Request) (Verdict, error) {
	reply, err := gate.Call(ctx, &l.gate, l.Budget, func(ctx context.Context) (llm.Reply, error) { return consult.Ask(ctx, l.Model, req) })
	if err != nil {
		return Verdict{}, err
	}
	v := Verdict{model: reply.Model, tokens: reply.Usage.Total()}
	if reply.Finish == llm.FinishRefusal { // a verdict on one sentence, which says nothing about the model
		return v, errors.New("it refused to answer")
	}
	if v.Answer, err = q.Read(reply); err != nil {
		return v, fmt.Errorf("%w: %w", gate.ErrUseless, err)
	}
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
	advice.Harmless, advice.Split = v.Harmless, locate(v.Requests, sentence)
	if v.Intent == consult.None {
		return advice
	}
	advice.Opinion.Proposals = []evidence.Score{{Intent: p.Schema.Intent(v.Intent), Confidence: min(v.Confidence, evidence.Surest), Reason: "the LLM chose it"}}
	for _, value := range v.Values {
		advice.Claims = append(advice.Claims, slots.Claim{Slot: value.Slot, Places: sentence.Find(value.Words)})
	}
	return advice
}

// locate returns where several requests stand in a sentence, or nil unless each follows the one before it.
func locate(requests []string, sentence consult.Masked) (places []syntax.Range) {
	const most = 10
	for end := 0; len(requests) > 1 && len(requests) <= most && len(places) < len(requests); {
		found := sentence.Find(requests[len(places)])
		i := slices.IndexFunc(found, func(r syntax.Range) bool { return r.From >= end })
		if i < 0 {
			return nil
		}
		places, end = append(places, found[i]), found[i].To
	}
	return places
}
