package intent_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

func TestRulesAndExamplesFindIntentAndValues(t *testing.T) {
	understands(t, newHome(t), map[string]string{
		"Switch on the ATTIC lamps!":               "lights.on room=attic",
		"turn on tv-room light at forty percent":   "lights.on room=den level=40",
		"turn on the childrens play room lights":   "lights.on room=kids_room",
		"turn on the porch light at 250 percent":   "lights.on room=porch level=250✗",
		"illuminate the snug":                      "lights.on room=den",
		"illuminate the moon":                      "lights.on room=moon✗",
		"porch lights out":                         "lights.off room=porch",
		"it is so dark in the porch":               "lights.on room=porch",
		"send the robot to the attic from the den": "robot.move to=attic from=den",
		"is it going to rain":                      "query.weather",
		"turn it up":                               "?volume.up",
		"attic":                                    "unknown",
		"zzkj qwv":                                 "unknown",
		"???":                                      "unknown",
		"the city lights out west were a wonderful sight to travellers": "unknown",
	})
}

func TestFillersAreSkippedButStayInFreeText(t *testing.T) {
	understands(t, newHome(t), map[string]string{
		"um, okay, could you like turn off the, uh, den lamp for me please": "lights.off room=den",
		"jot down please call the plumber":                                  "planning.note.add body=please call the plumber",
		"jot down um Buy Süßstoff (2x) please":                              "planning.note.add body=Buy Süßstoff (2x)",
		"note the pump works now.":                                          "planning.note.add body=the pump works now",
		`note "it ends, please"`:                                            "planning.note.add body=it ends, please",
		"note visit the ER":                                                 "planning.note.add body=visit the ER",
		"thank you, that is kind. Brighten up the attic":                    "lights.on room=attic",
	})
}

func TestNegationHasAScope(t *testing.T) {
	understands(t, newHome(t), map[string]string{
		"do not switch on the porch lamp":                            "!lights.on room=porch",
		"I'd rather you didn't turn off the den light":               "!lights.off room=den",
		"whatever you do don't turn off the den light":               "!lights.off room=den",
		"refrain from switching on the porch lamp":                   "!lights.on room=porch",
		"oh no turn off the den light":                               "lights.off room=den",
		"could you not turn on the attic light":                      "!lights.on room=attic",
		"turn on the attic light, but not yet":                       "!lights.on room=attic",
		"turn on the attic light, never mind":                        "!lights.on room=attic",
		"turn on the attic light no wait":                            "!lights.on room=attic",
		"turn on the attic light no wait don't":                      "!lights.on room=attic",
		"don't turn on the den lamp, it's too bright already":        "!lights.on room=den",
		"don't turn on the den lamp, just turn off the attic lights": "lights.off room=attic",
		"turn on the den lamp, not the attic lamp":                   "lights.on room=den",
		"do not forget to turn off the porch light":                  "lights.off room=porch",
		"why don't you turn off the porch light":                     "lights.off room=porch",
		"note don't water the cactus":                                "planning.note.add body=don't water the cactus",
		"please don't disturb me":                                    "quiet.on",
		"don't go silent":                                            "!quiet.on",
	})
}

func TestAQuestionAboutACommandIsNotTheCommand(t *testing.T) {
	understands(t, newHome(t), map[string]string{
		"how would I switch on the attic lamp":         "unknown",
		"have you switched off the porch lamp":         "unknown",
		"why are the den lights out":                   "unknown",
		"should I unlock the door":                     "unknown",
		"would you switch on the attic lamp?":          "lights.on room=attic",
		"why is it so gloomy? turn on the attic light": "lights.on room=attic",
		"note who borrowed the ladder":                 "planning.note.add body=who borrowed the ladder",
	})
}

func TestReportsAndConditionsAreNoCommands(t *testing.T) {
	understands(t, newHome(t), map[string]string{
		"I already switched on the attic lamp":                  "unknown",
		"I switched on the den lamp earlier, make the den dark": "lights.off room=den",
		"she said turn on the attic lamp":                       "unknown",
		"if it gets dark, turn on the attic lamp":               "lights.on room=attic (condition: if it gets dark)",
		"turn off the lights except the porch":                  "lights.off (condition: except the porch)",
		"turn on the attic lamp if you get a chance":            "lights.on room=attic",
		"note call back if the parcel is late":                  "planning.note.add body=call back if the parcel is late",
		"dotn turn on the attic lamp":                           "!lights.on room=attic",
		"turn off the lights in the attic and the porch":        "lights.off room=attic room=porch",
	})
	understands(t, sharedEditor(), map[string]string{
		"remove line 8 from routes.go":      "command.editor.delete_line line=8 (value: from routes.go)",
		"this file":                         "unknown",
		"formatting routes.go takes ages":   "unknown",
		"quit running the tests":            "unknown",
		"I'm still committing":              "unknown",
		"try running the tests":             "command.test.run",
		"delete routes.go on Friday":        "command.file.delete file=api/routes.go (time: on Friday)",
		"erase lines 8 through 12":          "command.editor.delete_line line=<nil>✗",
		"remind me at 6pm not to work late": "planning.reminder.set when=Wed18:00 text=not to work late",
	})
}

func TestThanksForADeedDoNotAskForIt(t *testing.T) {
	for _, text := range []string{"thanks a lot for pushing", "thank you for deleting routes.go", "nice work committing that"} {
		assert.NotEqual(t, pack.CategoryCommand, classifyText(t, sharedEditor(), text).Category, text)
	}
}

func TestThePacksOwnWordsAreNoFileByAccident(t *testing.T) {
	files, err := entity.NewFiles("web/outline.js")
	require.NoError(t, err)
	res, err := sharedEditor().Classify(t.Context(), intent.Request{Text: "clear out line 41", Workspace: &entity.Workspace{Files: files}})
	require.NoError(t, err)
	assert.Equal(t, "command.editor.delete_line line=41", digest(res))
}

func TestSpeakersCorrectThemselves(t *testing.T) {
	understands(t, newHome(t), map[string]string{
		"turn on the attic light no wait the porch":                     "lights.on room=porch",
		"turn on the attic, sorry, the porch light":                     "lights.on room=porch",
		"turn on the attic light I mean off":                            "lights.off room=attic",
		"turn on the attic light, no, den, no, porch":                   "lights.on room=porch",
		"turn on the attic light scratch that what's the weather":       "query.weather",
		"wake me on friday at 7am, no, at 8am":                          "planning.alarm.set when=Fri08:00",
		"wake me on friday at 7am, I mean saturday":                     "planning.alarm.set when=Sat07:00",
		"note ring the vet on Monday I mean on Tuesday":                 "planning.note.add body=ring the vet on Tuesday",
		"jot down apples, I mean pears":                                 "planning.note.add body=pears",
		"note there is no milk":                                         "planning.note.add body=there is no milk",
		"move the robot from the den to the attic, no, from the porch":  "robot.move to=attic from=porch",
		"a i mean b i mean c i mean d i mean e i mean brighten the den": "lights.on room=den",
	})
}

func TestSlipsAreReadAsThePacksOwnWords(t *testing.T) {
	p := newHome(t)
	understands(t, p, map[string]string{
		"swtich on the attic lamp":   "lights.on room=attic",
		"turn on the attic lite":     "lights.on room=attic",
		"turn on the atic light":     "lights.on room=attic",
		"un lock the door":           "command.door.unlock",
		"wake me tomorow at 6am":     "planning.alarm.set when=Thu06:00",
		"note swtich is misspelt":    "planning.note.add body=swtich is misspelt",
		"jot donw swtich is spelt x": "planning.note.add body=swtich is spelt x",
	})
	exact, near := classifyText(t, p, "switch on the attic lamp"), classifyText(t, p, "swtich on the attic lamp")
	assert.Less(t, near.Confidence, exact.Confidence)
	assert.Equal(t, []string{"spelling"}, near.Metadata.Normalizations)
	assert.Contains(t, near.Metadata.Explanation, `"swtich" was read as "switch"`)

	known := fromYAML(t, `{id: p, intents: [{id: a, patterns: [{type: template, value: sell the form}]}, {id: b, examples: [mail it from home]}]}`)
	assert.Empty(t, classifyText(t, known, "sell the from").Metadata.Normalizations, "a word that the packs know is no slip")
}

func TestEditorValues(t *testing.T) {
	understands(t, sharedEditor(), map[string]string{
		"open routes dot go at line ninety":            "navigation.file.open file=api/routes.go line=90",
		"open routes.go:12":                            "navigation.file.open file=api/routes.go line=12",
		"open nav bar dot vue":                         "navigation.file.open file=ui/NavBar.vue",
		"open price underscore list dot c s s":         "navigation.file.open file=ui/price_list.css",
		"open cli slash util dot go":                   "navigation.file.open file=cli/util.go",
		`open api\util.go`:                             "navigation.file.open file=api/util.go",
		"open notes/road map.md":                       "navigation.file.open file=notes/road map.md",
		"open the license":                             "navigation.file.open file=LICENSE",
		"open dot env":                                 "navigation.file.open file=.env",
		"open rotues.go":                               "navigation.file.open file=api/routes.go",
		"open util.go":                                 "navigation.file.open file=util.go✗",
		"open web/routes.go":                           "navigation.file.open file=web/routes.go✗",
		"open /api/routes.go":                          "navigation.file.open file=/api/routes.go✗",
		"delete rotues.go":                             "command.file.delete file=rotues.go✗",
		"create a file named routes.go":                "command.file.create file=routes.go",
		"create a file named ../routes.go":             "command.file.create file=../routes.go✗",
		"create a file named lexer dot pie":            "command.file.create file=lexer.py",
		"jump to line fore":                            "navigation.line.goto line=4",
		"find references to loadInvoice in the repo":   "navigation.symbol.references symbol=loadInvoice",
		"set the language to tipe script":              "command.editor.set_language language=typescript",
		"don't delete routes.go, just open it":         "navigation.file.open file=api/routes.go",
		"plan the onboarding checklist feature":        "planning.plan.create",
		"go to line zero":                              "navigation.line.goto line=<nil>✗",
		"go to the definition of tcp pool":             "navigation.symbol.definition symbol=TCPPool",
		"go to the definition of lode invoice":         "navigation.symbol.definition symbol=loadInvoice",
		"find references to `walk`":                    "navigation.symbol.references symbol=walk",
		"rename retry underscore delay to loadinvoice": "command.editor.rename_symbol symbol=retry_delay newName=loadinvoice",
		"set the language to F#":                       "command.editor.set_language language=fsharp",
		"set a timer for two and a half minutes":       "command.timer.set duration=2m30s",
	})
}

func TestTextWithoutSpaces(t *testing.T) {
	p := fromYAML(t, `
id: cjk
intents:
  - id: fan.on
    patterns:
      - {type: template, value: "打开{room}[的]风扇", locale: zh}
      - {type: template, value: "{room} 선풍기[를] (켜|켜 줘)", locale: ko}
      - {type: regex, value: "^(?<room>.+)환기해$", locale: ko}
entities:
  - {name: room, values: [{value: study, synonyms: [书房, 서재]}]}`)
	understands(t, p, map[string]string{
		"嗯，请帮我打开书房的风扇吧":  "fan.on room=study",
		"先别打开书房的风扇":      "!fan.on room=study",
		"怎么打开书房的风扇":      "unknown",
		"你打开书房的风扇了吗":     "unknown",
		"서재선풍기좀 켜줘":      "fan.on room=study",
		"서재 선풍기를 켜지 마세요": "!fan.on room=study",
		"서재 환기 해":        "fan.on room=study",
	})
	res, err := p.Classify(t.Context(), intent.Request{Text: "打开书房的风扇", Locale: "ko-KR"})
	assert.NoError(t, err)
	assert.NotEqual(t, intent.MethodRules, res.Metadata.Method, "a rule serves only its own language")
}

func TestRepeatedAndMisheardSpeech(t *testing.T) {
	understands(t, sharedEditor(), map[string]string{
		"whoa, undo it, undo it":        "command.editor.undo",
		"start a timer for tin seconds": "command.timer.set duration=10s",
		"start a timer for to hours":    "command.timer.set duration=2h0m0s",
		"read do that edit":             "command.editor.redo",
		"jumpto line 12":                "navigation.line.goto line=12",
		"how does load in voyce work":   "query.code.explain symbol=loadInvoice",
	})
	files, err := entity.NewFiles("vm/machine.go")
	require.NoError(t, err)
	res := classify(t, sharedEditor(), intent.Request{Text: "open masheen dot go", Workspace: &entity.Workspace{Files: files}})
	assert.Equal(t, "navigation.file.open file=vm/machine.go", digest(res))
}

func TestTheDoOfARefusalMakesNoQuestion(t *testing.T) {
	assert.False(t, classifyText(t, sharedEditor(), "do not deploy anything today").Actionable())
}
