// Package dryrun marks a context in which Process decides everything and calls
// no handler, so that measuring a Processor never unlocks a door.
package dryrun

import "context"

type key struct{}

// With returns a context in which a request that is ready counts as executed.
func With(ctx context.Context) context.Context { return context.WithValue(ctx, key{}, true) }

// In reports whether ctx comes from With.
func In(ctx context.Context) bool { return ctx.Value(key{}) != nil }
