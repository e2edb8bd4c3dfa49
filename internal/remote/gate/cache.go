package gate

import (
	"container/list"
	"crypto/sha256"
	"fmt"
	"sync"
)

// A Key stands for all that an answer depends on.
type Key [sha256.Size]byte

// KeyOf returns the Key of a list of texts.
func KeyOf(parts ...string) Key {
	h := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(h, "%d:%s", len(part), part)
	}
	return Key(h.Sum(nil))
}

// A Cache keeps the values that were used last. It is safe for concurrent use.
type Cache[T any] struct {
	size int

	mu    sync.Mutex
	order list.List // of entry[T], the latest first
	byKey map[Key]*list.Element
}

type entry[T any] struct {
	key   Key
	value T
}

// NewCache returns a Cache for size values. Below 1, it keeps none.
func NewCache[T any](size int) *Cache[T] {
	return &Cache[T]{size: max(size, 0), byKey: map[Key]*list.Element{}}
}

// Get returns the value of a key, if it is kept.
func (c *Cache[T]) Get(key Key) (value T, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.byKey[key]
	if e == nil {
		return value, false
	}
	c.order.MoveToFront(e)
	return e.Value.(entry[T]).value, true
}

// Put keeps a value, which must not change afterwards.
func (c *Cache[T]) Put(key Key, value T) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old := c.byKey[key]; old != nil {
		c.order.Remove(old)
	}
	c.byKey[key] = c.order.PushFront(entry[T]{key, value})
	if c.order.Len() > c.size {
		delete(c.byKey, c.order.Remove(c.order.Back()).(entry[T]).key)
	}
}
