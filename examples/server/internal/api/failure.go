package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/intently/intently/intent"
)

// statusClientGone is nginx's. It is for the log, as nobody is left to read it.
const statusClientGone = 499

// codeOverloaded is the server's own: the library has no limit on calls.
const codeOverloaded intent.Code = "OVERLOADED"

// A failure is an error that the client may read.
type failure struct {
	status  int
	Code    intent.Code `json:"code"`
	Message string      `json:"message"`
}

func (f *failure) Error() string { return f.Message }

func refuse(status int, code intent.Code, format string, args ...any) *failure {
	return &failure{status, code, fmt.Sprintf(format, args...)}
}

func malformed(format string, args ...any) *failure {
	return refuse(http.StatusBadRequest, intent.CodeUnknown, format, args...)
}

// explain words an error for the client. The cause of one that isn't the
// client's fault may name the server's insides, and goes only to the log.
func (s *server) explain(ctx context.Context, err error) *failure {
	if f, ok := errors.AsType[*failure](err); ok {
		return f
	}
	own, ok := errors.AsType[*intent.Error](err)
	if !ok {
		own = &intent.Error{Code: intent.CodeUnknown}
	}
	f := refuse(http.StatusInternalServerError, own.Code, "the server failed; its log says why")
	switch {
	case own.Code == intent.CodeTranscriptEmpty:
		return refuse(http.StatusBadRequest, own.Code, "%s", own.Message)
	case own.Code == intent.CodeTranscriptTooLong:
		return refuse(http.StatusRequestEntityTooLarge, own.Code, "%s", own.Message)
	case own.Code == intent.CodeRequestInProgress:
		return refuse(http.StatusConflict, own.Code, "%s", own.Message)
	case own.Code == intent.CodeRequestIDReused:
		return refuse(http.StatusUnprocessableEntity, own.Code, "%s", own.Message)
	case errors.Is(ctx.Err(), context.Canceled):
		return refuse(statusClientGone, intent.CodeUnknown, "the request was cancelled")
	case own.Code == intent.CodeStoreUnavailable:
		f = refuse(http.StatusServiceUnavailable, own.Code, "the session store failed, and no handler ran")
	case ctx.Err() != nil:
		f = refuse(http.StatusGatewayTimeout, own.Code, "the request took longer than %s, and no handler ran", s.Timeout)
	}
	s.Logger.ErrorContext(ctx, "a request failed", "error", err.Error())
	return f
}
