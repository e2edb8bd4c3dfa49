id: de
locale: de-DE
intents:
  - id: window.open
    slots: [{name: room, required: true}]
    examples:
      - "Öffne das Fenster im [Büro](room)"
      - "Mach im [Keller](room) das Fenster auf"
      - "Fenster in der [Garage](room) öffnen"
      - "Kannst du auf dem [Dachboden](room) das Fenster aufmachen?"
  - id: window.close
    slots: [{name: room, required: true}]
    examples:
      - "Schließe das Fenster im [Büro](room)"
      - "Mach das Fenster in der [Garage](room) zu"
      - "Fenster im [Keller](room) schließen"
      - "Bitte auf dem [Dachboden](room) das Fenster zumachen"
  - id: heating.set
    slots: [{name: room, required: true}, {name: degrees, type: Number, required: true}]
    examples:
      - "Stell die Heizung im [Büro](room) auf [20](degrees) Grad"
      - "Heizung im [Keller](room) auf [16](degrees) Grad"
      - "Temperatur in der [Garage](room) auf [12](degrees) stellen"
      - "Stell die Heizung ein"
  - id: order.cancel
    examples:
      - "Storniere meine Bestellung"
      - "Ich möchte die Bestellung stornieren"
      - "Bestellung abbrechen"
      - "Bitte den Auftrag stornieren"
  - id: invoice.pay
    confirmationRequired: true
    slots: [{name: number, type: Number, required: true}]
    examples:
      - "Bezahle die Rechnung [12](number)"
      - "Rechnung Nummer [3](number) bezahlen"
      - "Ich möchte Rechnung [40](number) begleichen"
  - id: parcel.where
    category: query
    examples:
      - "Wo ist mein Paket?"
      - "Wann kommt meine Lieferung?"
      - "Paket verfolgen"
      - "Ist mein Paket schon unterwegs?"
entities:
  - name: room
    values:
      - {value: office, synonyms: [Büro]}
      - {value: cellar, synonyms: [Keller]}
      - {value: attic, synonyms: [Dachboden]}
      - {value: garage, synonyms: [Garage]}
