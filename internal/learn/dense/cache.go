package dense

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/intently/intently/internal/learn/numeric"
)

// Units checks what an embedder returned for n texts, and scales each vector to length 1.
func Units(raw [][]float32, n int) ([]Vector, error) {
	if len(raw) != n {
		return nil, fmt.Errorf("it returned %d vectors for %d texts", len(raw), n)
	}
	vectors := make([]Vector, n)
	for i, r := range raw {
		var squares float64
		for _, x := range r {
			squares += float64(x) * float64(x)
		}
		if len(r) == 0 || math.IsNaN(squares) || math.IsInf(squares, 0) {
			return nil, errors.New("it returned a vector that is empty or not finite")
		}
		if len(r) != len(raw[0]) {
			return nil, errors.New("it returned vectors of different lengths")
		}
		vectors[i] = make(Vector, len(r))
		for k, length := 0, math.Sqrt(squares); k < len(r) && length > 0; k++ {
			vectors[i][k] = float32(float64(r[k]) / length)
		}
	}
	return vectors, nil
}

// A Cache has the vectors of texts, under their digests.
type Cache map[Digest]Vector

// A Digest stands for a text, so that the file of a Cache holds none.
type Digest [sha256.Size]byte

// DigestOf returns a text's Digest.
func DigestOf(text string) Digest { return sha256.Sum256([]byte(text)) }

// Probe is a text whose vector tells one embedder from another.
const Probe = "On the third of May, Ingrid asked whether 42 lanterns could be sent to Kyoto."

// The file is the magic, the vector of Probe, each digest with its vector, and a
// CRC-32 of all that. Numbers are little-endian.
const (
	cacheFile  = "examples.vectors"
	cacheMagic = "intently vectors 1\n"
	floatSize  = 4
	// sameEmbedder is the least cosine between two of one embedder's vectors for
	// one text. They differ a little from one processor to another.
	sameEmbedder = 0.995
)

// LoadCache reads what Save wrote to a folder. probe is the embedder's vector for
// Probe. The Cache is empty if the file is missing, damaged or another embedder's.
func LoadCache(dir string, probe Vector) Cache {
	cache, vectorSize := Cache{}, floatSize*len(probe)
	data, err := os.ReadFile(filepath.Join(dir, cacheFile))
	if err != nil || len(data) < len(cacheMagic)+vectorSize+crc32.Size {
		return cache
	}
	data, sum := data[:len(data)-crc32.Size], binary.LittleEndian.Uint32(data[len(data)-crc32.Size:])
	body, isOurs := bytes.CutPrefix(data, []byte(cacheMagic))
	if !isOurs || sum != crc32.ChecksumIEEE(data) {
		return cache
	}
	entries, entrySize := body[vectorSize:], sha256.Size+vectorSize
	if len(entries)%entrySize != 0 || !(numeric.Dot(probe, decode(body[:vectorSize])) >= sameEmbedder) {
		return cache
	}
	for entry := range slices.Chunk(entries, entrySize) {
		cache[Digest(entry)] = decode(entry[sha256.Size:])
	}
	return cache
}

func decode(data []byte) Vector {
	v := make(Vector, len(data)/floatSize)
	for i := range v {
		v[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[floatSize*i:]))
	}
	return v
}

func (v Vector) appendTo(data []byte) []byte {
	for _, x := range v {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
	}
	return data
}

// Save replaces the folder's file in one step, so that a reader never sees half
// of it. The vectors must be as long as probe.
func (c Cache) Save(dir string, probe Vector) error {
	data := make([]byte, 0, len(cacheMagic)+(len(c)+1)*(sha256.Size+floatSize*len(probe)))
	data = probe.appendTo(append(data, cacheMagic...))
	for digest, v := range c {
		data = v.appendTo(append(data, digest[:]...))
	}
	data = binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	file, err := os.CreateTemp(dir, cacheFile+".*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // it is gone if all went well
	_, err = file.Write(data)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), filepath.Join(dir, cacheFile))
}
