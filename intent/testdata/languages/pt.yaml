id: pt
locale: pt-BR
intents:
  - id: window.open
    slots: [{name: room, required: true}]
    examples:
      - "Abre a janela do [escritório](room)"
      - "Abrir a janela no [porão](room)"
      - "Pode abrir a janela da [garagem](room)?"
      - "Ventila o [sótão](room)"
  - id: window.close
    slots: [{name: room, required: true}]
    examples:
      - "Fecha a janela do [escritório](room)"
      - "Fechar a janela na [garagem](room)"
      - "Pode fechar a janela do [porão](room)?"
      - "Feche as janelas do [sótão](room)"
  - id: heating.set
    slots: [{name: room, required: true}, {name: degrees, type: Number, required: true}]
    examples:
      - "Põe o aquecimento do [escritório](room) em [20](degrees) graus"
      - "Aquecimento do [porão](room) a [16](degrees) graus"
      - "Ajusta a temperatura da [garagem](room) para [12](degrees)"
      - "Ajusta o aquecimento"
  - id: order.cancel
    examples:
      - "Cancela o meu pedido"
      - "Quero cancelar o pedido"
      - "Anular a encomenda"
      - "Cancele a compra"
  - id: invoice.pay
    confirmationRequired: true
    slots: [{name: number, type: Number, required: true}]
    examples:
      - "Paga a fatura [12](number)"
      - "Pagar a fatura número [3](number)"
      - "Quero pagar a fatura [40](number)"
  - id: parcel.where
    category: query
    examples:
      - "Onde está o meu pacote?"
      - "Quando chega a minha entrega?"
      - "Rastrear o pacote"
      - "O meu pacote já saiu?"
entities:
  - name: room
    values:
      - {value: office, synonyms: [escritório]}
      - {value: cellar, synonyms: [porão]}
      - {value: attic, synonyms: [sótão]}
      - {value: garage, synonyms: [garagem]}
