package otel

import (
	"slices"
	"sync"

	"go.opentelemetry.io/otel/attribute"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/agent"
)

const (
	keyIntent     attribute.Key = "intently.intent"
	keyMethod     attribute.Key = "intently.method"
	keyConfidence attribute.Key = "intently.confidence"
	keyNegated    attribute.Key = "intently.negated"
	keyAmbiguous  attribute.Key = "intently.ambiguous"
	keyStatus     attribute.Key = "intently.status"
	keyHandler    attribute.Key = "intently.handler"
	keyTool       attribute.Key = "intently.tool"
	keyEffect     attribute.Key = "intently.tool.effect"
	keyErrorType  attribute.Key = "error.type"
)

// other stands for a value beyond a label's bounds, as in OpenTelemetry's conventions.
const other = "_OTHER"

// A handler or a tool may make up its error's kind, even from a user's words, so
// only the library's own become labels.
var (
	knownCodes = []intent.Code{
		intent.CodeTranscriptEmpty, intent.CodeTranscriptTooLong, intent.CodeNoConfidentMatch, intent.CodeAmbiguousIntent,
		intent.CodeEntityExtractionFailed, intent.CodeLLMUnavailable, intent.CodeInvalidPack, intent.CodeHandlerNotFound,
		intent.CodeHandlerFailed, intent.CodeNotAuthorized, intent.CodeStoreUnavailable, intent.CodeRequestInProgress,
		intent.CodeRequestIDReused, intent.CodeUnknown,
	}
	knownCategories = []agent.Category{
		agent.CategoryInvalidTool, agent.CategoryExecution, agent.CategoryValidation, agent.CategoryNotFound,
		agent.CategoryPermission, agent.CategoryInvalidInput, agent.CategoryProvider, agent.CategoryUnknown,
	}
)

func errorType[T ~string](kind T, known []T) attribute.KeyValue {
	if !slices.Contains(known, kind) {
		kind = other
	}
	return keyErrorType.String(string(kind))
}

// mostNames keeps intents by method under the SDK's default of 2,000 series.
const mostNames = 400

// names admits the first mostNames values of a label. Packs, handlers and tools
// can come and go for as long as a process lives.
type names struct {
	mu   sync.Mutex
	seen map[string]bool
}

func (n *names) label(name string) string {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.seen == nil {
		n.seen = map[string]bool{}
	}
	if !n.seen[name] && len(n.seen) == mostNames {
		return other
	}
	n.seen[name] = true
	return name
}
