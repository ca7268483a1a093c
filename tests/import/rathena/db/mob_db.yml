# An invented server. tests/import/hercules holds the same one in the other dialect.
Header:
  Type: MOB_DB
  Version: 5

Footer:
  Imports:
  - Path: db/pre-re/mob_db.yml
    Mode: Prerenewal
  - Path: db/re/mob_db.yml
    Mode: Renewal
  - Path: db/import/mob_db.yml
