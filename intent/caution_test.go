package intent_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent"
)

// farm has each action one way only, so that nothing but caution stops its reverse.
const farm = `
id: farm
intents:
  - id: gate.unbolt
    patterns: [{type: template, value: "(unbolt|open) [the] {gate} gate"}]
    examples: ["unbolt the [north](gate) gate for the tractor", "swing the [side](gate) gate open", "open a gate"]
    slots: [{name: gate, required: true}]
  - id: pump.on
    examples: [turn on the pump, put the pump on, pump on, I want water from the pump]
  - id: barn.heat
    patterns: [{type: template, value: "heat the barn [to {degrees}]"}]
    examples: ["warm the barn to [12](degrees)", "barn at [9](degrees) degrees"]
    slots: [{name: degrees, type: Number, required: true}]
  - id: herd.feed
    patterns: [{type: template, value: "feed the [{breed}] herd"}]
    examples: ["give the [dairy](breed) herd its hay", "the herd is hungry"]
    slots: [{name: breed, defaultValue: dairy}]
  - id: vet.book
    examples: ["book the vet [monday](day) at [3pm](time)", "get the vet [tomorrow](day) at [9am](time)", "vet at [noon](time) on [friday](day)"]
    slots: [{name: day, type: Date, required: true}, {name: time, type: Date, required: true}]
  - id: safe.set
    confirmationRequired: true
    patterns: [{type: template, value: "make the safe word {word}"}]
    examples: ["the safe word shall be [acorn](word)", "a new safe word"]
    slots: [{name: word, required: true, sensitive: true}]
entities:
  - {name: gate, values: [north, side]}
  - {name: breed, values: [dairy, beef]}
`

func TestOneWordCanStopACommand(t *testing.T) {
	p := fromYAML(t, farm)
	understands(t, p, map[string]string{
		"bolt the north gate":                        "unknown",
		"shut the side gate":                         "unknown",
		"turn off the pump":                          "unknown",
		"put the pump off":                           "unknown",
		"turn on the pump and shut up":               "pump.on (words: shut)",
		"open the north gate when the van comes":     "gate.unbolt gate=north (condition: when the van comes)",
		"open the north gate once I am there":        "gate.unbolt gate=north (condition: once I am there)",
		"turn on the pump in twenty minutes":         "pump.on (time: in twenty minutes)",
		"open the side gate on Saturday":             "gate.unbolt gate=side (time: on Saturday)",
		"after that, swing open the side gate":       "gate.unbolt gate=side",
		"open each gate but the north":               "unknown",
		"no one open the north gate":                 "!gate.unbolt gate=north",
		"open the north gate, only joking":           "!gate.unbolt gate=north",
		"the north gate is unbolted":                 "unknown",
		"the shepherd unbolted the north gate":       "unknown",
		"make sure the north gate is unbolted":       "gate.unbolt gate=north",
		"feed the angus herd":                        "herd.feed breed=angus✗",
		"warm the barn from 8 to 14":                 "barn.heat degrees=<nil>✗",
		"warm the barn to one four please, it's icy": "barn.heat degrees=14",
		"book the vet thursday at 4pm":               "vet.book day=Thu00:00 time=Thu16:00",
	})
	assert.Contains(t, classifyText(t, p, "turn off the pump").Metadata.Explanation, `"off" asks for the opposite`)
}

func TestAValueInARemarkIsNoAnswer(t *testing.T) {
	converses(t, handled(t, fromYAML(t, farm)), map[string][]string{
		"taken back":         {"open a gate → needs_slot", "forget it, I'll climb the north one → cancelled"},
		"taken back for new": {"open a gate → needs_slot", "never mind, turn on the pump → executed pump.on"},
		"an everyday word":   {"open a gate → needs_slot", "stay by my side → needs_confirmation"},
		"a padded answer":    {"open a gate → needs_slot", "the side one I think → executed gate.unbolt gate=side"},
		"a wait":             {"heat the barn → needs_slot", "hang on 5 seconds → needs_slot"},
		"a polite refusal":   {"make the safe word oak → needs_confirmation", "that's ok thanks → cancelled"},
	})
}

func TestSecretsInCorrectionsAndOddWordings(t *testing.T) {
	for _, turns := range [][]string{
		{"make the safe word oak", "no, hazel"},
		{"make the safe word oak", "yes", "sorry, I meant hazel"},
		{"hazel for the safe word"},
		{"is the safe word hazel"},
	} {
		p := handled(t, fromYAML(t, farm))
		events := record(t, p)
		for _, text := range turns {
			tell(t, p, intent.Request{Text: text, Session: "s"})
			for e := events(1)[0]; e.Kind != intent.EventReplied; e = events(1)[0] {
				assert.NotContains(t, fmt.Sprint(e.Text, e.Result), "hazel", text)
			}
		}
		history, err := p.History(t.Context(), "s")
		require.NoError(t, err)
		assert.NotContains(t, fmt.Sprint(history), "hazel", turns)
	}
}

func TestAnIntentOfQuestionsTakesAnyQuestion(t *testing.T) {
	const source = `{id: p, intents: [{id: brew, examples: [brew some tea]}, {id: parcel_status, %s examples:
  [where is my parcel, is the parcel on its way, when does my parcel come, track the parcel]}]}`
	understands(t, fromYAML(t, fmt.Sprintf(source, "")), map[string]string{"why is my parcel late": "parcel_status"})
	understands(t, fromYAML(t, fmt.Sprintf(source, "category: command,")), map[string]string{"why is my parcel late": "unknown"})
}

func TestWordsAroundAValueGiveItsPart(t *testing.T) {
	p := fromYAML(t, `
id: mill
intents:
  - id: cart.send
    examples: ["cart flour from [Ashby](from) to [Cole](to)", "take flour to [Dunn](to) from [Ashby](from)", "cart flour to [Cole](to)"]
    slots: [{name: from, type: town}, {name: to, type: town}]
  - id: loaf.bake
    examples: ["bake a loaf with [rye](grain)", "bake me some bread", "a loaf with [oats](grain) please"]
    slots: [{name: grain}]
  - id: visit.plan
    patterns: [{type: template, value: "plan a {title} [in {town}] {when}"}, {type: template, value: "plan a {title}"}]
    slots: [{name: title, type: Text}, {name: town}, {name: when, type: Date, required: true}]
entities: [{name: town, values: [Ashby, Cole, Dunn]}, {name: grain, values: [rye, oats]}]`)
	understands(t, p, map[string]string{
		"cart flour to Ashby from Cole":              "cart.send to=Ashby from=Cole",
		"bake a loaf with no rye":                    "loaf.bake (value: with no rye)",
		"bake a loaf with oats but no rye":           "loaf.bake grain=oats",
		"plan a tour on Saturday in Cole at 2pm":     "visit.plan title=tour town=Cole when=Sat14:00",
		"plan a party for Saturday tomorrow at 10am": "visit.plan title=party for Saturday when=Thu10:00",
	})
	converses(t, handled(t, p), map[string][]string{"ruled out": {"plan a tour → needs_slot", "anything but Sunday → needs_slot"}})
}

func TestCautionInKoreanAndChinese(t *testing.T) {
	p := handled(t, fromYAML(t, `
id: p
intents:
  - id: fan.on
    patterns: [{type: template, value: "{room} 선풍기 켜[줘]"}, {type: template, value: "打开{room}的风扇"}]
    examples: ["[서재](room) 선풍기 좀 켜 주세요", "선풍기 켜줘", "把[书房](room)的风扇打开", "开风扇"]
    slots: [{name: room, required: true}]
  - id: rice.order
    description: 쌀 주문 订米
    confirmationRequired: true
    patterns: [{type: template, value: "쌀 {bags}개 주문해[줘]"}, {type: template, value: "订{bags}个米"}]
    slots: [{name: bags, type: Number, required: true}]
  - id: order.cancel
    confirmationRequired: true
    patterns: [{type: template, value: "cancel my order"}]
entities: [{name: room, values: [서재, 베란다, 书房, 阳台]}]`))
	for _, text := range []string{
		"서재 선풍기 켜지 마", "서재 선풍기 안 켜도 돼", "서재 빼고 선풍기 다 켜줘", "이따가 서재 선풍기 켜줘", "더워지면 서재 선풍기 켜줘", "서재 선풍기 켰어", "서재 선풍기 꺼줘",
		"除了书房，风扇都打开", "明天打开书房的风扇", "我把书房的风扇打开了", "书房的风扇开着", "关书房的风扇",
	} {
		assert.False(t, classifyText(t, p, text).Actionable(), text)
	}
	converses(t, p, map[string][]string{
		"two rooms":       {"서재랑 베란다 선풍기 켜줘 → executed fan.on room=서재 room=베란다"},
		"ruled out":       {"선풍기 켜줘 → needs_slot", "서재 아니야 → needs_slot", "不是书房 → needs_slot"},
		"Korean echo":     {"쌀 2개 주문해줘 → needs_confirmation", "아니 3개 → needs_confirmation", "네 주문해 주세요 → executed rice.order bags=3"},
		"Chinese echo":    {"订两个米 → needs_confirmation", "不对，三个 → needs_confirmation", "好的，订吧 → executed rice.order bags=3"},
		"a yes to cancel": {"cancel my order → needs_confirmation", "yes, cancel it → executed"},
		"a plain cancel":  {"cancel my order → needs_confirmation", "cancel it → cancelled"},
	})
}
