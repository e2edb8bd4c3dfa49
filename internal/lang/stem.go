package lang

import "unicode/utf8"

// stemmers are those that an about.table can name.
var stemmers = map[string]func(string) string{"inflections": StemEnglish}

// Stem strips a word's inflection. The result need not be a word.
func (l *Language) Stem(word string) string {
	if stem := l.of(word).about().stem; stem != nil {
		return stem(word)
	}
	return word
}

// StemEnglish gives "copy" for "copies", "copied" and "copying".
func StemEnglish(word string) string {
	root, y := CutEnglishSuffix(word)
	if y {
		return root + "y"
	}
	return root
}

// CutEnglishSuffix returns the stem, less a final y that the word spells as i.
// A placeholder, which starts with "<", stays whole.
func CutEnglishSuffix(w string) (root string, y bool) {
	n := len(w)
	if n <= 3 || w[0] == '<' || w[n-1] < 'a' || w[n-1] > 'z' {
		return w, false
	}
	switch {
	case n >= 6 && (w[n-3:] == "ies" || w[n-3:] == "ied"):
		return w[:n-3], true
	case n >= 6 && w[n-3:] == "ing":
		n -= 3
	case n >= 5 && w[n-2:] == "ed":
		n -= 2
	case w[n-1] == 's' && w[n-2] != 's':
		n--
	}
	if n > 3 && w[n-1] == 'e' {
		n--
	}
	if n > 3 && w[n-1] == w[n-2] && w[n-1] < utf8.RuneSelf {
		n--
	}
	return w[:n], false
}
