package intent

import "fmt"

// A Code names a kind of Error. It is itself an error, to be the target of
// errors.Is:
//
//	errors.Is(err, intent.CodeTranscriptEmpty)
type Code string

// The codes. Those that don't fail the call arrive as events.
const (
	CodeTranscriptEmpty        Code = "TRANSCRIPT_EMPTY"
	CodeTranscriptTooLong      Code = "TRANSCRIPT_TOO_LONG"
	CodeNoConfidentMatch       Code = "NO_CONFIDENT_MATCH"
	CodeAmbiguousIntent        Code = "AMBIGUOUS_INTENT"
	CodeEntityExtractionFailed Code = "ENTITY_EXTRACTION_FAILED"
	CodeLLMUnavailable         Code = "LLM_UNAVAILABLE"
	CodeInvalidPack            Code = "INVALID_INTENT_PACK"
	CodeHandlerNotFound        Code = "HANDLER_NOT_FOUND"
	CodeHandlerFailed          Code = "HANDLER_FAILED"
	CodeNotAuthorized          Code = "NOT_AUTHORIZED"
	CodeStoreUnavailable       Code = "STORE_UNAVAILABLE"
	CodeRequestInProgress      Code = "REQUEST_IN_PROGRESS"
	CodeRequestIDReused        Code = "REQUEST_ID_REUSED"
	CodeUnknown                Code = "UNKNOWN"
)

func (c Code) Error() string { return string(c) }

// An Error says why a request couldn't be judged, or what went wrong beside it.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Recoverable is true when trying again, or in other words, may succeed.
	Recoverable bool `json:"recoverable"`
	// Remediation tells the user what would help, if anything is known to.
	Remediation string `json:"remediation,omitempty"`
	// Err is the cause, if there is one: a *pack.Error for CodeInvalidPack.
	Err error `json:"-"`
}

func (e *Error) Error() string { return fmt.Sprintf("%s: %s", string(e.Code), e.Message) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Is reports whether target is e's Code, or an *Error with that Code.
func (e *Error) Is(target error) bool {
	if other, ok := target.(*Error); ok {
		return other != nil && other.Code == e.Code
	}
	code, ok := target.(Code)
	return ok && code == e.Code
}
