package service

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/intently/intently/intent/llm"
)

const htmlPage = "the answer is an HTML page"

// decisiveCodes say more than the status that they come with.
var decisiveCodes = map[string]llm.Kind{
	// Azure and OpenAI
	"content_filter":                    llm.KindFiltered,
	"content_policy_violation":          llm.KindFiltered,
	"invalid_prompt":                    llm.KindFiltered,
	"bio_policy":                        llm.KindFiltered,
	"cyber_policy":                      llm.KindFiltered,
	"misalignment_policy_violation":     llm.KindFiltered,
	"insufficient_quota":                llm.KindQuota,
	"credit_balance_exhausted":          llm.KindQuota,
	"api_key_spend_limit_exceeded":      llm.KindQuota,
	"project_spend_limit_exceeded":      llm.KindQuota,
	"organization_spend_limit_exceeded": llm.KindQuota,
	"organization_usage_limit_exceeded": llm.KindQuota,
	// Anthropic
	"billing_error":                llm.KindQuota,
	"contract_spend_limit_reached": llm.KindQuota,
	"enforced_spend_limit_reached": llm.KindQuota,
	// Z.ai
	"1301": llm.KindFiltered,
	"1113": llm.KindQuota,
	// Gemini
	"API_KEY_INVALID": llm.KindAuth,
}

// outOfCredit is how Anthropic words the cases that have a 400 and no code of their own.
var outOfCredit = regexp.MustCompile(`credit balance is too low|reached your specified (workspace )?API usage limits`)

// streamCodes stand in for the status when an error arrives after a 200.
var streamCodes = map[string]llm.Kind{
	"rate_limit_error":        llm.KindRateLimit,
	"rate_limit_exceeded":     llm.KindRateLimit,
	"authentication_error":    llm.KindAuth,
	"permission_error":        llm.KindAuth,
	"invalid_request_error":   llm.KindBadRequest,
	"context_length_exceeded": llm.KindBadRequest,
	"timeout_error":           llm.KindTimeout,
}

// Failure sorts a service's own report of an error. The status is 0 for one
// that arrived within a stream.
func Failure(status int, body []byte) *llm.Error {
	r := parseReport(body)
	e := &llm.Error{Kind: r.kind(status), Status: status, Message: r.message, RetryAfter: r.wait}
	if text := bytes.TrimSpace(body); e.Message == "" {
		e.Message = cmp.Or(string(text), http.StatusText(status))
		if bytes.HasPrefix(text, []byte("<")) {
			e.Message = htmlPage
		}
	}
	return e
}

// A report is what the services' differently shaped error bodies have in common.
type report struct {
	message string
	codes   []string
	wait    time.Duration
}

func parseReport(body []byte) report {
	var v any
	_ = json.Unmarshal(body, &v) // what isn't JSON reports nothing
	if list, ok := v.([]any); ok && len(list) > 0 {
		v = list[0]
	}
	fields, _ := v.(map[string]any)
	if inner, ok := fields["error"].(map[string]any); ok {
		fields = inner
	}
	var r report
	for _, name := range []string{"message", "msg", "detail", "error"} {
		s, _ := fields[name].(string)
		r.message = cmp.Or(r.message, s)
	}
	r.codes = []string{fmt.Sprint(fields["code"]), fmt.Sprint(fields["type"])}
	if detail, ok := fields["details"].(map[string]any); ok {
		r.codes = append(r.codes, fmt.Sprint(detail["error_code"]))
	}
	details, _ := fields["details"].([]any)
	for _, d := range details {
		detail, _ := d.(map[string]any)
		r.codes = append(r.codes, fmt.Sprint(detail["reason"]))
		if wait, err := time.ParseDuration(fmt.Sprint(detail["retryDelay"])); err == nil {
			r.wait = max(wait, 0)
		}
	}
	return r
}

func (r report) kind(status int) llm.Kind {
	for _, code := range r.codes {
		if kind, ok := decisiveCodes[code]; ok {
			return kind
		}
	}
	if outOfCredit.MatchString(r.message) {
		return llm.KindQuota
	}
	if n, err := strconv.Atoi(r.codes[0]); status < 400 && err == nil && n < 600 {
		status = n // Gemini and llama-server repeat the status as the code
	}
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return llm.KindAuth
	case status == http.StatusPaymentRequired:
		return llm.KindQuota
	case status == http.StatusRequestTimeout, status == http.StatusGatewayTimeout:
		return llm.KindTimeout
	case status == http.StatusTooManyRequests:
		return llm.KindRateLimit
	case status == http.StatusNotImplemented: // llama-server started without --embeddings
		return llm.KindBadRequest
	case status >= 500, status == http.StatusConflict:
		return llm.KindServer
	case status >= 400:
		return llm.KindBadRequest
	}
	for _, code := range r.codes {
		if kind, ok := streamCodes[code]; ok {
			return kind
		}
	}
	if status != 0 {
		return llm.KindBadResponse // LM Studio answers an unknown path with 200 and an error
	}
	return llm.KindServer
}

func retryAfter(h http.Header) time.Duration {
	if wait, err := time.ParseDuration(h.Get("Retry-After-Ms") + "ms"); err == nil {
		return wait
	}
	if wait, err := time.ParseDuration(h.Get("Retry-After") + "s"); err == nil {
		return wait
	}
	if date, err := http.ParseTime(h.Get("Retry-After")); err == nil {
		return time.Until(date)
	}
	return 0
}

// tidy makes a server's words fit for a log: one short line without the key.
func tidy(message, key string) string {
	const maxRead, maxRunes = 8 << 10, 500
	words := strings.FieldsFunc(message[:min(len(message), maxRead)], func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	for i, word := range words {
		if reveals(word, key) {
			words[i] = "[redacted]"
		}
	}
	line := []rune(strings.Join(words, " "))
	if len(line) > maxRunes {
		line = append(line[:maxRunes], '…')
	}
	return string(line)
}

// reveals reports whether text holds the key or a telling part of it: servers
// quote a wrong key whole, shortened or escaped.
func reveals(text, key string) bool {
	const telling = 8
	return slices.ContainsFunc(strings.Fields(key), func(part string) bool {
		if len(part) < 4 { // a dummy such as "x", which would match most words
			return strings.TrimFunc(text, unicode.IsPunct) == part
		}
		n := min(len(part), telling)
		for i := 0; i+n <= len(part); i++ {
			if strings.Contains(text, part[i:i+n]) {
				return true
			}
		}
		return false
	})
}
