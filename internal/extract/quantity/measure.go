package quantity

import "strings"

// A unit is the name that CLDR gives a unit of measurement.
type unit string

// A measure is an amount in a unit.
type measure struct {
	number
	unit unit
}

// units are those that a grammar may name, so that a misspelt one fails to load.
var units = strings.Fields(`
	picometer nanometer micrometer millimeter centimeter decimeter meter kilometer inch foot yard mile nautical-mile light-year pixel point
	square-millimeter square-centimeter square-meter square-kilometer square-inch square-foot square-yard square-mile hectare acre
	milliliter centiliter deciliter liter hectoliter cubic-millimeter cubic-centimeter cubic-meter cubic-inch cubic-foot cubic-yard cubic-mile
	teaspoon tablespoon fluid-ounce cup pint quart gallon barrel bushel
	microgram milligram gram kilogram tonne ounce pound stone ton carat
	celsius fahrenheit kelvin degree radian
	meter-per-second kilometer-per-hour mile-per-hour foot-per-second knot
	bit kilobit megabit gigabit terabit byte kilobyte megabyte gigabyte terabyte petabyte
	kilobit-per-second megabit-per-second gigabit-per-second
	milliwatt watt kilowatt megawatt gigawatt horsepower kilowatt-hour joule kilojoule calorie kilocalorie
	volt ampere milliampere ohm hertz kilohertz megahertz gigahertz lux lumen
	pascal hectopascal kilopascal bar millibar pound-force-per-square-inch`)
