package lang_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/lang"
)

func TestWithoutPacksTheScriptDecides(t *testing.T) {
	assert.Equal(t, "pt", lang.Choose("PT_br", "你好").Code())
	for sentence, want := range map[string]string{"hi": "en", "app 열어": "ko", "打开 app": "zh", "電気をつけて": "ja", "да": "ru", "نعم": "ar"} {
		assert.Equal(t, want, lang.Choose("", sentence).Code(), sentence)
	}
}

func TestAmongThePacksLanguagesTheWordsDecide(t *testing.T) {
	set := lang.NewSet(lang.Material{Codes: []string{"pt", "es", "ja"}})
	for sentence, want := range map[string]string{
		"por favor, no lo hagas": "es",
		"não faça isso":          "pt",
		"no":                     "es", // where it refuses
		"再生":                     "ja",
		"да":                     "pt",
	} {
		assert.Equal(t, want, set.Choose("", sentence).Code(), sentence)
	}
}

func newSet(code string, values ...string) *lang.Set {
	m := lang.Material{Codes: []string{code}, ValueWords: map[string]int{}}
	for _, value := range values {
		m.ValueWords[value]++
	}
	return lang.NewSet(m)
}

func TestAWordIsTakenApartOnlyIntoKnownOnes(t *testing.T) {
	for _, c := range []struct{ code, value, sentence, want string }{
		{"de", "küche", "Küchenlampe ausschalten", "küche lampe aus schalten"},
		{"de", "bad", "Badminton", "badminton"},
		{"de", "terrasse", "Terrassenmarkise", "terrasse markise"},
		{"de", "küche", "kuechenlampe.txt", "kuechenlampe . txt"},
		{"es", "salón", "ciérramela en el salon", "cierra mela en el salón"},
		{"es", "", "pantalla", "pantalla"},
		{"ar", "مطبخ", "وبالمطبخ", "و ب المطبخ"},
		{"en", "bath", "bathroom", "bathroom"},
	} {
		set, words := newSet(c.code, c.value), []string{}
		for _, token := range set.Tokenize(nil, c.sentence, set.For(c.code)) {
			words = append(words, token.Text)
		}
		assert.Equal(t, c.want, strings.Join(words, " "))
	}
}

func TestFormsOfAVerbShareAStem(t *testing.T) {
	for code, forms := range map[string]string{
		"ar": "أرسل ترسل أرسلها",
		"de": "öffne öffnen",
		"en": "copies copied copying",
		"es": "apaga apagar apague",
		"fr": "ajoute ajouter ajoutez",
		"it": "chiama chiamare chiami",
		"nl": "reserveer reserveren",
		"pt": "manda mandar mande",
		"ru": "забронируй забронировать забронируйте",
		"zh": "开 開",
	} {
		l, words := lang.For(code), strings.Fields(forms)
		for _, word := range words {
			assert.Equal(t, l.Stem(words[0]), l.Stem(word), word)
		}
	}
}

func FuzzTokenize(f *testing.F) {
	f.Add("Küchenlicht ausmachen, وبالمطبخ apágamelo l’eau-là ǅ ﬁ \xff")
	sets := map[string]*lang.Set{}
	for _, code := range []string{"de", "ar", "es", "fr", "sv"} {
		sets[code] = newSet(code, "küche", "مطبخ")
	}
	f.Fuzz(func(t *testing.T, s string) {
		for code, set := range sets {
			end := 0
			for _, token := range set.Tokenize(nil, s, set.For(code)) {
				require.GreaterOrEqual(t, token.Start, end)
				require.Greater(t, token.End, token.Start)
				require.NotEmpty(t, token.Text)
				end = token.End
			}
			require.LessOrEqual(t, end, len(s))
		}
	})
}
