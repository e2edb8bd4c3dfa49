package pretrained_test

import (
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent/pretrained"
)

// A limit on the size of this process's files fails a write halfway, as a full disk does.
func TestAFullDiskLeavesNothingBroken(t *testing.T) {
	h := newHub(t)
	var before syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &before))
	err := h.refusal(pretrained.Options{Progress: func(file string, _, total int64) {
		if file == weights {
			assert.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(total / 2), Max: before.Max}))
		}
	}})
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &before))
	assert.ErrorIs(t, err, syscall.EFBIG)
	assert.ErrorContains(t, err, "model.safetensors: writing to the cache")
	assert.Equal(t, len(tiny())-1, h.blobs())
	h.download(pretrained.Options{})
}
