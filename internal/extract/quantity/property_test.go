package quantity_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"pgregory.net/rapid"

	"github.com/intently/intently/internal/extract/quantity"
	"github.com/intently/intently/internal/text"
)

func TestMain(m *testing.M) {
	// The command line, which is parsed later, can choose another seed and more checks.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	if err := flag.Set("rapid.checks", "40"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func single(t *rapid.T, said string, o quantity.Options) quantity.Match {
	found := find(said, o)
	require.Len(t, found, 1, said)
	return found[0]
}

func inEnglish(n int) string {
	small := strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens := strings.Fields("- - twenty thirty forty fifty sixty seventy eighty ninety")
	for _, s := range []struct {
		size       int
		name, link string
	}{{1e9, " billion", " "}, {1e6, " million", " "}, {1e3, " thousand", " "}, {100, " hundred", " and "}} {
		if n >= s.size && n%s.size == 0 {
			return inEnglish(n/s.size) + s.name
		} else if n >= s.size {
			return inEnglish(n/s.size) + s.name + s.link + inEnglish(n%s.size)
		}
	}
	if n < 20 {
		return small[n]
	}
	return strings.TrimSuffix(tens[n/10]+"-"+small[n%10], "-zero")
}

// inMyriads spells n as Chinese and Korean do. gap marks skipped places.
func inMyriads(n int, digits, places []rune, gap string) string {
	for i, size := range []int{1e8, 1e4, 1000, 100, 10} {
		if n < size {
			continue
		}
		s := inMyriads(n/size, digits, places, gap) + string(places[i])
		switch rest := n % size; {
		case rest == 0:
			return s
		case rest < size/10:
			s += gap
		}
		return s + inMyriads(n%size, digits, places, gap)
	}
	return string(digits[n])
}

func TestNumbersParseBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 999_999_999_999).Draw(t, "n")
		spellings := [][2]string{
			{"en", strconv.Itoa(n)}, {"en", inEnglish(n)},
			{"zh", inMyriads(n, []rune("零一二三四五六七八九"), []rune("亿万千百十"), "零")},
			{"zh", inMyriads(n, []rune("零壹貳叁肆伍陸柒捌玖"), []rune("億萬仟佰拾"), "零")},
			{"ko", inMyriads(n, []rune("영일이삼사오육칠팔구"), []rune("억만천백십"), "") + " 개"},
		}
		for _, s := range spellings {
			require.Equal(t, float64(n), single(t, s[1], quantity.Options{Kinds: quantity.Number, Locale: s[0]}).Number, s)
		}
		x := float64(n-500_000) / 100
		for _, locale := range []string{"en-US", "en-IN", "de", "fr"} {
			said := message.NewPrinter(language.MustParse(locale)).Sprintf("%.2f", x)
			require.Equal(t, x, single(t, said, quantity.Options{Kinds: quantity.Number, Locale: locale}).Number, said)
		}
	})
}

func TestDurationsParseBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h, m, s := rapid.IntRange(1, 999).Draw(t, "h"), rapid.IntRange(1, 59).Draw(t, "m"), rapid.IntRange(1, 59).Draw(t, "s")
		want := time.Duration(h*3600+m*60+s) * time.Second
		for _, said := range []string{
			want.String(), fmt.Sprintf("%d hours, %d minutes and %d seconds", h, m, s),
			fmt.Sprintf("%s hours %s minutes %s seconds", inEnglish(h), inEnglish(m), inEnglish(s)),
			fmt.Sprintf("%d小时%d分%d秒", h, m, s), fmt.Sprintf("%d시간 %d분 %d초", h, m, s),
		} {
			require.Equal(t, want, single(t, said, quantity.Options{Kinds: quantity.Duration}).Duration, said)
		}
	})
}

func TestDatesParseBack(t *testing.T) {
	layouts := map[string][]string{
		"en-US": {
			time.RFC3339, time.DateTime, time.DateOnly, time.ANSIC, "20060102", "1/2/2006", "01-02-2006 3:04pm", "January 2, 2006",
			"Jan. 2 2006 at 3:04 PM", "Monday, January 2, 2006 3:04:05 pm", "2 January 2006", "02-Jan-2006", "3:04pm on Mon 2 Jan 2006",
		},
		"en-GB": {"2/1/2006", "02.01.2006 3:04 pm"},
		"zh":    {"2006年1月2日", "2006/1/2 3:04 PM"},
		"ko":    {"2006년 1월 2일", "2006. 1. 2."},
		"ru":    {"02.01.2006 15:04"},
	}
	rapid.Check(t, func(t *rapid.T) {
		zone := rapid.SampledFrom([]string{"UTC", "America/New_York", "Australia/Lord_Howe", "Asia/Kathmandu"}).Draw(t, "zone")
		now := moment(zone, "2026-03-10 09:30").Add(time.Duration(rapid.IntRange(0, 9999).Draw(t, "now")) * time.Hour)
		at := time.Unix(rapid.Int64Range(6e8, 4e9).Draw(t, "at"), 0).In(now.Location())
		for locale, layouts := range layouts {
			for _, layout := range layouts {
				said := at.Format(layout)
				m := single(t, said, quantity.Options{Kinds: quantity.Date, Locale: locale, Now: now})
				require.Equal(t, said, m.Start.Format(layout))
			}
		}
	})
}

// Random bytes rarely reach the calendar, so this mixes the grammar's own words.
func TestAnyMixOfWordsIsSound(t *testing.T) {
	words := strings.Fields(`0 1 2 12 29 31 2030 9999 99999999 half third last next this the of to from in at for before after and ago
		end early rest second minute hour day week weekend month quarter year february may friday easter tomorrow tonight now noon
		midnight morning pm utc - / : . 明天 下 个 月 周 五 点 到 前 半 年 底 다음 주 시 부터 일 후 말`)
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			said := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 1, 8).Draw(t, "words"), " ")
			locale := rapid.SampledFrom([]string{"en", ""}).Draw(t, "locale")
			for _, m := range find(said, quantity.Options{Kinds: all, Locale: locale, Now: tuesday, PreferPast: len(said)%2 == 0}) {
				sound(t, m)
			}
		}
	})
}

// A westernSpelling spells numbers under a million from a language's table of words.
type westernSpelling struct {
	under100 func(n int) string
	hundreds []string // from 100 to 900
	one      string   // a thousand
	thousand string   // after a count
	gap      string
}

func (s westernSpelling) spell(n int) string {
	head, rest := "", 0
	switch {
	case n >= 2000:
		head, rest = s.spell(n/1000)+s.thousand, n%1000
	case n >= 1000:
		head, rest = s.one, n%1000
	case n >= 100:
		head, rest = s.hundreds[n/100-1], n%100
	default:
		return s.under100(n)
	}
	if rest == 0 {
		return head
	}
	return head + s.gap + s.spell(rest)
}

// under100 takes the words from 1 to 19 and the tens from 20, and a format of a ten and a digit.
func under100(small, tens, format string) func(int) string {
	return func(n int) string {
		switch small, tens := strings.Fields(small), strings.Fields(tens); {
		case n < 20:
			return small[n-1]
		case n%10 == 0:
			return tens[n/10-2]
		default:
			return fmt.Sprintf(format, tens[n/10-2], small[n%10-1])
		}
	}
}

func TestWrittenOutNumbersParseBack(t *testing.T) {
	words := strings.Fields
	spellings := map[string]westernSpelling{
		"de": {
			under100("ein zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn",
				"zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig", "%[2]sund%[1]s"),
			words("einhundert zweihundert dreihundert vierhundert fünfhundert sechshundert siebenhundert achthundert neunhundert"), "eintausend", "tausend", "",
		},
		"nl": {
			under100("een twee drie vier vijf zes zeven acht negen tien elf twaalf dertien veertien vijftien zestien zeventien achttien negentien",
				"twintig dertig veertig vijftig zestig zeventig tachtig negentig", "%[2]sen%[1]s"),
			words("honderd tweehonderd driehonderd vierhonderd vijfhonderd zeshonderd zevenhonderd achthonderd negenhonderd"), "duizend", "duizend", "",
		},
		"it": {
			under100("uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici quindici sedici diciassette diciotto diciannove",
				"venti trenta quaranta cinquanta sessanta settanta ottanta novanta", "%s%s"),
			words("cento duecento trecento quattrocento cinquecento seicento settecento ottocento novecento"), "mille", "mila", "",
		},
		"es": {
			under100("uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis diecisiete dieciocho diecinueve",
				"veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa", "%s y %s"),
			words("ciento doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos novecientos"), "mil", " mil", " ",
		},
		"pt": {
			under100("um dois três quatro cinco seis sete oito nove dez onze doze treze catorze quinze dezesseis dezessete dezoito dezenove",
				"vinte trinta quarenta cinquenta sessenta setenta oitenta noventa", "%s e %s"),
			words("cento duzentos trezentos quatrocentos quinhentos seiscentos setecentos oitocentos novecentos"), "mil", " mil", " e ",
		},
		"ru": {
			under100("один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать четырнадцать пятнадцать шестнадцать семнадцать восемнадцать девятнадцать",
				"двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто", "%s %s"),
			words("сто двести триста четыреста пятьсот шестьсот семьсот восемьсот девятьсот"), "тысяча", " тысяч", " ",
		},
		"ar": {
			under100("واحد اثنان ثلاثة أربعة خمسة ستة سبعة ثمانية تسعة عشرة أحد_عشر اثنا_عشر ثلاثة_عشر أربعة_عشر خمسة_عشر ستة_عشر سبعة_عشر ثمانية_عشر تسعة_عشر",
				"عشرون ثلاثون أربعون خمسون ستون سبعون ثمانون تسعون", "%[2]s و%[1]s"),
			words("مئة مئتان ثلاثمئة أربعمئة خمسمئة ستمئة سبعمئة ثمانمئة تسعمئة"), "ألف", " ألف", " و",
		},
	}
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 999).Draw(t, "thousands")*1000 + rapid.IntRange(1, 999).Draw(t, "rest")
		for locale, s := range spellings {
			said := strings.ReplaceAll(s.spell(n), "_", " ")
			require.Equal(t, float64(n), single(t, said, quantity.Options{Kinds: quantity.Number, Locale: locale}).Number, said)
		}
	})
}

func TestAnyMixOfALanguagesWordsIsSound(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	for _, file := range files {
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		var words []string
		rows(string(content), func(said, _ string) { words = append(words, text.Words(said)...) })
		o := quantity.Options{Kinds: ^quantity.Kind(0), Locale: strings.TrimSuffix(filepath.Base(file), ".txt"), Now: tuesday}
		rapid.Check(t, func(t *rapid.T) {
			for range 5 {
				said := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 1, 8).Draw(t, "words"), rapid.SampledFrom([]string{" ", ""}).Draw(t, "gap"))
				for _, m := range find(said, o) {
					sound(t, m)
					require.LessOrEqual(t, m.To, len(text.Tokenize(nil, said)))
				}
			}
		})
	}
}
