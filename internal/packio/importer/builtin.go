package importer

import (
	"cmp"
	"strings"

	"github.com/intently/intently/internal/text"
)

// calendarNames has Alexa's months and weekdays by language.
var calendarNames = map[string]map[string]string{
	"AMAZON.Month": {
		"en": "January February March April May June July August September October November December",
		"de": "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
		"es": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
		"fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
		"it": "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
		"pt": "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
	},
	"AMAZON.DayOfWeek": {
		"en": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
		"de": "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
		"es": "lunes martes miércoles jueves viernes sábado domingo",
		"fr": "lundi mardi mercredi jeudi vendredi samedi dimanche",
		"it": "lunedì martedì mercoledì giovedì venerdì sabato domenica",
		"pt": "segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo",
	},
}

// calendar returns the entity for such a type, with the names of the language
// being read, and nil for any other. As Text, "{day} {month}" would take any
// sentence that starts with a number.
func (b *Bot) calendar(at *node, name string) *Entity {
	if calendarNames[name] == nil {
		return nil
	}
	language := text.BaseLanguage(cmp.Or(b.locale, b.Locale, b.assumed, "en"))
	names := strings.Fields(calendarNames[name][language])
	if len(names) == 0 {
		if e := b.entities[name]; e != nil {
			e.Open = true // another locale's slots have the type already
		}
		return nil
	}
	e := b.entity(at, name)
	for _, value := range names {
		e.add(value)
	}
	return e
}
