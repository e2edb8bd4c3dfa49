id: kitchen
locale: en-US
intents:
  - id: oven.heat
    slots: [{name: degrees, type: Number, required: true}]
    patterns: [{type: template, value: "preheat the oven [to {degrees}]"}]
