id: fr
locale: fr-FR
intents:
  - id: window.open
    slots: [{name: room, required: true}]
    examples:
      - "Ouvre la fenêtre du [bureau](room)"
      - "Ouvrir la fenêtre dans la [cave](room)"
      - "Tu peux ouvrir la fenêtre du [garage](room) ?"
      - "Aère l'[entrepôt](room)"
  - id: window.close
    slots: [{name: room, required: true}]
    examples:
      - "Ferme la fenêtre du [bureau](room)"
      - "Fermer la fenêtre dans le [garage](room)"
      - "Tu peux fermer la fenêtre de la [cave](room) ?"
      - "Ferme les fenêtres de l'[entrepôt](room)"
  - id: heating.set
    slots: [{name: room, required: true}, {name: degrees, type: Number, required: true}]
    examples:
      - "Mets le chauffage du [bureau](room) à [20](degrees) degrés"
      - "Chauffage de la [cave](room) à [16](degrees) degrés"
      - "Règle la température du [garage](room) sur [12](degrees)"
      - "Règle le chauffage"
  - id: order.cancel
    examples:
      - "Annule ma commande"
      - "Je veux annuler la commande"
      - "Annuler la commande"
      - "Annule mon achat"
  - id: invoice.pay
    confirmationRequired: true
    slots: [{name: number, type: Number, required: true}]
    examples:
      - "Paie la facture [12](number)"
      - "Payer la facture numéro [3](number)"
      - "Je veux payer la facture [40](number)"
  - id: parcel.where
    category: query
    examples:
      - "Où est mon colis ?"
      - "Quand arrive ma livraison ?"
      - "Suivi du colis"
      - "Mon colis est-il parti ?"
entities:
  - name: room
    values:
      - {value: office, synonyms: [bureau]}
      - {value: cellar, synonyms: [cave]}
      - {value: attic, synonyms: [entrepôt]}
      - {value: garage, synonyms: [garage]}
