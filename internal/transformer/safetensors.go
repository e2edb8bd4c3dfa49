package transformer

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

const maxHeaderBytes = 16 << 20

// A safetensors file is read once from start to end, a row at a time, so that
// its floats are never all in memory and it need not be able to seek.
type safetensors struct {
	in      *bufio.Reader
	size    int64 // of the data after the header
	tensors map[string]tensor
	wanted  []tensor
	claimed int64 // bytes of the wanted tensors
	err     error // about the first tensor that isn't as wanted
}

type tensor struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`

	name string
	take func(index int, row []float32)
}

type floatType struct {
	size   int
	decode func(dst []float32, data []byte)
}

var floatTypes = map[string]floatType{
	"F32": {4, func(dst []float32, data []byte) {
		for i := range dst {
			dst[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
		}
	}},
	"BF16": {2, func(dst []float32, data []byte) {
		for i := range dst {
			dst[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(data[2*i:])) << 16)
		}
	}},
	"F16": {2, func(dst []float32, data []byte) {
		for i := range dst {
			dst[i] = fromHalf(binary.LittleEndian.Uint16(data[2*i:]))
		}
	}},
}

func fromHalf(bits uint16) float32 {
	const sign, exponent = 0x8000, 0x7C00
	if bits&exponent == exponent {
		return float32(math.NaN())
	}
	// The exponents of the two formats are counted from 15 and from 127.
	return math.Float32frombits(uint32(bits&sign)<<16|uint32(bits&^sign)<<13) * 0x1p112
}

// readHeader lists the tensors, without the prefix that a model with a head gives their names.
func readHeader(file io.Reader, size int64, prefix string) (*safetensors, error) {
	s := &safetensors{in: bufio.NewReaderSize(file, 256<<10), tensors: map[string]tensor{}}
	var start [8]byte
	if _, err := io.ReadFull(s.in, start[:]); err != nil {
		return nil, damaged(nil, err)
	}
	length := binary.LittleEndian.Uint64(start[:])
	if length > uint64(min(size, maxHeaderBytes)) {
		return nil, damaged(start[:], errors.New("it doesn't start with the length of a header"))
	}
	header := make([]byte, length)
	if _, err := io.ReadFull(s.in, header); err != nil {
		return nil, damaged(nil, err)
	}
	var tensors map[string]tensor
	if err := json.Unmarshal(header, &tensors); err != nil {
		return nil, damaged(nil, err)
	}
	// Early checkpoints have other names for a LayerNorm's tensors.
	modern := strings.NewReplacer("LayerNorm.gamma", "LayerNorm.weight", "LayerNorm.beta", "LayerNorm.bias")
	for name, t := range tensors {
		s.tensors[modern.Replace(strings.TrimPrefix(name, prefix))] = t
	}
	s.size = size - int64(len(start)+len(header))
	return s, nil
}

// want asks for each row of a tensor to be handed to take. A vector is one row.
func (s *safetensors) want(name string, shape []int, take func(index int, row []float32)) {
	t, found := s.tensors[name]
	bytes := int64(floatTypes[t.Type].size)
	for _, n := range shape {
		bytes *= int64(n)
	}
	switch {
	case s.err != nil:
	case !found:
		s.err = fmt.Errorf("there is no tensor %s", name)
	case bytes == 0:
		s.err = fmt.Errorf("the tensor %s is of type %q, and only F32, F16 and BF16 are supported", name, t.Type)
	case !slices.Equal(t.Shape, shape):
		s.err = fmt.Errorf("the tensor %s has the shape %v, but config.json implies %v", name, t.Shape, shape)
	case t.Offsets[0] < 0 || t.Offsets[1] < 0 || t.Offsets[1]-t.Offsets[0] != bytes:
		s.err = damaged(nil, fmt.Errorf("the offsets of the tensor %s don't fit its shape", name))
	case max(t.Offsets[1], s.claimed+bytes) > s.size:
		s.err = damaged(nil, fmt.Errorf("it ends before the tensor %s does", name))
	default:
		t.name, t.take = name, take
		s.wanted, s.claimed = append(s.wanted, t), s.claimed+bytes
	}
}

// read hands over the rows that are wanted.
func (s *safetensors) read() error {
	if s.err != nil {
		return s.err
	}
	slices.SortFunc(s.wanted, func(a, b tensor) int { return cmp.Compare(a.Offsets[0], b.Offsets[0]) })
	var position int64
	for _, t := range s.wanted {
		if t.Offsets[0] < position {
			return damaged(nil, fmt.Errorf("the tensor %s overlaps another", t.name))
		}
		if _, err := io.CopyN(io.Discard, s.in, t.Offsets[0]-position); err != nil {
			return err
		}
		if err := s.readRows(t); err != nil {
			return err
		}
		position = t.Offsets[1]
	}
	return nil
}

func (s *safetensors) readRows(t tensor) error {
	kind, row := floatTypes[t.Type], make([]float32, t.Shape[len(t.Shape)-1])
	rowBytes := len(row) * kind.size
	for index := range int((t.Offsets[1] - t.Offsets[0]) / int64(rowBytes)) {
		data, err := s.in.Peek(rowBytes)
		if err != nil {
			return err
		}
		if kind.decode(row, data); !finite(row) {
			return damaged(nil, fmt.Errorf("the tensor %s has a value that is not a number", t.name))
		}
		t.take(index, row)
		_, _ = s.in.Discard(rowBytes) // can't fail after Peek
	}
	return nil
}
