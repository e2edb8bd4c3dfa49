package quantity_test

import (
	"testing"

	"github.com/intently/intently/internal/extract/quantity"
)

func TestEnglishNumbers(t *testing.T) {
	check(t, quantity.Options{Kinds: quantity.Number}, `
		48,310.25 = 48310.25
		it fell to -17 overnight = -17
		minus forty = -40
		.125 = 0.125
		7,45,000 = 745000
		2.750,40 = 2750.4
		75 000 = 75000
		4,05 = 4.05
		4.4k = 4400
		8.5M = 8500000
		£3m = 3000000
		7e3 = 7000
		4x10^3 = 4000
		3^4 = 81
		2^-2 = 0.25
		seven hundred and nineteen = 719
		a thousand and six = 1006
		eighty-eight million, four hundred thousand and nine = 88400009
		fourteen hundred = 1400
		six point two billion = 6200000000
		nine point oh seven = 9.07
		four dozen = 48
		half a dozen = 6
		a couple of hundred = 200
		seven and a half = 7.5
		five million and a half = 5500000
		two hundred and three quarters = 200.75
		seven eighths = 0.875
		3 1/2 = 3.5
		¾ = 0.75
		nine over twelve = 0.75
		three out of four = 0.75
		the forty-second floor = #42
		the 103rd = #103
		the third one = #3
		add 250g of flour = 250
		six seven = 6; 7
		thirty forty = 30; 40
		order 3 250 sheet packs = 3; 250
		between four hundred and five hundred = 400; 500
		pages 8-14 = 8; 14
		rows 3,8,15 = 3; 8; 15
		10.0.3.7 = 10; 0; 3; 7
		172.116.100.200 = 172; 116; 100; 200
		pick the blue utf8 file, 2fa and this one =
		hold on a second =
		June 9th =
		98765432109876543219 = invalid
		9e999 = invalid
		1,000,000,000,000,000,000,000,000,000,000,000,000,000 = invalid; 0; 0`)
}

func TestEnglishDurations(t *testing.T) {
	check(t, quantity.Options{Kinds: quantity.Duration}, `
		start a 45 second timer = 45s
		take a 25-minute nap = 25m0s
		an hour and 35 minutes = 1h35m0s
		2 hrs, 5 mins and 9 secs = 2h5m9s
		2h45m = 2h45m0s
		2h45 = 2h45m0s
		an hour ten = 1h10m0s
		three and a half days = 84h0m0s
		a day and a half = 36h0m0s
		hour and a half = 1h30m0s
		three quarters of an hour = 45m0s
		half a minute = 30s
		0.25 hours = 15m0s
		a couple of weeks = 336h0m0s
		a fortnight = 336h0m0s
		four nights = 96h0m0s
		one month = 720h0m0s
		one year = 8760h0m0s
		250ms = 250ms
		ten more minutes = 10m0s
		4 minutes 9 minutes = 4m0s; 9m0s
		twice a week =
		she is 9 years old =
		get a second opinion =
		songs of the 1980s =
		500 years = invalid`)
}

func TestEnglishDays(t *testing.T) {
	check(t, quantity.Options{Kinds: quantity.Date}, `
		the day after tomorrow = 03-12 day
		the day before yesterday = 03-08 day
		Thursday = 03-12 day
		Tuesday = 03-17 day
		this Tuesday = 03-10 day
		next Thursday = 03-19 day
		last Monday = 03-02 day
		this past Monday = 03-09 day
		Thursday after next = 03-19 day
		Thursday of last week = 03-05 day
		Saturday in two weeks = 03-28 day
		on sat = 03-14 day
		August 19th = 08-19 day
		the nineteenth of August = 08-19 day
		19 Aug 2031 = 2031-08-19 day
		aug. 19, '31 = 2031-08-19 day
		19-Aug-31 = 2031-08-19 day
		August nineteen twenty thirty one = 2031-08-19 day
		2031-08-19 = 2031-08-19 day
		20310819 = 2031-08-19 day
		8/19/88 = 1988-08-19 day
		19/8/2031 = 2031-08-19 day
		February 3 = 2027-02-03 day
		Tuesday, February 3 = 02-03 day
		February 29 = 2028-02-29 day
		on the 9th = 04-09 day
		Friday the 13th = 03-13 day
		Monday the 13th = 04-13 day
		the 6th of next month = 04-06 day
		last Monday of June = 06-29 day
		the second Sunday in May 2030 = 2030-05-12 day
		the last day of next February = 2027-02-28 day
		in ten days = 03-20 day
		three weeks ago = 02-17 day
		a week from Friday = 03-20 day
		a week on Monday = 03-23 day
		in 4 business days = 03-16 day
		two working days ago = 03-06 day
		two days before Christmas = 12-23 day
		the second Monday after Easter = 04-13 day
		next year's Easter = 2027-03-28 day
		about 2031-aug-19 = 2031-08-19 day
		Thanksgiving = 11-26 day
		last Halloween = 2025-10-31 day
		Good Friday 2030 = 2030-04-19 day
		orthodox easter = 04-12 day
		lunar new year = 2027-02-06 day
		in 77777777 days = invalid`)
}

func TestEnglishClockTimes(t *testing.T) {
	check(t, quantity.Options{Kinds: quantity.Date}, `
		4:10 p.m. = 03-10T16:10 minute
		8am = 03-11T08 hour
		12am = 03-11 hour
		12pm = 03-10T12 hour
		06:15 = 03-11T06:15 minute
		21:04:09 = 03-10T21:04:09 second
		at eleven = 03-10T11 hour
		at 4 = 03-10T16 hour
		at 8 = 03-10T20 hour
		wake me at 7 = 03-11T07 hour
		dinner tomorrow at 7 = 03-11T19 hour
		tomorrow at 7 = 03-11T07 hour
		tomorrow at 2 = 03-11T14 hour
		Friday at 6 = 03-13T18 hour
		an alarm for 6 tomorrow = 03-11T06 hour
		today at 8 = 03-10T20 hour
		Tuesday at 9 = 03-17T09 hour
		Tuesday at 11 = 03-10T11 hour
		March 10 at 6am = 03-10T06 hour
		2026-03-10 08:15 = 03-10T08:15 minute
		a quarter to six = 03-10T17:45 minute
		at ten to one = 03-10T12:50 minute
		twenty past eleven at night = 03-10T23:20 minute
		six oh five pm = 03-10T18:05 minute
		a week from Friday at half past two = 03-20T14:30 minute
		noon on Thursday = 03-12T12 hour
		Friday at midnight = 03-14 hour
		nine tonight = 03-10T21 hour
		tonight at 1am = 03-11T01 hour
		last night at 10 = 03-09T22 hour
		this time tomorrow = 03-11T09:30 minute
		in 25 minutes = 03-10T09:55 second
		an hour and a half ago = 03-10T08 second
		20 minutes before 3pm = 03-10T14:40 minute
		right now = 03-10T09:30 second
		end of day = 03-10T23:59:59 second
		5pm UTC = 03-10T13 hour
		tomorrow at 9am Pacific time = 03-11T12 hour
		21:00 GMT+5:30 = 03-10T11:30 minute
		2026-07-01T12:00:00+02:00 = 07-01T06 second`)
}

func TestEnglishStretches(t *testing.T) {
	check(t, quantity.Options{Kinds: quantity.Date}, `
		tomorrow morning = 03-11T06..03-11T12
		this afternoon = 03-10T12..03-10T18
		late Friday evening = 03-13T21..03-14
		next week = 03-16 week
		the week after next = 03-23 week
		week 20 = 05-11 week
		the week of July 8 = 07-06 week
		the first week of May = 05-04 week
		this weekend = 03-14..03-16
		last weekend = 03-07..03-09
		last month = 02-01 month
		in May = 05-01 month
		this January = 01-01 month
		this October = 10-01 month
		since November = 2025-11-01 month
		Q3 = 07-01 quarter
		the first quarter of 2030 = 2030-01-01 quarter
		next year = 2027-01-01 year
		in 1987 = 1987-01-01 year
		the eighties = 1980-01-01..1990-01-01
		next decade = 2030-01-01..2040-01-01
		the summer of 2029 = 2029-06-01..2029-09-01
		early next week = 03-16..03-19
		mid-June = 06-11..06-21
		the end of the month = 03-21..04-01
		late 2030 = 2030-09-01..2031-01-01
		the early 1970s = 1970-01-01..1973-01-01
		later this year = 07-01..2027-01-01
		later this week = 03-12..03-16
		later today = 03-10T09:30..03-11
		the rest of the month = 03-10..04-01
		year to date = 01-01..03-11
		the next 5 days = 03-11..03-16
		the past 2 weeks = 02-24..03-10
		the last 2 months = 01-01..03-01
		the last 3 hours = 03-10T06:30..03-10T09:30
		in 2 or 3 days = 03-12..03-14
		within 10 minutes = 03-10T09:30..03-10T09:40
		June 3-6 = 06-03..06-07
		from the 3rd to the 6th of June = 06-03..06-07
		March 8 to March 14 = 03-08..03-15
		Dec 28 - Jan 4, 2030 = 2029-12-28..2030-01-05
		Monday through Wednesday = 03-16..03-19
		from January until now = 01-01..03-11
		between 2031 and 2033 = 2031-01-01..2034-01-01
		from the end of April to the start of July = 05-01..07-01
		11-1pm = 03-10T11..03-10T13
		Thursday from 10 to 2 = 03-12T10..03-12T14
		Friday 10pm to 2am = 03-13T22..03-14T02
		from 2 to 4 in the afternoon = 03-10T14..03-10T16
		from 3pm today to 9am tomorrow = 03-10T15..03-11T09
		for 4 days from Monday = 03-16..03-20
		tomorrow from 1pm for 90 minutes = 03-11T13..03-11T14:30`)
}

func TestEnglishWordsThatAreNoDates(t *testing.T) {
	check(t, quantity.Options{Kinds: quantity.Date}, `
		may I come in =
		I sat down in the sun =
		we march on =
		ask April about it =
		feb 30 =
		April 31st at 5pm =
		2/30/2030 =
		good evening =
		compare the apr of both loans =
		open main.go at line 40 =
		delete lines 10 to 20 =
		go to line 2020 =
		open today.txt =
		upgrade to 1.26.8 =
		the score was 10-15 =
		increase it by 5 =
		stop at 20 percent =
		look at 3 files =
		buy 2000 nails =
		add 1/2 cup =
		open it in a second window =
		the first one =`)
}

func TestPreferPast(t *testing.T) {
	check(t, quantity.Options{Kinds: quantity.Date, PreferPast: true}, `
		invoices from June = 2025-06-01 month
		invoices from March = 03-01 month
		Friday = 03-06 day
		Tuesday = 03-03 day
		this Monday = 03-09 day
		the 20th = 02-20 day
		at 8 = 03-10T08 hour
		at 11 = 03-09T23 hour
		5pm = 03-09T17 hour
		June 3-6 = 2025-06-03..2025-06-07
		tomorrow = 03-11 day`)
}

func TestTheLocaleOrdersDayAndMonth(t *testing.T) {
	for locale, table := range map[string]string{
		"en-US":      "4/5/2030 = 2030-04-05 day\nmother's day = 05-10 day",
		"en_GB":      "4/5/2030 = 2030-05-04 day\nmother's day = 03-15 day",
		"de-DE":      "am 4.5.2030 um 5:30 = 2030-05-04T05:30 minute",
		"ja":         "30/4/5 = 2030-04-05 day",
		"zh-Hant-HK": "4/5/2030 = 2030-05-04 day",
	} {
		check(t, quantity.Options{Kinds: quantity.Date, Locale: locale}, table)
	}
	check(t, quantity.Options{Kinds: quantity.Number, Locale: "de"}, "1,5 = 1.5\n1.250 = 1250\n2 500,75 = 2500.75")
}
