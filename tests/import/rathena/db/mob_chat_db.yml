Header:
  Type: MOB_CHAT_DB
  Version: 1

Body:
  - Id: 1
    Dialog: Rise, my dears; supper's here!
