id: nl
locale: nl-NL
intents:
  - id: window.open
    slots: [{name: room, required: true}]
    examples:
      - "Open het raam in het [kantoor](room)"
      - "Doe het raam in de [kelder](room) open"
      - "Raam in de [garage](room) openen"
      - "Kun je op [zolder](room) het raam openzetten?"
  - id: window.close
    slots: [{name: room, required: true}]
    examples:
      - "Sluit het raam in het [kantoor](room)"
      - "Doe het raam in de [garage](room) dicht"
      - "Raam in de [kelder](room) sluiten"
      - "Op [zolder](room) het raam dichtdoen"
  - id: heating.set
    slots: [{name: room, required: true}, {name: degrees, type: Number, required: true}]
    examples:
      - "Zet de verwarming in het [kantoor](room) op [20](degrees) graden"
      - "Verwarming in de [kelder](room) op [16](degrees) graden"
      - "Temperatuur in de [garage](room) op [12](degrees) zetten"
      - "Stel de verwarming in"
  - id: order.cancel
    examples:
      - "Annuleer mijn bestelling"
      - "Ik wil de bestelling annuleren"
      - "Bestelling intrekken"
      - "Graag de order annuleren"
  - id: invoice.pay
    confirmationRequired: true
    slots: [{name: number, type: Number, required: true}]
    examples:
      - "Betaal factuur [12](number)"
      - "Factuur nummer [3](number) betalen"
      - "Ik wil factuur [40](number) voldoen"
  - id: parcel.where
    category: query
    examples:
      - "Waar is mijn pakket?"
      - "Wanneer komt mijn levering?"
      - "Pakket volgen"
      - "Is mijn pakket al onderweg?"
entities:
  - name: room
    values:
      - {value: office, synonyms: [kantoor]}
      - {value: cellar, synonyms: [kelder]}
      - {value: attic, synonyms: [zolder]}
      - {value: garage, synonyms: [garage]}
