package text

import (
	"strings"
	"unicode"

	"golang.org/x/text/language"
)

// BaseLanguage returns "en" for "en-US" or "EN_us", "" for no locale, and "und"
// for one that names no language.
func BaseLanguage(locale string) string {
	if locale == "" {
		return ""
	}
	name, _, _ := strings.Cut(locale, ".") // POSIX adds the encoding
	base, _, _ := language.Raw.Make(name).Raw()
	return base.String()
}

// Language returns the base language of locale. Without a locale it guesses
// from the script of s: ko, ja, zh, ru, ar, and otherwise en. Latin letters
// count for nothing beside another script, as names are written in them.
func Language(locale, s string) string {
	if locale != "" {
		return BaseLanguage(locale)
	}
	language := "en"
	for _, r := range s {
		switch {
		case r < 0x400:
		case unicode.Is(unicode.Hangul, r):
			return "ko"
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			return "ja"
		case unicode.Is(unicode.Han, r):
			language = "zh"
		case language != "en":
		case unicode.Is(unicode.Cyrillic, r):
			language = "ru"
		case unicode.Is(unicode.Arabic, r):
			language = "ar"
		}
	}
	return language
}
