Header:
  Type: MOB_DB
  Version: 5

Body:
  - Id: 7001
    AegisName: MOSS_BALL
    Name: Moss Ball
    Level: 2
    Hp: 40
    Attack: 3
    Attack2: 6
    AttackRange: 1
    SkillRange: 10
    ChaseRange: 12
    WalkSpeed: 400
    AttackDelay: 1500
    AttackMotion: 500
    Ai: 02
  - Id: 7002
    AegisName: FEN_WITCH
    Name: Fen Witch
    Level: 30
    Hp: 9000
    Attack: 50
    Attack2: 80
    AttackRange: 5
    SkillRange: 8
    ChaseRange: 14
    WalkSpeed: 250
    AttackDelay: 1200
    AttackMotion: 600
    Ai: 05
    Class: Boss
  - Id: 7003
    AegisName: MARSH_LIGHT
    Name: No
    Level: 5
    Hp: 90
    Attack: 4
    Attack2: 4
    AttackRange: 1
    SkillRange: 10
    ChaseRange: 12
    WalkSpeed: 200
    AttackDelay: 1000
    AttackMotion: 400
    Ai: 01
  - Id: 7004
    AegisName: REED_COCOON
    Name: "a: b"
    Level: 1
    Hp: 300
    Attack: 0
    Attack2: 0
    AttackRange: 1
    SkillRange: 10
    ChaseRange: 12
    WalkSpeed: 1000
    AttackDelay: 1000
    AttackMotion: 1000
    Ai: 06
