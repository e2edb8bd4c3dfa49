package calendar

import (
	"math"
	"time"
)

// Easter returns Easter Sunday of the Western churches.
func Easter() *Date {
	return recurring(Year, Day, func(t time.Time) (Span, bool) {
		y := t.Year()
		golden, century := y%19, y/100
		moon := (century - century/4 - (8*century+13)/25 + 19*golden + 15) % 30
		moon -= moon / 28 * (1 - 29/(moon+1)*((21-golden)/11))
		return dayIn(t, y, time.March, 28+moon-(y+y/4+moon+2-century+century/4)%7), true
	})
}

// OrthodoxEaster returns Easter Sunday by the Julian calendar.
func OrthodoxEaster() *Date {
	return recurring(Year, Day, func(t time.Time) (Span, bool) {
		y := t.Year()
		moon := (19*(y%19) + 15) % 30
		return dayIn(t, y, time.March, 28+moon-(y+y/4+moon)%7+y/100-y/400-2), true
	})
}

// A meridian is where the East Asian calendar is reckoned, in hours east of
// Greenwich: 8 for China and 9 for Korea, whose months can start a day apart.
// Its days are counted from 1 January 2000.
type meridian int

// The series below hold for these years. Earlier calendars used other meridians.
const firstLunarYear, lastLunarYear = 1930, 2099

// Lunar returns a day of the East Asian lunisolar calendar, as reckoned so many
// hours east of Greenwich.
func Lunar(hoursEast, month, day int) *Date {
	if month < 1 || month > 12 || day < 1 || day > 30 {
		return nil
	}
	m := meridian(hoursEast)
	return recurring(Year, Day, func(t time.Time) (Span, bool) {
		if t.Year() < firstLunarYear || t.Year() > lastLunarYear {
			return Span{}, false
		}
		moon := m.month(t.Year(), month)
		first := m.newMoon(moon)
		return dayIn(t, 2000, 1, first+day), first+day <= m.newMoon(moon+1)
	})
}

// SolarTerm returns the day on which the sun reaches a longitude in degrees,
// such as 15 for Qingming and 270 for the winter solstice.
func SolarTerm(hoursEast, longitude int) *Date {
	return recurring(Year, Day, func(t time.Time) (Span, bool) {
		day := meridian(hoursEast).sunAt(t.Year(), longitude)
		return dayIn(t, 2000, 1, 1+day), firstLunarYear <= t.Year() && t.Year() <= lastLunarYear
	})
}

// month returns the number of the new moon that starts a month of a year.
// The winter solstice is always in month 11. If thirteen months pass between
// two, the first in which the sun enters no new sign is a leap month.
func (m meridian) month(year, month int) int {
	if month >= 11 {
		year++
	}
	moon := m.eleventh(year - 1)
	leap := m.eleventh(year)-moon == 13
	for range (month + 1) % 12 {
		if moon++; leap && m.sign(m.newMoon(moon)) == m.sign(m.newMoon(moon+1)) {
			moon, leap = moon+1, false
		}
	}
	return moon
}

func (m meridian) eleventh(year int) int {
	solstice := m.sunAt(year, 270)
	moon := int(math.Floor(float64(solstice)/synodicMonth)) + 1
	for m.newMoon(moon) > solstice {
		moon--
	}
	return moon
}

const synodicMonth, tropicalYear = 29.530588861, 365.2422

// day returns the day that holds a moment, given in days of dynamical time
// from noon on 1 January 2000.
func (m meridian) day(moment float64) int { return int(math.Floor(moment - m.midnight(0, moment))) }

// midnight returns the moment at which a day near another moment starts.
func (m meridian) midnight(day int, near float64) float64 {
	lag := (64 + 0.55*near/tropicalYear) / daySeconds // of the earth's turning behind dynamical time
	return float64(day) - 0.5 - float64(m)/24 + lag
}

// sign returns which twelfth of its circle the sun is in as a day starts.
func (m meridian) sign(day int) int {
	return int(math.Floor(sunLongitude(m.midnight(day, float64(day))) / 30))
}

func (m meridian) sunAt(year, longitude int) int {
	moment := float64(year-2000)*tropicalYear + float64((longitude+80)%360)/360*tropicalYear
	for range 4 {
		moment += math.Remainder(float64(longitude)-sunLongitude(moment), 360) / 360 * tropicalYear
	}
	return m.day(moment)
}

func sin(degrees float64) float64 { return math.Sin(degrees * math.Pi / 180) }

// sunLongitude returns the sun's apparent longitude in degrees, not reduced to
// one turn. It follows Meeus, with the largest pulls of the planets and moon.
func sunLongitude(moment float64) float64 {
	t := moment / 36525
	anomaly := 357.52911 + 35999.05029*t
	centre := (1.914602-0.004817*t)*sin(anomaly) + 0.019993*sin(2*anomaly) + 0.000289*sin(3*anomaly)
	u := t + 1
	pulls := 0.00134*sin(243.23+22518.7541*u) + 0.00154*sin(306.57+45037.5082*u) + 0.002*sin(402.69+32964.3577*u) +
		0.00179*sin(350.74+445267.1142*u) + 0.00178*sin(231.19+20.2*u)
	return 280.46646 + 36000.76983*t + 0.0003032*t*t + centre + pulls - 0.00569 - 0.00478*sin(125.04-1934.136*t)
}

// moonTerms are the periodic terms of a new moon's time: an amplitude in days,
// and multiples of the sun's anomaly, the moon's, and the moon's latitude.
var moonTerms = [...][4]float64{
	{-0.4072, 0, 1, 0}, {0.17241, 1, 0, 0}, {0.01608, 0, 2, 0}, {0.01039, 0, 0, 2}, {0.00739, -1, 1, 0},
	{-0.00514, 1, 1, 0}, {0.00208, 2, 0, 0}, {-0.00111, 0, 1, -2}, {-0.00057, 0, 1, 2}, {0.00056, 1, 2, 0},
	{-0.00042, 0, 3, 0}, {0.00042, 1, 0, 2}, {0.00038, 1, 0, -2}, {-0.00024, -1, 2, 0},
}

// newMoon returns the day of the nth new moon after the first of 2000.
func (m meridian) newMoon(n int) int {
	k := float64(n)
	t := k / 1236.85
	sun, moon, latitude := 2.5534+29.1053567*k, 201.5643+385.81693528*k+0.0107582*t*t, 160.7108+390.67050284*k
	moment := 5.09766 + synodicMonth*k + 0.00015437*t*t - 0.00017*sin(124.7746-1.56375588*k) + 0.000325*sin(299.77+0.107408*k)
	for _, term := range moonTerms {
		moment += term[0] * math.Pow(1-0.002516*t, math.Abs(term[1])) * sin(term[1]*sun+term[2]*moon+term[3]*latitude)
	}
	return m.day(moment)
}
