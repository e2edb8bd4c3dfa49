package datafile

import "golang.org/x/text/language"

// IsLocale reports whether a text is a BCP 47 tag.
func IsLocale(tag string) bool {
	if len(tag) > 100 {
		return false
	}
	_, err := language.Parse(tag)
	return err == nil
}
