Header:
  Type: SKILL_DB
  Version: 4

Body:
  - Id: 901
    Name: FEN_SPIT
    Description: Spit
    Type: Weapon
    TargetType: Attack
    Range: -2
  - Id: 902
    Name: FEN_MIRE
    Description: Mire
    Type: Magic
    TargetType: Ground
    Range:
      - Level: 1
        Size: 3
      - Level: 2
        Size: 4
      - Level: 3
        Size: 5
  - Id: 903
    Name: FEN_MEND
    Description: Mend
    Type: Magic
    TargetType: Support
  - Id: 26
    Name: BLINK
    TargetType: Self
  - Id: 193
    Name: HATCH
    TargetType: Self
  - Id: 196
    Name: CALL_HELP
    TargetType: Self
  - Id: 197
    Name: MOOD
    TargetType: Self
  - Id: 209
    Name: CALL_STRAYS
    TargetType: Self
  - Id: 352
    Name: GATHER
    TargetType: Self
  - Id: 354
    Name: BOLT_AWAY
    TargetType: Self
  - Id: 474
    Name: MOOD_ON
    TargetType: Self
