id: garden
locale: en
entities:
  - {name: bed, values: [roses, lawn, beans]}
  - {name: helper}
intents:
  - id: water
    slots: [{name: bed, required: true}]
    patterns: [{type: template, value: "water [the] [{bed}]"}]
    examples: ["sprinkle the [beans](bed)", "hose down the [lawn](bed)"]
  - id: mow
    patterns: [{type: template, value: "mow the (lawn|meadow)"}]
  - id: burn
    confirmationRequired: true
    patterns: [{type: template, value: burn the leaves}]
  - {id: gate.open, patterns: [{type: template, value: open up}]}
  - {id: shed.open, patterns: [{type: template, value: open up}]}
  - id: summon
    states: [outside]
    slots: [{name: helper}]
    patterns: [{type: template, value: "summon {helper}"}]
