package web

import (
	"errors"

	"github.com/intently/intently/intent/agent"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/pack"
)

var modelFailures = map[llm.Kind]string{
	llm.KindTimeout:     "The model did not answer in time.",
	llm.KindNetwork:     "The model could not be reached. Check that it is running, and its address.",
	llm.KindRateLimit:   "The provider has had too many requests. Wait a moment.",
	llm.KindServer:      "The provider has a fault or is overloaded.",
	llm.KindAuth:        "The provider did not accept the key. Restart the outliner with a valid one.",
	llm.KindQuota:       "The account with the provider is out of credit.",
	llm.KindBadRequest:  "The provider refused the request. Check the model’s name, or clear a long conversation.",
	llm.KindFiltered:    "The provider’s content filter blocked the message.",
	llm.KindBadResponse: "What answered is not a model of this provider. Check its address.",
}

// whyRunFailed returns the cause in the user's words.
func whyRunFailed(err error) string {
	if cause, ok := errors.AsType[*llm.Error](err); ok && modelFailures[cause.Kind] != "" {
		return modelFailures[cause.Kind]
	}
	if errors.Is(err, agent.ErrLoop) || errors.Is(err, agent.ErrMaxIterations) {
		return "The model kept calling tools without finishing, so it was stopped."
	}
	if cause, ok := errors.AsType[*agent.Error](err); ok && cause.Category == agent.CategoryProvider {
		return "The model did not finish its answer."
	}
	return err.Error()
}

var accessLimits = map[pack.Access]string{
	pack.AccessNone:  "Not allowed: your message asked for nothing in your notes.",
	pack.AccessRead:  "Not allowed: your message asked only to read.",
	pack.AccessWrite: "Not allowed: your message asked only to add.",
}

// whyCallFailed returns the cause in the user's words, or "" if the call succeeded.
func whyCallFailed(call *agent.Call, access pack.Access) string {
	switch {
	case call.Err == nil:
		return ""
	case call.Err.Category == agent.CategoryInvalidTool:
		return "The model asked for a tool that does not exist."
	case call.Err.Category == agent.CategoryValidation:
		return "The model did not fill in the tool’s arguments correctly."
	case call.Err.Category != agent.CategoryPermission || call.Err.Err != nil: // the tool's own words
		return call.Err.Error()
	case access < call.Tool.Effect.Access():
		return accessLimits[access]
	}
	return "You refused this change."
}
