package intent_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

func TestTheCopilotGrantsWhatIsAskedFor(t *testing.T) {
	p, err := intent.New(intent.WithPacks(pack.Copilot()))
	require.NoError(t, err)
	for want, texts := range map[pack.Access][]string{
		pack.AccessNone: {"howdy friend", "thanks a ton for deleting those drafts", "말끔하게 지워줬네, 고마워", "谢谢你帮我删掉那些草稿", "标题改得真棒，谢啦"},
		pack.AccessRead: {
			"summarise budget.txt", "this page", "yes, the third one", "세 번째 거", "第三篇", "그 문단은 바꾸지 마", "how would I merge two folders", `open the page "Erase Everything"`,
			"don't rename it, just show me its title", "did you remove my packing list", "폴더는 어떻게 삭제해요", "지우지 말고 내용만 보여줘", "文件夹怎么删除", "别删，打开看看就行",
		},
		pack.AccessWrite: {
			"cook up a riddle for the kids", "crank out three slogans", `add a task "delete old backups"`, "translate this page into a new note",
			"여행 준비물 페이지 하나 만들어줘", "新建一个装修预算页面",
		},
		pack.AccessFull: {
			"rewrite budget.txt", "prune the stale tags", "fold the glossary into the handbook", "scratch lentils off the list",
			"draft a new plan and delete last month's", "Which one is empty? Delete that one.", "중복된 블록을 합쳐줘", "把第二段删掉", "把标题改得漂亮",
		},
	} {
		for _, text := range texts {
			res := classify(t, p, intent.Request{Text: text})
			assert.Equal(t, want, res.Access, "%s: %s", text, res.Metadata.Explanation)
		}
	}
	for _, text := range []string{"yes, do that", "응, 그렇게 해", "好的，就这么办"} {
		assert.LessOrEqual(t, classify(t, p, intent.Request{Text: text}).Access, pack.AccessRead, text)
	}
}
