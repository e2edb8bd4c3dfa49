package extract

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/intently/intently/internal/extract/quantity"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// The lengths of a phone number, in digits.
const (
	shortestPhone = 3  // 911, where a number is expected
	localPhone    = 7  // without its area code
	nationalPhone = 10 // from here on, bare digits are seldom anything else
	longestPhone  = 15 // by E.164
)

var (
	phoneShape = lazyRegexp(`(?:\(\+\d{1,3}\)|\+\d+|\(\d{1,5}\)|\d+)(?:(?:[ .-]| - )?(?:\(\d{1,5}\)|\d+))*`)
	localShape = lazyRegexp(`^(?:\d{3}-\d{4}|\d(?:[.-]\d)+)$`)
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

// A digitRun is digits with the marks that a phone number may have between them.
type digitRun struct {
	text   []byte // in ASCII, with single spaces
	tokens []int  // of each byte
}

// digitRuns yields the runs of s that have enough digits for a phone number.
func digitRuns(s *syntax.Sentence) iter.Seq[*digitRun] {
	return func(yield func(*digitRun) bool) {
		var run digitRun
		for i := 0; i < len(s.Tokens); {
			from, digits := i, 0
			for ; i < len(s.Tokens) && inDigitRun(s.Tokens[i]) && (i == from || !strings.ContainsAny(s.Raw[s.Tokens[i-1].End:s.Tokens[i].Start], "\t\n")); i++ {
				if s.Tokens[i].Kind == text.Digits {
					digits += len(s.Tokens[i].Text)
				}
			}
			if digits >= shortestPhone && !yield(run.reset(s.Tokens, from, i)) {
				return
			}
			i = max(i, from+1)
		}
	}
}

func inDigitRun(t text.Token) bool {
	return t.Kind == text.Digits || t.Kind == text.Symbol && strings.Contains("+().-–", t.Text)
}

func (r *digitRun) reset(tokens []text.Token, from, to int) *digitRun {
	r.text, r.tokens = r.text[:0], r.tokens[:0]
	for i := from; i < to; i++ {
		if !tokens[i].Glued {
			r.text = append(r.text, ' ')
		}
		r.text = append(r.text, strings.Replace(tokens[i].Text, "–", "-", 1)...)
		for len(r.tokens) < len(r.text) {
			r.tokens = append(r.tokens, i)
		}
	}
	return r
}

func findPhones(_ *Finder, dst []Value, s *syntax.Sentence) []Value {
	for run := range digitRuns(s) {
		for _, at := range phoneShape().FindAllIndex(run.text, -1) {
			written := string(run.text[at[0]:at[1]])
			end := func() int { return s.Tokens[run.tokens[at[0]+len(written)-1]].End }
			// The last group may be the start of a date or a time.
			if space := strings.LastIndexByte(written, ' '); space > 0 && continues(s.Raw[end():]) {
				written = written[:space]
			}
			if v, ok := overBytes(s, Phone, s.Tokens[run.tokens[at[0]]].Start, end()); ok && judgePhone(s, &v, written) {
				dst = append(dst, v)
			}
		}
	}
	return dst
}

// judgePhone gives v the number that was written, and reports whether that can be a phone's.
func judgePhone(s *syntax.Sentence, v *Value, written string) bool {
	number, digits := dialled(written)
	marked := strings.ContainsAny(written, "+(")
	before := s.Raw[:v.Start]
	switch {
	case digits < shortestPhone, digits > longestPhone, otherShape().MatchString(written):
		return false
	case continues(s.Raw[v.End:]), s.Joined(v.To) && s.Token(v.To).Start == v.End:
		return false
	case marked && follows(before, ")+"), !marked && follows(before, "#$€£*=/"):
		return false
	case !marked && s.Joined(v.From) && !afterLabel(s, v.From):
		return false
	}
	v.Normalized, v.Confidence, v.Resolved = number, writtenConfidence, true
	hasTrunkPrefix := number[0] == '0' && digits > localPhone+1
	if !isClearPhone(s, v.From, digits, marked || hasTrunkPrefix || localShape().MatchString(written)) {
		v.Strength = Weak
	}
	return true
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
	return i > 0 && s.Is(list.PhoneLabels, i-1)
}

// isClearPhone weighs a number's length and shape against the words before it:
// "account number" has no phone number, and "call" has one.
func isClearPhone(s *syntax.Sentence, from, digits int, shaped bool) bool {
	const reach = 4 // "card number is 1234"
	for _, word := range slices.Backward(s.Words[max(0, from-reach):from]) {
		if s.Lexicon.List(list.PhoneLabels).Has(word) {
			return digits >= localPhone
		}
		if s.Lexicon.List(list.OtherNumberLabels).Has(word) {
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
