package quantity

import (
	"math"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/currency"
	xlanguage "golang.org/x/text/language"

	"github.com/intently/intently/internal/extract/quantity/grammar"
	"github.com/intently/intently/internal/text"
)

// currencies are the codes of ISO 4217 that a word can stand for.
type currencies []string

// A money is an amount of one of some currencies.
type money struct {
	number
	currencies currencies
	hasCents   bool
}

const dollars = "USD CAD AUD NZD SGD HKD TWD BBD BMD BND BSD BZD FJD GYD JMD KYD LRD NAD SBD SRD TTD XCD"

const pesos = "MXN ARS CLP COP CUP DOP PHP UYU"

// sharedNames are the names and signs that several currencies have in common.
var sharedNames = map[string]string{
	"anyDollar":   dollars + " " + pesos, // the peso's sign is $ too
	"anyPeso":     pesos,
	"anyFranc":    "CHF XAF XOF XPF BIF CDF DJF GNF KMF RWF",
	"anyPound":    "GBP EGP FKP GIP LBP SDG SHP SSP SYP",
	"anyCrown":    "SEK NOK DKK ISK CZK",
	"anyRupee":    "INR PKR LKR NPR MUR SCR",
	"anyYen":      "JPY CNY",
	"anyDinar":    "DZD BHD IQD JOD KWD LYD RSD TND",
	"anyDirham":   "AED MAD",
	"anyRial":     "SAR QAR OMR YER IRR",
	"anyShilling": "KES TZS UGX SOS",
	"anyCurrency": "", // "five grand"
	"anyCent":     dollars + " " + pesos + " EUR ZAR KES LKR BRL CHF PEN",
}

// currenciesNamed returns the grammars' constant for a code or a shared name.
func currenciesNamed(name string) (currencies, bool) {
	if codes, ok := sharedNames[name]; ok {
		return strings.Fields(codes), true
	}
	_, err := currency.ParseISO(name)
	return currencies{name}, err == nil && name == strings.ToUpper(name)
}

// in returns the only currency, or else the locale's if it is among them.
func (c currencies) in(locale string) string {
	if len(c) == 1 {
		return c[0]
	}
	if locale == "" {
		return ""
	}
	unit, sureness := currency.FromTag(text.Locale(locale))
	if sureness != xlanguage.No && (len(c) == 0 || slices.Contains(c, unit.String())) {
		return unit.String()
	}
	return ""
}

// codesInUse returns the codes of today's currencies, in lower case.
var codesInUse = sync.OnceValue(func() (codes []string) {
	for q := currency.Query(); q.Next(); {
		codes = append(codes, strings.ToLower(q.Unit().String()))
	}
	return codes
})

// codeInCapitals reads any currency's code. Many are also words or names, such
// as "try" and "Bob", so it has to be written in capitals.
func codeInCapitals() grammar.Terminal {
	codes := codesInUse()
	return grammar.Terminal{Reads: grammar.Listed, Words: codes, Read: func(in *grammar.Input, i int) (any, int, bool) {
		if i == len(in.Tokens) || !slices.Contains(codes, in.Tokens[i].Text) {
			return nil, i, false
		}
		code := strings.ToUpper(in.Tokens[i].Text)
		return currencies{code}, i + 1, in.Text[in.Tokens[i].Start:in.Tokens[i].End] == code
	}}
}

const centsInOne = 100

func cents(n number, c currencies) money {
	n.value = tidy(n.value / centsInOne)
	return money{n, c, true}
}

// change adds the hundredths that follow a whole amount: "twelve dollars fifty".
func change(m money, hundredths int) any {
	fits := !m.hasCents && m.value == math.Trunc(m.value) && 0 <= hundredths && hundredths < centsInOne
	m.value, m.hasCents = tidy(m.value+math.Copysign(float64(hundredths)/centsInOne, m.value)), true
	return only(m, fits)
}
