package text

import (
	"strings"

	"golang.org/x/text/language"
)

// Locale parses a BCP 47 tag, or a POSIX locale such as "de_CH.UTF-8". Of a
// malformed one it returns the part that makes sense.
func Locale(locale string) language.Tag {
	name, _, _ := strings.Cut(locale, ".") // x/text would drop the region with the encoding
	return language.Make(name)
}

// BaseLanguage returns "en" for "en-US" or "EN_us", "" for no locale, and "und"
// for one that names no language. Unlike [Locale], it keeps "zh-yue" Chinese.
func BaseLanguage(locale string) string {
	if locale == "" {
		return ""
	}
	if end := strings.IndexAny(locale, "-_."); end >= 0 { // POSIX adds the encoding after a dot
		locale = locale[:end]
	}
	base, _ := language.ParseBase(locale)
	return base.String()
}
