package history

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/intently/intently/entity"
)

func (t Turn) clone() Turn {
	t.Entities = slices.Clone(t.Entities)
	for i := range t.Entities {
		e := &t.Entities[i]
		e.Metadata.Choices = slices.Clone(e.Metadata.Choices)
		e.Normalized = cloneValue(e.Normalized)
	}
	return t
}

// cloneValue copies a normalized value. Any but the built-in kinds goes through
// JSON, and so comes back as it would from a Store outside the process.
func cloneValue(v any) any {
	switch v.(type) {
	case nil, string, bool, int, float64, time.Duration, entity.Date, entity.Money, entity.Measure, entity.Recurrence:
		return v
	}
	var out any
	data, err := json.Marshal(v)
	if err != nil || json.Unmarshal(data, &out) != nil {
		return nil // as Entity.Normalized says of a value that can't be held
	}
	return out
}
