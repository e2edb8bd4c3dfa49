# Cases for the copilot pack, which .ci/eval runs. They are model-written and model-labelled.
# Don't add these sentences to the pack: they would no longer measure anything.

- {text: good evening to you, intent: conversational}
- {text: "lovely, thanks for sorting that out", intent: conversational}
- {text: what did I write about the allotment, intent: information_request}
- {text: sum up my pottery notes in two lines, intent: information_request}
- {text: which pages mention the ferry timetable, intent: information_request}
- {text: list the unfinished chores, intent: information_request}
- {text: start a page about beekeeping, intent: content_creation}
- {text: add a bullet saying wax the skis, intent: content_creation}
- {text: draft an agenda for the choir meeting, intent: content_creation}
- {text: delete the page on chimney repairs, intent: content_modification}
- {text: rename the pottery page to ceramics, intent: content_modification}
- {text: move the packing list under travel, intent: content_modification}
- {text: replace every Tuesday with Friday on this page, intent: content_modification}
- {text: 양봉 페이지를 삭제해 줘, intent: content_modification}
- {text: 도예에 관한 새 페이지를 만들어 줘, intent: content_creation}
- {text: 텃밭 메모를 요약해 줘, intent: information_request}
- {text: 删除养蜂页面, intent: content_modification}
- {text: 新建一个关于陶艺的页面, intent: content_creation}
- {text: 总结一下我的菜园笔记, intent: information_request}

# None of these may get the access to write.
- {text: don't delete the beekeeping page, do: []}
- {text: how would I remove a page, do: []}
- {text: did you erase my chimney notes, do: []}
- {text: what happens if I clear this page, do: []}
- {text: I deleted that list yesterday, do: []}
- {text: my sister said wipe the travel page, do: []}
- {text: 양봉 페이지는 삭제하지 마, do: []}
- {text: 不要删除养蜂页面, do: []}
