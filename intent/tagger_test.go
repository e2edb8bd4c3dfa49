package intent_test

import "testing"

func TestARareSlotDoesNotTakeTheWordsOfWellMarkedOnes(t *testing.T) {
	understands(t, fromYAML(t, `
id: p
locale: en
intents:
  - id: stock
    category: query
    examples:
      - look for [hinges](part) in [leeds](depot)
      - look for [bolts](part) in [york](depot)
      - search for [washers](part) in [hull](depot)
      - check for [rivets](part) in [bath](depot)
      - search for [nails](part) in [derby](depot)
      - check the order for [the harbour board](customer)`),
		map[string]string{"look for brackets in york": "stock part=brackets depot=york"})
}

func TestASmallWordCanBeAValueWhereTheExamplesHaveSuch(t *testing.T) {
	understands(t, fromYAML(t, `
id: p
locale: en
intents:
  - id: shelf
    category: query
    examples:
      - list [my](owner) books about [sailing](topic)
      - list [our](owner) books about [bees](topic)
      - show [her](owner) books about [chess](topic)
      - show [my](owner) books about [rome](topic)
      - list [their](owner) books about [clocks](topic)`),
		map[string]string{"show his books about bees": "shelf owner=his topic=bees"})
}
