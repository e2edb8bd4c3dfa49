package extract

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/intently/intently/internal/extract/quantity"
	"github.com/intently/intently/internal/syntax"
)

// The lengths of a phone number, in digits.
const (
	shortestPhone = 3  // 911, where a number is expected
	localPhone    = 7  // without its area code
	nationalPhone = 10 // from here on, bare digits are seldom anything else
	longestPhone  = 15 // by E.164
)

var (
	phoneShape = lazyRegexp(`(?:\(\+\d{1,3}\)|\+\d+|\(\d{1,5}\)|\d+)(?:(?:[ .\x{a0}–-]| - )?(?:\(\d{1,5}\)|\d+))*`)
	localShape = lazyRegexp(`^\d{3}-\d{4}$`)
	// otherShape has decimals, dates, the addresses of machines and of US taxpayers, and amounts.
	otherShape = lazyRegexp(`^(?:\d+\.\d+|\d\d?[.-]\d\d?[.-]\d{4}|\d{4}[.-]\d\d?[.-]\d\d?|\d{1,3}(?:\.\d{1,3}){3}|\d{3}-\d\d-\d{4}|\d{1,3}(?:[ .]000)+)(?: \d+)?$`)
)

// dialled returns a phone number's digits, and its + if it has one.
func dialled(written string) (number string, digits int) {
	number = strings.Map(func(r rune) rune {
		if r != '+' && !unicode.IsDigit(r) {
			return -1
		}
		return r
	}, strings.Replace(written, "(0)", "", strings.Count(written, "+"))) // "+44 (0)20" drops the 0
	return number, len(strings.TrimPrefix(number, "+"))
}

// digitRuns yields the byte ranges of digits with the marks that a phone number may have between them.
func digitRuns(s string) iter.Seq2[int, int] {
	inRun := func(r rune) bool { return '0' <= r && r <= '9' || strings.ContainsRune(" .\u00a0–-+()", r) }
	return func(yield func(start, end int) bool) {
		for from := 0; ; {
			first := strings.IndexAny(s[from:], "0123456789")
			if first < 0 {
				return
			}
			start := max(from, from+first-len("(+"))
			rest := strings.TrimLeftFunc(s[from+first:], inRun)
			from = len(s) - len(rest)
			if _, digits := dialled(s[start:from]); digits < shortestPhone {
				continue
			}
			for _, at := range phoneShape().FindAllStringIndex(s[start:from], -1) {
				if !yield(start+at[0], start+at[1]) {
					return
				}
			}
		}
	}
}

func findPhones(_ *Finder, dst []Value, s *syntax.Sentence) []Value {
	for start, end := range digitRuns(s.Raw) {
		// The last group may be the start of a date or a time.
		if space := strings.LastIndexByte(s.Raw[start:end], ' '); space > 0 && continues(s.Raw[end:]) {
			end = start + space
		}
		written := s.Raw[start:end]
		number, digits := dialled(written)
		if digits < shortestPhone || digits > longestPhone || continues(s.Raw[end:]) || otherShape().MatchString(written) {
			continue
		}
		v, ok := overBytes(s, Phone, start, end)
		if !ok || s.Joined(v.To) && s.Token(v.To).Start == end {
			continue
		}
		marked := strings.ContainsAny(written, "+(")
		if !marked && (s.Joined(v.From) && !afterLabel(s, v.From) || follows(s.Raw[:start], "#$€£*=/")) || marked && follows(s.Raw[:start], ")+") {
			continue
		}
		v.Normalized, v.Confidence, v.Resolved = number, writtenConfidence, true
		if !isClearPhone(s, v.From, digits, marked || localShape().MatchString(written) || number[0] == '0' && digits > localPhone+1) {
			v.Strength = Weak
		}
		dst = append(dst, v)
	}
	return dst
}

// continues reports whether the text after some digits makes them part of a date, a time or a sum.
func continues(rest string) bool {
	return len(rest) > 1 && strings.IndexByte("/:*+", rest[0]) >= 0 && strings.IndexByte("0123456789(", rest[1]) >= 0 || strings.HasPrefix(rest, "%")
}

func follows(before, signs string) bool {
	r, _ := utf8.DecodeLastRuneInString(before)
	return strings.ContainsRune(signs, r)
}

// afterLabel reports whether the word before says that a phone number comes.
func afterLabel(s *syntax.Sentence, i int) bool {
	return i > 0 && s.Lexicon.List("phone-labels").Has(s.Words[i-1])
}

// isClearPhone weighs a number's length and shape against the words before it:
// "account number" has no phone number, and "call" has one.
func isClearPhone(s *syntax.Sentence, from, digits int, shaped bool) bool {
	const reach = 4 // "card number is 1234"
	for _, word := range slices.Backward(s.Words[max(0, from-reach):from]) {
		if s.Lexicon.List("phone-labels").Has(word) {
			return digits >= localPhone
		}
		if s.Lexicon.List("other-number-labels").Has(word) {
			return false
		}
	}
	return digits >= nationalPhone || shaped && digits >= localPhone
}

// asPhone takes digits that were read out, if they are as many as a phone number has.
func asPhone(s *syntax.Sentence, v *Value, m quantity.Match) bool {
	_, digits := dialled(m.Text)
	if digits < shortestPhone || digits > longestPhone {
		v.Normalized, v.Resolved, v.Problem = nil, false, "a phone number has 3 to 15 digits"
	}
	if v.Confidence = spokenConfidence; !isClearPhone(s, v.From, digits, true) {
		v.Strength = Weak
	}
	return v.Resolved
}

func readPhone(f *Finder, s *syntax.Sentence, from, to int) (Value, bool) {
	for _, v := range findPhones(f, nil, s) {
		if v.From == from && v.To == to {
			return v, true
		}
	}
	return Value{}, false
}
