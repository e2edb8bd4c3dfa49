id: it
locale: it-IT
intents:
  - id: window.open
    slots: [{name: room, required: true}]
    examples:
      - "Apri la finestra dell'[ufficio](room)"
      - "Aprire la finestra in [cantina](room)"
      - "Puoi aprire la finestra del [garage](room)?"
      - "Arieggia la [soffitta](room)"
  - id: window.close
    slots: [{name: room, required: true}]
    examples:
      - "Chiudi la finestra dell'[ufficio](room)"
      - "Chiudere la finestra nel [garage](room)"
      - "Puoi chiudere la finestra della [cantina](room)?"
      - "Chiudi le finestre in [soffitta](room)"
  - id: heating.set
    slots: [{name: room, required: true}, {name: degrees, type: Number, required: true}]
    examples:
      - "Metti il riscaldamento in [ufficio](room) a [20](degrees) gradi"
      - "Riscaldamento in [cantina](room) a [16](degrees) gradi"
      - "Imposta la temperatura del [garage](room) a [12](degrees)"
      - "Regola il riscaldamento"
  - id: order.cancel
    examples:
      - "Annulla il mio ordine"
      - "Voglio annullare l'ordine"
      - "Cancellare l'ordine"
      - "Annulla l'acquisto"
  - id: invoice.pay
    confirmationRequired: true
    slots: [{name: number, type: Number, required: true}]
    examples:
      - "Paga la fattura [12](number)"
      - "Pagare la fattura numero [3](number)"
      - "Voglio pagare la fattura [40](number)"
  - id: parcel.where
    category: query
    examples:
      - "Dov'è il mio pacco?"
      - "Quando arriva la consegna?"
      - "Traccia il pacco"
      - "Il mio pacco è partito?"
entities:
  - name: room
    values:
      - {value: office, synonyms: [ufficio]}
      - {value: cellar, synonyms: [cantina]}
      - {value: attic, synonyms: [soffitta]}
      - {value: garage, synonyms: [garage]}
