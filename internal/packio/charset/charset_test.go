package charset_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/packio/charset"
)

func TestMarkedTextIsDecoded(t *testing.T) {
	for saved, want := range map[string]string{
		"": "", "aé": "aé", "\ufeffaé": "aé", "\xff\xfea\x00\xe9\x00": "aé", "\xfe\xff\x00a\x00\xe9": "aé",
		"\xe9a": "\xe9a", "\ufeff\xe9a": "\xe9a",
	} {
		assert.Equal(t, want, string(charset.Decode([]byte(saved))))
		streamed, err := io.ReadAll(charset.NewReader(iotest.OneByteReader(strings.NewReader(saved))))
		require.NoError(t, err)
		assert.Equal(t, want, string(streamed))
	}
}

func TestUTF16NeedsNoMark(t *testing.T) {
	assert.Equal(t, "aé", string(charset.Decode([]byte("a\x00\xe9\x00"))))
	assert.Equal(t, "aé", string(charset.Decode([]byte("\x00a\x00\xe9"))))
}

func TestAShortFirstLineIsNotHeldBack(t *testing.T) {
	in := charset.NewReader(io.MultiReader(strings.NewReader("4\n"), iotest.ErrReader(io.ErrNoProgress)))
	line := make([]byte, 8)
	n, err := in.Read(line)
	require.NoError(t, err)
	assert.Equal(t, "4\n", string(line[:n]))
}
