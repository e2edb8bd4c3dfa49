// Package wire has the JSON that the command line and the server both read.
package wire

import (
	"encoding/json"

	"github.com/intently/intently/entity"
)

// Values are a request's values by entity. As in a pack, each is a string, or an
// object with a value and synonyms.
type Values map[string][]entity.Value

type value entity.Value

func (v *value) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &v.Value)
	}
	return json.Unmarshal(data, (*entity.Value)(v))
}

// UnmarshalJSON implements json.Unmarshaler.
func (v *Values) UnmarshalJSON(data []byte) error {
	var lists map[string][]value
	err := json.Unmarshal(data, &lists)
	*v = Values{}
	for name, list := range lists {
		for _, member := range list {
			(*v)[name] = append((*v)[name], entity.Value(member))
		}
	}
	return err
}
