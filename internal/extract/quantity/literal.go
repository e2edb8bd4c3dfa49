package quantity

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/message"

	"github.com/intently/intently/internal/extract/quantity/grammar"
	"github.com/intently/intently/internal/text"
)

// decimalComma reports whether the locale writes one and a half as 1,5. English
// speakers group thousands with a comma wherever they live.
func decimalComma(locale string) bool {
	if base := text.BaseLanguage(locale); base == "" || base == "en" {
		return false
	}
	return strings.Contains(message.NewPrinter(text.Locale(locale)).Sprint(1.5), ",")
}

// arabicPoint stands for ٫, which is a decimal point in any locale.
const arabicPoint = 'd'

// separator returns the mark that t puts between digits, or 0.
func separator(t text.Token) byte {
	switch t.Text {
	case ".", ",", "'":
		return t.Text[0]
	case "٬":
		return '\''
	case "٫":
		return arabicPoint
	}
	return 0
}

// maxGroups bounds the runs of digits that are read as one number.
const maxGroups = 12

// readLiteral reads a number in digits with its separators: 1,250.5, 1.250,5,
// 12,34,567, 12'500 or 40 000. Of a list or an address, such as 22,24,26 or 10.0.0.1,
// it reads one member.
func readLiteral(in *grammar.Input, i int) (any, int, bool) {
	t := in.Tokens
	if i == len(t) || t[i].Kind != text.Digits {
		return nil, i, false
	}
	if oneOf(before(t, i), ".,") && before(t, i-1).Kind == text.Digits {
		return digitsOf(t[i].Text), i + 1, true
	}
	comma := func() bool { return decimalComma(in.Locale) }
	groups, marks, ends := append(make([]string, 0, maxGroups), t[i].Text), make([]byte, 0, maxGroups), []int{i + 1}
	for end := i + 1; len(groups) < maxGroups; ends = append(ends, end) {
		if mark := separator(touching(t, end)); mark != 0 && touching(t, end+1).Kind == text.Digits {
			groups, marks, end = append(groups, t[end+1].Text), append(marks, mark), end+2
		} else if end < len(t) && t[end].Kind == text.Digits && len(t[end].Text) == 3 && (len(marks) == 0 || marks[len(marks)-1] == ' ') {
			groups, marks, end = append(groups, t[end].Text), append(marks, ' '), end+1
		} else {
			break
		}
	}
	n := len(marks)
	switch last := groups[n]; {
	case n == 0:
	case n == 1 && marks[0] == arabicPoint,
		n == 1 && marks[0] == '.' && (!grouped(groups, marks) || !comma()),
		n == 1 && marks[0] == ',' && (comma() || len(last) == 2 && last[0] == '0'):
		return literal(groups[0], last), ends[n], true
	case n == 1 && marks[0] == ' ' && last[0] != '0' && !comma():
		// "2 100" is two numbers more often than it is one.
	case grouped(groups, marks):
		whole := literal(strings.Join(groups, ""), "")
		whole.inexact = whole.inexact || len(groups) == maxGroups
		return whole, ends[n], true
	case n > 1 && marks[n-1] != marks[0] && grouped(groups[:n], marks[:n-1]):
		return literal(strings.Join(groups[:n], ""), last), ends[n], true
	}
	return digitsOf(groups[0]), i + 1, true
}

// grouped reports whether the groups are a whole number's thousands, or its
// lakhs and crores, with the same mark between them all.
func grouped(groups []string, marks []byte) bool {
	n := len(marks)
	if len(groups[0]) > 3 || groups[0][0] == '0' || len(groups[n]) != 3 {
		return false
	}
	for k := 1; k < n; k++ {
		indian := marks[0] == ',' && len(groups[0]) <= 2 && len(groups[k]) == 2
		if marks[k] != marks[0] || len(groups[k]) != len(groups[1]) || len(groups[k]) != 3 && !indian {
			return false
		}
	}
	// Four groups with dots, each a byte, are an address.
	return n != 3 || marks[0] != '.' || slices.ContainsFunc(groups[1:], func(g string) bool { return g > "255" || g[0] == '0' })
}

func literal(whole, fraction string) number {
	n := number{width: len(whole)}
	digits := whole
	if fraction != "" {
		digits += "." + fraction
	}
	n.value, _ = strconv.ParseFloat(digits, 64) // an overflow gives infinity
	n.inexact = n.value >= 1<<53 && strconv.FormatFloat(n.value, 'f', -1, 64) != strings.TrimLeft(digits, "0")
	return n
}
