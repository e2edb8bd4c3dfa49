// Package fitted has the constants that decide whether left-over words are harmless,
// and how far a respelling or the only explanation of a sentence is trusted. The
// program in refit fits them on sentences made by perturbing examples, and writes
// constants.go.
package fitted
