# A pack as a newcomer writes it: a few examples an intent, and no unknown ones.
id: greenhouse
entities:
  - {name: bed, values: [tomatoes, herbs, seedlings, {value: salad, synonyms: [salt and pepper bed]}]}
  - {name: vent, values: [roof, side]}
intents:
  - id: water
    examples: ["water the [herbs](bed)", "give the [tomatoes](bed) some water", "irrigate the [seedlings](bed)"]
    slots: [{name: bed, required: true}]
  - id: vent.open
    examples: ["open the [roof](vent) vent", "open up the [side](vent) vent", "[roof](vent) vent open"]
    slots: [{name: vent, required: true}]
  - id: vent.close
    examples: ["close the [roof](vent) vent", "shut the [side](vent) vent", "[side](vent) vent closed"]
    slots: [{name: vent, required: true}]
  - id: heater.set
    examples: ["set the heater to [18](degrees)", "heater to [21](degrees) degrees", "make the heater [16](degrees) degrees"]
    slots: [{name: degrees, type: Number, required: true}]
  - id: seeds.order
    examples: ["order [kale](seed) seeds", "order [leek](seed) and [sweet pea](seed) seeds", "order some [carrot](seed) seeds", "buy [runner bean](seed) seeds"]
    slots: [{name: seed, required: true}]
  - id: humidity
    category: query
    examples: [how humid is it, what is the humidity, tell me the humidity]
