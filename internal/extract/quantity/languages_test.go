package quantity_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/extract/quantity"
	"github.com/intently/intently/internal/text"
)

func TestChineseNumbers(t *testing.T) {
	check(t, quantity.Options{Kinds: quantity.Number}, `
		买十七个 = 17
		六百零八 = 608
		七千三 = 7300
		八万六 = 86000
		兩億三千萬 = 230000000
		柒佰贰拾 = 720
		3.6万 = 36000
		负九点二五 = -9.25
		八分之三 = 0.375
		二又四分之一 = 2.25
		百分之三十 = 30
		三打鸡蛋 = 36
		廿六 = 26
		房间六零八 = 608
		第九章 = #9
		我们一起吃三明治 =
		千万不要去大陆 =`)
}

func TestChineseDurations(t *testing.T) {
	check(t, quantity.Options{Kinds: quantity.Duration}, `
		定一个二十五分钟的闹钟 = 25m0s
		兩個半小時 = 2h30m0s
		半天 = 12h0m0s
		三刻钟 = 45m0s
		4小时零5分 = 4h5m0s
		两分半 = 2m30s
		三个星期 = 504h0m0s
		十分感谢 =
		七点二十分 =
		2031年 =`)
}

func TestChineseDates(t *testing.T) {
	check(t, quantity.Options{Kinds: quantity.Date}, `
		大後天 = 03-13 day
		下週四 = 03-19 day
		礼拜天 = 03-15 day
		二零三一年八月十九号 = 2031-08-19 day
		下个月6号 = 04-06 day
		六月最后一个星期一 = 06-29 day
		十天以后 = 03-20 day
		两周后的周六 = 03-28 day
		二十五分钟后提醒我 = 03-10T09:55 second
		明早六点四十 = 03-11T06:40 minute
		周五晚上八点半 = 03-13T20:30 minute
		差一刻六点 = 03-10T17:45 minute
		中午一点 = 03-10T13 hour
		今晚十二点 = 03-11 hour
		北京时间明天上午九点 = 03-10T21 hour
		后天下午 = 03-12T12..03-12T18
		明天下午两点到四点 = 03-11T14..03-11T16
		6月3日至6日 = 06-03..06-07
		明年第一季度 = 2027-01-01 quarter
		下月底 = 04-21..05-01
		过去五天 = 03-05..03-10
		上两个月 = 01-01..03-01
		清明节 = 04-05 day
		端午節 = 06-19 day
		2030年中秋节 = 2030-09-12 day
		除夕 = 2027-02-05 day
		2033年农历十一月初一 = 2033-11-22 day
		2033年腊月初一 = 2034-01-20 day
		2500年春节 =
		声音大一点 =
		坐3号线 =
		晚上好 =
		二月三十日 =`)
}

func TestKoreanNumbers(t *testing.T) {
	check(t, quantity.Options{Kinds: quantity.Number}, `
		칠백이십육 = 726
		삼만 오천 원 = 35000
		2억 3천만 = 230000000
		사과 세 개 = 3
		마흔일곱 살 = 47
		스무 명 = 20
		영하 오 도 = -5
		삼 점 일사 = 3.14
		팔분의 삼 = 0.375
		답은 오백이다 = 500
		네 번째 = #4
		네 =
		이 파일 천천히 열어 =
		오늘 일 많아 =`)
}

func TestKoreanDurations(t *testing.T) {
	check(t, quantity.Options{Kinds: quantity.Duration}, `
		25분 타이머 맞춰 줘 = 25m0s
		두 시간 반 동안 = 2h30m0s
		한 시간 십오 분 = 1h15m0s
		이틀 = 48h0m0s
		삼 주일 = 504h0m0s
		2박 3일 = 72h0m0s
		이 일을 끝내 =
		오일 사 주세요 =
		일곱 시 이십 분 =`)
}

func TestKoreanDates(t *testing.T) {
	check(t, quantity.Options{Kinds: quantity.Date}, `
		모레 = 03-12 day
		그저께 = 03-08 day
		다음 주 목요일에 = 03-19 day
		2031년 8월 19일 = 2031-08-19 day
		시월 이십일 = 10-20 day
		20일까지 = 03-20 day
		6월 마지막 월요일 = 06-29 day
		열흘 뒤 = 03-20 day
		25분 후에 알려 줘 = 03-10T09:55 second
		내일 아침 여섯 시 사십 분 = 03-11T06:40 minute
		금요일 저녁 여덟 시 반 = 03-13T20:30 minute
		여섯 시 십 분 전 = 03-10T17:50 minute
		어젯밤 = 03-09T18..03-10
		내일 오후 2시부터 4시까지 = 03-11T14..03-11T16
		6월 3일부터 6일까지 = 06-03..06-07
		내년 1분기 = 2027-01-01 quarter
		다음 달 말 = 04-21..05-01
		최근 5일 = 03-05..03-10
		추석 = 09-25 day
		설날 = 2027-02-07 day
		음력 4월 8일 = 05-24 day
		아침 먹었어 =
		2월 30일 =`)
}

// A language's file has sections, each headed by "# Kind locale".
func TestEachLanguagesSentences(t *testing.T) {
	kinds := map[string]quantity.Kind{
		"Number": quantity.Number, "Duration": quantity.Duration, "Date": quantity.Date, "Bound": quantity.Bound,
		"Recurrence": quantity.Recurrence, "Money": quantity.Money, "Percent": quantity.Percent,
		"Measure": quantity.Measure, "Ordinal": quantity.Ordinal,
	}
	files, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, section := range strings.Split(string(content), "# ")[1:] {
			heading, table, _ := strings.Cut(section, "\n")
			kind, locale, _ := strings.Cut(strings.TrimSpace(heading), " ")
			t.Run(filepath.Base(file)+"/"+kind, func(t *testing.T) {
				require.Contains(t, kinds, kind)
				check(t, quantity.Options{Kinds: kinds[kind], Locale: locale}, table)
			})
		}
	}
}

func TestAnswersInEachLanguage(t *testing.T) {
	for _, c := range []struct {
		locale     string
		kind       quantity.Kind
		said, want string
	}{
		{"de", quantity.Number, "vierundzwanzig bitte", "24"},
		{"de", quantity.Number, "keine", "0"},
		{"de", quantity.Date, "um vier", "03-10T16 hour"},
		{"es", quantity.Number, "una", "1"},
		{"es", quantity.Date, "para el 20", "03-20 day"},
		{"fr", quantity.Date, "quatre heures", "03-10T16 hour"},
		{"fr", quantity.Duration, "quatre heures", "4h0m0s"},
		{"it", quantity.Duration, "per mezz'ora", "30m0s"},
		{"pt", quantity.Date, "na quarta", "03-11 day"},
		{"nl", quantity.Duration, "doe maar een kwartiertje", "15m0s"},
		{"ru", quantity.Duration, "минут десять", "10m0s"},
		{"ru", quantity.Number, "на троих", "3"},
		{"ar", quantity.Duration, "ساعة", "1h0m0s"},
		{"ar", quantity.Number, "لثلاثة", "3"},
		{"ja", quantity.Number, "三名でお願いします", "3"},
		{"ja", quantity.Money, "五百円です", "500 JPY"},
		{"zh", quantity.Money, "五十块吧", "50 CNY"},
	} {
		m, ok := quantity.Whole(c.said, text.Tokenize(nil, c.said), c.kind, quantity.Options{Locale: c.locale, Now: tuesday})
		if assert.True(t, ok, c.said) {
			assert.Equal(t, c.want, describe(m), c.said)
		}
	}
}
