package api

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/packio/charset"
	"github.com/intently/intently/internal/wire"
)

const (
	// userHeader is set by the calling service, which knows who is speaking. The
	// body may have come from a browser, unchecked.
	userHeader = "X-User-Id"
	// idHeader is the usual way to give a request's id.
	idHeader = "Idempotency-Key"
	// maxUser keeps a header from filling the store, which has it in every turn.
	maxUser = 256
	// maxSession does the same for the id.
	maxSession = 256
)

// A query is a request's body: an input line of the command line, less its user.
type query struct {
	Text          string         `json:"text"`
	Session       string         `json:"session"`
	Locale        string         `json:"locale"`
	Now           string         `json:"now"`
	TimeZone      string         `json:"timeZone"`
	RecentSymbols []string       `json:"recentSymbols"`
	States        []string       `json:"states"`
	ID            string         `json:"id"`
	Answers       string         `json:"answers"`
	Values        wire.Values    `json:"values"`
	Defaults      map[string]any `json:"defaults"`
}

// maxBody has room for the longest text with every byte escaped, and for the other fields.
func (s *server) maxBody() int64 { return 6*int64(s.MaxText) + 40<<10 }

// read decodes a request. For a turn, session is the path's; else it is empty.
func (s *server) read(r *http.Request, session string) (intent.Request, error) {
	q, err := decode(r.Body)
	if err != nil {
		return intent.Request{}, err
	}
	if session != "" {
		// Whoever chose the time could keep a confirmation open for ever.
		q.Session, q.Now = session, ""
	}
	user := r.Header.Get(userHeader)
	id := strings.Trim(r.Header.Get(idHeader), `"`) // the standard has it in quotes, and many clients don't
	switch {
	case len(r.Header.Values(userHeader)) > 1:
		return intent.Request{}, malformed("%s is given more than once", userHeader)
	case len(r.Header.Values(idHeader)) > 1 || id != "" && q.ID != "" && id != q.ID:
		return intent.Request{}, malformed("the request has two ids; give one %s or one id", idHeader)
	case len(user) > maxUser:
		return intent.Request{}, malformed("%s has %d bytes, and the limit is %d", userHeader, len(user), maxUser)
	case len(q.Session) > maxSession:
		return intent.Request{}, malformed("the session's id has %d bytes, and the limit is %d", len(q.Session), maxSession)
	}
	now, err := q.time()
	return intent.Request{Text: q.Text, Session: q.Session, User: user, Locale: q.Locale, Now: now, States: q.States,
		ID: cmp.Or(id, q.ID), Answers: q.Answers, Values: q.Values, Defaults: q.Defaults,
		Workspace: &entity.Workspace{Files: s.Files, RecentSymbols: q.RecentSymbols}}, err
}

// readText is read for the endpoints whose text no Processor checks.
func (s *server) readText(r *http.Request) (intent.Request, error) {
	req, err := s.read(r, "")
	switch {
	case err != nil:
	case len(req.Text) > s.MaxText:
		err = refuse(http.StatusRequestEntityTooLarge, intent.CodeTranscriptTooLong, "the text has %d bytes, and the limit is %d", len(req.Text), s.MaxText)
	case strings.TrimSpace(req.Text) == "":
		err = refuse(http.StatusBadRequest, intent.CodeTranscriptEmpty, "the text is blank")
	}
	return req, err
}

func decode(body io.Reader) (q query, err error) {
	data, _ := io.ReadAll(body) // enter has read it into memory
	err = json.Unmarshal(charset.Decode(data), &q)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return q, malformed("%s: a JSON %s does not belong here", wrong.Field, wrong.Value)
	} else if err != nil {
		return q, malformed(`the body is not a JSON request such as {"text": "hello"}: %v`, err)
	}
	return q, nil
}

// time returns Now, or else the clock's time, in TimeZone.
func (q query) time() (time.Time, error) {
	now := time.Now()
	if q.Now != "" {
		given, err := time.Parse(time.RFC3339, q.Now)
		if err != nil {
			return now, malformed("now: %.60q is not an RFC 3339 time such as 2026-03-10T09:30:00-05:00", q.Now)
		}
		// Parse adopts the host's zone when the offsets agree, and with it the host's clock changes.
		_, offset := given.Zone()
		now = given.In(time.FixedZone("", offset))
	}
	if q.TimeZone != "" {
		zone, err := time.LoadLocation(q.TimeZone)
		if err != nil {
			return now, malformed("timeZone: %.60q is not a zone such as Europe/Paris", q.TimeZone)
		}
		now = now.In(zone)
	}
	// JSON has no time outside the years 0 to 9999, nor an offset of a day.
	if _, offset := now.Zone(); now.Year() < 1000 || now.Year() > 9000 || max(offset, -offset) >= 24*60*60 {
		return now, malformed("now: %.60q is out of range", q.Now)
	}
	return now, nil
}
