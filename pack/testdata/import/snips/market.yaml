# An intent and its entity
---
type: intent
name: sellProduce
slots:
  - {name: goods, entity: produce}
utterances:
  - sell the [goods](eggs) for [price:snips/amountOfMoney](4 euros)
  - take the [goods] to [town]
  - drive to [town:snips/city](Ely)

---
type: entity
name: produce
use_synonyms: false
values:
  - eggs
  - [wool, fleece]
