package intent

import "github.com/intently/intently/internal/frame"

// resultOf returns a frame as a Result. The two share their entities.
func resultOf(f *frame.Frame) *Result {
	m := f.Metadata
	res := &Result{Intent: f.Intent, Category: f.Category, Subcategory: f.Subcategory, Action: f.Action, Confidence: f.Confidence,
		Negated: f.Negated, RequiresConfirmation: f.RequiresConfirmation, Access: f.Access, MissingSlots: f.MissingSlots,
		Modifiers: f.Modifiers, Entities: f.Entities, Alternatives: make([]Alternative, len(f.Alternatives)), Timestamp: f.Timestamp, Vector: f.Vector,
		Metadata: Metadata{Method: Method(m.Method), ProcessingTimeMs: m.ProcessingTimeMs, Normalizations: m.Normalizations,
			Ambiguous: m.Ambiguous, Explanation: m.Explanation, LLMModel: m.LLMModel, LLMTokensUsed: m.LLMTokensUsed,
			Span: m.Span, Asides: m.Asides}}
	for i, a := range f.Alternatives {
		res.Alternatives[i] = Alternative(a)
	}
	for _, u := range f.Unexplained {
		res.Unexplained = append(res.Unexplained, Unexplained(u))
	}
	return res
}
