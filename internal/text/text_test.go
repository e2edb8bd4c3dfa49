package text_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/intently/intently/internal/text"
)

func TestWordsAreFolded(t *testing.T) {
	for in, want := range map[string][]string{
		"Don't STOP":              {"dont", "stop"},
		"the baker’s 'dozen'":     {"the", "bakers", "dozen"},
		"l’Été qu'il ma'am":       {"l", "été", "qu", "il", "maam"},
		"1h30m, report.pdf":       {"1", "h", "30", "m", "report", "pdf"},
		"ＦＵＬＬ １２ ٣":               {"full", "12", "3"},
		"cafe\u0301 hy\u00adphen": {"café", "hyphen"},
		"关灯 ｶﾞｽ 불꺼":               {"关", "灯", "ガ", "ス", "불", "꺼"},
		"a\x00b\xffc\u200bd 1½":   {"a", "b", "c", "d", "1", "1⁄2"},
	} {
		assert.Equal(t, want, text.Words(in), in)
	}
}

func TestBaseLanguage(t *testing.T) {
	assert.Equal(t, "pt", text.BaseLanguage("PT_br"))
	for in, want := range map[string]string{"de_DE.UTF-8": "de", "deu": "de", "zh-Hant-TW": "zh", "en-nonsense-x": "en", "?": "und", "": ""} {
		assert.Equal(t, want, text.BaseLanguage(in), in)
	}
}

func TestLocale(t *testing.T) {
	for in, want := range map[string]string{"de_CH.UTF-8": "de-CH", "EN_gb": "en-GB", "zh-Hant-TW": "zh-Hant-TW", "?": "und", "": "und"} {
		assert.Equal(t, want, text.Locale(in).String(), in)
	}
}

func checkTokens(t require.TestingT, s string) {
	end := 0
	for _, token := range text.Tokenize(nil, s) {
		require.GreaterOrEqual(t, token.Start, end)
		require.Greater(t, token.End, token.Start)
		require.NotEmpty(t, token.Text)
		end = token.End
	}
	require.LessOrEqual(t, end, len(s))
}

func TestTokensNeverOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkTokens(t, rapid.String().Draw(t, "text")) })
}

func FuzzTokenize(f *testing.F) {
	f.Add("It’s ½ past 三 \xff")
	f.Fuzz(func(t *testing.T, s string) { checkTokens(t, s) })
}
