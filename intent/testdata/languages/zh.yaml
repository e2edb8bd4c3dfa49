id: zh
locale: zh-CN
intents:
  - id: window.open
    slots: [{name: room, required: true}]
    examples:
      - "打开[书房](room)的窗户"
      - "把[地下室](room)的窗户打开"
      - "帮我开一下[车库](room)的窗"
      - "给[阁楼](room)通通风"
  - id: window.close
    slots: [{name: room, required: true}]
    examples:
      - "关上[书房](room)的窗户"
      - "把[车库](room)的窗户关上"
      - "帮我关一下[地下室](room)的窗"
      - "关闭[阁楼](room)窗户"
  - id: heating.set
    slots: [{name: room, required: true}, {name: degrees, type: Number, required: true}]
    examples:
      - "把[书房](room)的暖气调到[20](degrees)度"
      - "[地下室](room)暖气设为[16](degrees)度"
      - "[车库](room)温度设置成[12](degrees)度"
      - "设置暖气"
  - id: order.cancel
    examples:
      - "取消我的订单"
      - "我想取消订单"
      - "把订单取消"
      - "取消这次购买"
  - id: invoice.pay
    confirmationRequired: true
    slots: [{name: number, type: Number, required: true}]
    examples:
      - "支付账单[12](number)"
      - "付一下[3](number)号账单"
      - "我要支付账单[40](number)"
  - id: parcel.where
    category: query
    examples:
      - "我的包裹在哪里？"
      - "快递什么时候到？"
      - "查询包裹"
      - "包裹发货了吗？"
entities:
  - name: room
    values:
      - {value: office, synonyms: [书房]}
      - {value: cellar, synonyms: [地下室]}
      - {value: attic, synonyms: [阁楼]}
      - {value: garage, synonyms: [车库]}
