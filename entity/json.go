package entity

import (
	"encoding/json"
	"fmt"
	"math"
	"time"
)

// fields is Entity without its JSON methods.
type fields Entity

// MarshalJSON writes a duration as seconds.
func (e Entity) MarshalJSON() ([]byte, error) {
	if d, ok := e.Normalized.(time.Duration); ok {
		e.Normalized = d.Seconds()
	}
	return json.Marshal(fields(e))
}

// UnmarshalJSON gives Normalized the Go type that belongs to Type.
func (e *Entity) UnmarshalJSON(data []byte) error {
	var wire struct {
		fields
		Raw json.RawMessage `json:"normalizedValue"`
	}
	if err := json.Unmarshal(data, &wire); err != nil {
		return err
	}
	*e = Entity(wire.fields)
	if len(wire.Raw) == 0 || string(wire.Raw) == "null" {
		return nil
	}
	read := decoders[e.Type]
	if read == nil {
		read = decode[any]
	}
	var err error
	e.Normalized, err = read(wire.Raw)
	if err != nil {
		return fmt.Errorf("normalizedValue of a %s: %w", e.Type, err)
	}
	return nil
}

// decoders has the types whose Go value is not the one that JSON gives by itself.
var decoders = map[Type]func(data []byte) (any, error){
	TypeDuration: decodeDuration, TypeDate: decode[Date], TypeRecurrence: decode[Recurrence],
	TypeMoney: decode[Money], TypeMeasure: decode[Measure], TypeLineNumber: decode[int], TypeOrdinal: decode[int],
}

func decode[T any](data []byte) (any, error) {
	var v T
	err := json.Unmarshal(data, &v)
	return v, err
}

func decodeDuration(data []byte) (any, error) {
	var seconds float64
	if err := json.Unmarshal(data, &seconds); err != nil {
		return nil, err
	}
	if math.Abs(seconds) >= math.MaxInt64/float64(time.Second) {
		return nil, fmt.Errorf("%g seconds is too long for a time.Duration", seconds)
	}
	whole, fraction := math.Modf(seconds)
	return time.Duration(whole)*time.Second + time.Duration(math.Round(fraction*1e9)), nil
}
