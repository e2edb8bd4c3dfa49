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
	name, _, _ := strings.Cut(locale, ".") // POSIX adds the encoding
	base, _, _ := language.Raw.Make(name).Raw()
	return base.String()
}
