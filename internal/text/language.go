package text

import (
	"strings"

	"golang.org/x/text/language"
)

// BaseLanguage returns "en" for "en-US" or "EN_us", "" for no locale, and "und"
// for one that names no language.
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
