package intenttest

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	"github.com/intently/intently/pack"
)

// Changes say how a Report differs from an earlier one. A case that only one of
// them has is in neither list.
type Changes struct {
	// Shared counts the cases that both have.
	Shared int `json:"shared"`
	// Broke has the cases that were exact and aren't, and the misses that have
	// become wrong actions.
	Broke []Miss `json:"broke"`
	// Mended has the earlier misses that are now exact.
	Mended []Miss `json:"mended"`
	// EarlierExact and EarlierWrongActions are the earlier Report's shares. The
	// latter is nil if it didn't count them.
	EarlierExact        float64  `json:"earlierExact"`
	EarlierWrongActions *float64 `json:"earlierWrongActions,omitempty"`
}

// CompareWith sets r.Changes. A report without Passed, as the first release wrote
// them, is taken to have passed every case that isn't among its misses.
func (r *Report) CompareWith(earlier *Report) {
	c := &Changes{Broke: []Miss{}, Mended: []Miss{}, EarlierExact: earlier.Exact}
	complete := earlier.Passed != nil
	if complete {
		c.EarlierWrongActions = new(earlier.WrongActions)
	}
	passes, passed, missed := setOf(r.Passed), setOf(earlier.Passed), map[string]Miss{}
	for _, m := range earlier.Misses {
		key := fingerprint(m.Case)
		if missed[key] = m; passes[key] {
			c.Mended = append(c.Mended, m)
		}
	}
	count := func(key string) {
		if _, wasMiss := missed[key]; wasMiss || passed[key] || !complete {
			c.Shared++
		}
	}
	for _, key := range r.Passed {
		count(key)
	}
	for _, m := range r.Misses {
		key := fingerprint(m.Case)
		count(key)
		before, wasMiss := missed[key]
		broke := passed[key] || !complete
		if wasMiss {
			broke = complete && m.WrongAction && !before.WrongAction
		}
		if broke {
			c.Broke = append(c.Broke, m)
		}
	}
	r.Changes = c
}

func setOf(keys []string) map[string]bool {
	set := make(map[string]bool, len(keys))
	for _, key := range keys {
		set[key] = true
	}
	return set
}

// fingerprint is the same for a case before and after a trip through JSON. It
// leaves out the expected values, which need not survive that.
func fingerprint(c pack.Case) string {
	const length = 8 // bytes: two of a million cases share one in 3 of 100 million reports
	parts := []any{c.Transcript, c.ExpectedIntent, c.Locale, c.Negated, c.Status, c.Now.Unix(), c.TimeZone, slices.Concat(c.States)}
	if len(c.Values) > 0 {
		parts = append(parts, c.Values)
	}
	for _, action := range c.Do {
		parts = append(parts, action.Intent)
	}
	for _, turn := range c.Turns {
		parts = append(parts, fingerprint(turn))
	}
	data, _ := json.Marshal(parts) //nolint:errchkjson // only text, numbers and lists of them
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:length])
}
