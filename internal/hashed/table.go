// Package hashed names words and features by 64-bit keys, and has the table that
// they are looked up in.
package hashed

import (
	"iter"
	"math/bits"
	"slices"
)

// A Key stands for a word or a feature. At 64 bits collisions don't matter,
// so no text is stored or compared. Zero marks an empty slot of a table.
type Key uint64

const (
	fnvOffset = 14695981039346656037
	fnvPrime  = 1099511628211
)

// Of returns the key of a text. It is unseeded, so that the same examples always give the same model.
func Of(s string) Key {
	h := Key(fnvOffset)
	for i := range len(s) {
		h = (h ^ Key(s[i])) * fnvPrime
	}
	return h.With(0)
}

// With returns the key of the sequence k, next.
func (k Key) With(next Key) Key {
	h := (Key(bits.RotateLeft64(uint64(k), 23)) + next ^ 0x2545f4914f6cdd1d) * 0x9e3779b97f4a7c15
	return h ^ h>>31 | 1
}

// A Table is a hash table whose look-up reads one cache line, where a map
// reads three. The zero value is empty.
type Table[V any] struct {
	slots []slot[V]
	count int
}

type slot[V any] struct {
	value V // first, or an empty one would be padded
	key   Key
}

// Find returns the value under k, or nil.
func (t *Table[V]) Find(k Key) *V {
	if t.count == 0 {
		return nil
	}
	if s := t.probe(k); s.key != 0 {
		return &s.value
	}
	return nil
}

func (t *Table[V]) probe(k Key) *slot[V] {
	mask := uint64(len(t.slots) - 1)
	for i := uint64(k >> 32); ; i++ {
		if s := &t.slots[i&mask]; s.key == k || s.key == 0 {
			return s
		}
	}
}

// Put returns the value under k, and whether it had to be added. The pointer
// holds until the next Put.
func (t *Table[V]) Put(k Key) (value *V, added bool) {
	if 3*t.count >= 2*len(t.slots) {
		old := t.slots
		t.slots = make([]slot[V], max(16, 2*len(old)))
		for _, s := range old {
			if s.key != 0 {
				*t.probe(s.key) = s
			}
		}
	}
	s := t.probe(k)
	if added = s.key == 0; added {
		s.key = k
		t.count++
	}
	return &s.value, added
}

// Reset empties the table and makes room for n keys.
func (t *Table[V]) Reset(n int) {
	size := 1 << bits.Len(uint(n+n/2+1))
	t.slots, t.count = slices.Grow(t.slots[:0], size)[:size], 0
	clear(t.slots)
}

// Number returns the place of k in the order in which keys were first seen.
func Number(t *Table[int32], k Key) (id int32, added bool) {
	v, added := t.Put(k)
	if added {
		*v = int32(t.count - 1)
	}
	return *v, added
}

// Len returns the number of keys.
func (t *Table[V]) Len() int { return t.count }

// All yields the keys and their values, in an order that depends only on what was put.
func (t *Table[V]) All() iter.Seq2[Key, *V] {
	return func(yield func(Key, *V) bool) {
		for i := range t.slots {
			if s := &t.slots[i]; s.key != 0 && !yield(s.key, &s.value) {
				return
			}
		}
	}
}
