id: es
locale: es-ES
intents:
  - id: window.open
    slots: [{name: room, required: true}]
    examples:
      - "Abre la ventana del [despacho](room)"
      - "Abrir la ventana en el [sótano](room)"
      - "¿Puedes abrir la ventana del [garaje](room)?"
      - "Ventila el [desván](room)"
  - id: window.close
    slots: [{name: room, required: true}]
    examples:
      - "Cierra la ventana del [despacho](room)"
      - "Cerrar la ventana en el [garaje](room)"
      - "¿Puedes cerrar la ventana del [sótano](room)?"
      - "Cierra las ventanas del [desván](room)"
  - id: heating.set
    slots: [{name: room, required: true}, {name: degrees, type: Number, required: true}]
    examples:
      - "Pon la calefacción del [despacho](room) a [20](degrees) grados"
      - "Calefacción del [sótano](room) a [16](degrees) grados"
      - "Ajusta la temperatura del [garaje](room) a [12](degrees)"
      - "Ajusta la calefacción"
  - id: order.cancel
    examples:
      - "Cancela mi pedido"
      - "Quiero cancelar el pedido"
      - "Anular el pedido"
      - "Cancela la compra"
  - id: invoice.pay
    confirmationRequired: true
    slots: [{name: number, type: Number, required: true}]
    examples:
      - "Paga la factura [12](number)"
      - "Pagar la factura número [3](number)"
      - "Quiero pagar la factura [40](number)"
  - id: parcel.where
    category: query
    examples:
      - "¿Dónde está mi paquete?"
      - "¿Cuándo llega mi envío?"
      - "Seguimiento del paquete"
      - "¿Ya ha salido mi paquete?"
entities:
  - name: room
    values:
      - {value: office, synonyms: [despacho]}
      - {value: cellar, synonyms: [sótano]}
      - {value: attic, synonyms: [desván]}
      - {value: garage, synonyms: [garaje]}
