package lang_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/intently/intently/internal/lang"
)

func TestOnlyAPlainYesIsAYes(t *testing.T) {
	for _, s := range []string{"Yes.", "um, sure, do that please", "네, 해 주세요", "好的，确认"} {
		assert.True(t, lang.For("en").IsYes(s), s)
	}
	for _, s := range []string{"", "please", "yes?", "yes but later", "not sure", "yes no", "ok delete everything", "不可以"} {
		assert.False(t, lang.For("en").IsYes(s), s)
	}
	assert.False(t, lang.For("sv").IsYes("yes"), "another language has no built-in words")
}
