// Written by scripts/api.py from include/grue: do not edit.
using System;
using System.Runtime.InteropServices;

namespace Grue
{
    public static class GrueConstants
    {
        public const string Version = "0.1.0";
        public const int Second = 1000000;
        public const long Never = 9223372036854775807;
        public const int None = -1;
        public const int NumberText = 40;
        public const int List = 1;
        public const int Map = 2;
        public const int Required = 4;
        public const int Declares = 8;
        public const int Scripted = 16;
        public const int AboveMin = 32;
        public const int KindSection = 1;
        public const int KindSingle = 2;
        public const int KindExtends = 4;
        public const int KindOpen = 8;
        public const int ForScripts = 1;
        public const int FactSteady = 2;
        public const int FactRandom = 4;
        public const int VerbWatches = 8;
        public const int MaxParams = 12;
        public const int TerrainFloor = 0;
        public const int TerrainWall = 1;
        public const int QuestionOpensDoors = 1;
        public const int QuestionAllowsPartial = 2;
        public const int QuestionUnsmoothed = 4;
        public const int QuestionHidden = 8;
        public const int QuestionNoLinks = 16;
        public const int MaxCorners = 4096;
        public const int MaxActors = 1000000;
        public const int MaxName = 255;
        public const double MaxCoordinate = 10000000.0;
        public const int BodyKeepsHp = 1;
        public const int EventSpawned = 0;
        public const int EventDied = 1;
        public const int EventDamaged = 2;
        public const int EventDisabled = 3;
        public const int EventRecovered = 4;
        public const int EventGlimpsed = 5;
        public const int EventSpotted = 6;
        public const int EventLost = 7;
        public const int EventGone = 8;
        public const int EventFound = 9;
        public const int EventTold = 10;
        public const int EventHeard = 11;
        public const int EventSmelled = 12;
        public const int EventDone = 13;
        public const int EventFailed = 14;
        public const int EventUsed = 15;
        public const int EventTargeted = 16;
        public const int EventTargetActs = 17;
        public const int EventAllyHurt = 18;
        public const int EventAllyDied = 19;
        public const int BreakOnDamage = 1;
        public const int BreakOnSpotting = 2;
        public const int MoveOnLink = 1;
        public const int UseInterruptible = 1;
        public const int UseBreaksOnDamage = 2;
        public const int UseDying = 4;
        public const int TraceFields = 8;
        public const int ArenaMaxGone = 4096;
        public const int SaveVersion = 1;
        public const int MaxSave = 2147483647;
        public const int MaxColumns = 64;
        public const int PaceSneak = 0;
        public const int PaceWalk = 1;
        public const int PaceRun = 2;
        public const int AimEnemy = 1;
        public const int AimAlly = 2;
        public const int AimSelf = 4;
        public const int AimSurface = 8;
        public const int AimPoint = 16;
        public const int LockMove = 1;
        public const int LockTurn = 2;
        public const int BetweenCentres = 0;
        public const int BetweenEdges = 1;
        public const int BetweenCells = 2;
        public const int RouteLoop = 0;
        public const int RouteBackAndForth = 1;
        public const long Hour = 3600000000;
        public const long Day = 86400000000;
        public const int RecordingVersion = 1;
        public const int MaxCones = 16;
        public const int MaxBeliefs = 16;
        public const int MaxClouds = 4096;
        public const int MaxSounds = 262144;
        public const double Glimpse = 0.4;
        public const int SoundNoise = 0;
        public const int SoundFootsteps = 1;
        public const int MaxPlanSteps = 4;
        public const int MaxTurnSteps = 64;
        public const int MaxPatch = 4096;
        public const int MaxEstimatedEffects = 8;
        public const int ImportMaxPlayers = 100000;
        public const int ImportMaxWarnings = 10000;
    }

    public enum GrueStatus
    {
        Ok = 0,
        ErrorArgument = 1,
        ErrorMemory = 2,
        ErrorStale = 3,
        ErrorNotFound = 4,
        ErrorContent = 5,
        ErrorFile = 6,
        ErrorLimit = 7,
        ErrorBusy = 8,
        ErrorData = 9,
    }

    public enum GrueValueType
    {
        None = 0,
        Bool = 1,
        Number = 2,
        Actor = 3,
        Point = 4,
        Mark = 5,
        Name = 6,
        Goal = 7,
    }

    public enum GrueFieldKind
    {
        Bool = 0,
        Int = 1,
        Number = 2,
        Time = 3,
        Roll = 4,
        Point = 5,
        Text = 6,
        Choice = 7,
        Flags = 8,
        Name = 9,
        Value = 10,
        Expr = 11,
        Calls = 12,
        Record = 13,
        Node = 14,
        Source = 15,
        Site = 16,
    }

    public enum GrueUnit
    {
        None = 0,
        Distance = 1,
        Time = 2,
        Angle = 3,
        Share = 4,
        Speed = 5,
        TurnRate = 6,
    }

    public enum GrueResult
    {
        Running = 0,
        Succeeded = 1,
        Failed = 2,
        Abandoned = 3,
    }

    public enum GrueSeverity
    {
        Warning = 0,
        Error = 1,
    }

    public enum GrueNodeType
    {
        Null = 0,
        Scalar = 1,
        List = 2,
        Map = 3,
    }

    public enum GrueQuestionKind
    {
        Sight = 0,
        Light = 1,
        Path = 2,
        Sound = 3,
        Nearest = 4,
        Line = 5,
        Sample = 6,
    }

    public enum GrueAnswerStatus
    {
        None = 0,
        Whole = 1,
        Partial = 2,
        Failed = 3,
        Later = 4,
    }

    public enum GrueAxes
    {
        ZUp = 0,
        YUp = 1,
    }

    public enum GrueTraceLevel
    {
        Off = 0,
        Events = 1,
        Decisions = 2,
    }

    public enum GrueRelation
    {
        Neutral = 0,
        Hostile = 1,
        Allied = 2,
    }

    public enum GrueActionNews
    {
        Landed = 0,
        Open = 1,
        Finished = 2,
        Interrupted = 3,
        Refused = 4,
    }

    public enum GrueOrderEnd
    {
        Done = 0,
        Failed = 1,
        Broken = 2,
        Suspended = 3,
        Cancelled = 4,
    }

    public enum GrueIntentKind
    {
        Move = 0,
        Face = 1,
        Use = 2,
        Cancel = 3,
        Land = 4,
        Bark = 5,
        Emote = 6,
        Spawn = 7,
        Despawn = 8,
        Open = 9,
        Output = 10,
        OrderEnded = 11,
    }

    public enum GrueArenaRecordType
    {
        Text = 0,
        Number = 1,
        Bool = 2,
    }

    public enum GrueVerdict
    {
        Pending = 0,
        Passed = 1,
        Failed = 2,
    }

    public enum GrueArenaInputKind
    {
        Control = 0,
        Release = 1,
        Walk = 2,
        Go = 3,
        Put = 4,
        Stance = 5,
        Use = 6,
        Take = 7,
        EndTurn = 8,
        Noise = 9,
        Lamp = 10,
        Rest = 11,
    }

    public enum GrueColumnType
    {
        U8 = 0,
        U16 = 1,
        U32 = 2,
        U64 = 3,
        Float = 4,
        Double = 5,
        Vec3 = 6,
        Actor = 7,
        Value = 8,
        Name = 9,
        Key = 10,
        Bool = 11,
        Time = 12,
    }

    [Flags] public enum GrueLayer
    {
        Bodies = 1,
        Labels = 2,
        Cones = 4,
        Paths = 8,
        Beliefs = 16,
        Scent = 32,
        Sounds = 64,
        Clouds = 128,
        Lamps = 256,
        Marks = 512,
        Routes = 1024,
        Regions = 2048,
        Walls = 4096,
    }

    public enum GrueShapeKind
    {
        Line = 0,
        Fan = 1,
        Text = 2,
    }

    public enum GrueQueueEnd
    {
        Back = 0,
        Front = 1,
        Beside = 2,
    }

    public enum GrueMoveNews
    {
        Arrived = 0,
        Blocked = 1,
    }

    public enum GrueSense
    {
        Sight = 0,
        Hearing = 1,
        Smell = 2,
    }

    public enum GrueLearnt
    {
        Sight = 0,
        Hearing = 1,
        Smell = 2,
        Touch = 3,
        Word = 4,
    }

    public enum GruePlanStepKind
    {
        Walk = 0,
        Face = 1,
        Use = 2,
    }

    public enum GrueEstimateKind
    {
        Action = 0,
        Hit = 1,
        Reaction = 2,
        Hazard = 3,
    }

    public enum GrueDialect
    {
        Rathena = 0,
        Hercules = 1,
    }

    public enum GrueMeasureKind
    {
        Rate = 0,
        Time = 1,
        Count = 2,
        Share = 3,
        Value = 4,
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void GrueTaskFn(void* @data, int @index, int @worker);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate void GrueTermFn(void* @user, byte* @text, GrueValue* @value);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public unsafe delegate long GrueRecodeFn(void* @user, byte* @line, UIntPtr @size, byte* @out, UIntPtr @capacity);

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueVec3
    {
        public float X;
        public float Y;
        public float Z;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueActor
    {
        public uint Slot;
        public uint Generation;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueAllocator
    {
        public IntPtr Resize;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate void* ResizeCallback(void* @user, void* @block, UIntPtr @size);
        public void* User;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueFiles
    {
        public IntPtr Open;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate void* OpenCallback(void* @user, byte* @path);
        public IntPtr Read;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate long ReadCallback(void* @user, void* @file, void* @buffer, UIntPtr @size);
        public IntPtr Close;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate void CloseCallback(void* @user, void* @file);
        public void* User;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueJobs
    {
        public IntPtr Run;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate void RunCallback(void* @user, IntPtr @task, void* @data, int @count);
        public int Workers;
        public void* User;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueRandom
    {
        public ulong Key;
        public ulong Counter;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueRoll
    {
        public double Low;
        public double High;
        public GrueBool Whole;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueValue
    {
        public Union As;
        [StructLayout(LayoutKind.Explicit)]
        public struct Union
        {
            [FieldOffset(0)] public double Number;
            [FieldOffset(0)] public GrueActor Actor;
            [FieldOffset(0)] public ulong Mark;
            [FieldOffset(0)] public int Name;
        }

        public GrueVec3 Point;
        public ushort Type;
        public ushort Kind;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueList
    {
        public void* Items;
        public byte** Keys;
        public int* KeyIds;
        public int Count;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueField
    {
        public byte* Name;
        public GrueFieldKind Kind;
        public UIntPtr Offset;
        public byte* Help;
        public byte* Fallback;
        public GrueUnit Unit;
        public double Min;
        public double Max;
        public uint Flags;
        public byte* Of;
        public byte* Keys;
        public GrueType* Type;
        public void* Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueType
    {
        public byte* Name;
        public UIntPtr Size;
        public GrueField* Fields;
        public int FieldCount;
        public byte* Shorthand;
        public IntPtr Check;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate void CheckCallback(IntPtr @loader, void* @record, IntPtr @node);
        public void* Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueKind
    {
        public byte* Name;
        public byte* Noun;
        public byte* Help;
        public uint Flags;
        public byte* Builtin;
        public void* Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueFact
    {
        public byte* Signature;
        public byte* Help;
        public IntPtr Read;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate void ReadCallback(IntPtr @context, GrueValue* @args, GrueValue* @out);
        public uint Flags;
        public void* User;
        public void* Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueVerb
    {
        public byte* Signature;
        public byte* Help;
        public IntPtr Start;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate GrueResult StartCallback(IntPtr @context, GrueValue* @values);
        public IntPtr Update;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate GrueResult UpdateCallback(IntPtr @context, GrueValue* @values);
        public IntPtr Finish;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate void FinishCallback(IntPtr @context, GrueValue* @values, GrueResult @result);
        public IntPtr Interrupt;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        [return: MarshalAs(UnmanagedType.U1)] public unsafe delegate bool InterruptCallback(IntPtr @context, GrueValue* @values);
        public IntPtr Hindrance;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate byte* HindranceCallback(IntPtr @context, GrueValue* @values);
        public int Locals;
        public uint Flags;
        public void* User;
        public void* Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueLevelReader
    {
        public byte* Name;
        public byte* Extensions;
        public IntPtr Read;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate GrueStatus ReadCallback(IntPtr @loader, byte* @path, IntPtr @options, IntPtr @map);
        public void* Reserved;
        public GrueBool AnyEncoding;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueSource
    {
        public byte* File;
        public int Line;
        public int Column;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueLoadDef
    {
        public UIntPtr Size;
        public IntPtr Schema;
        public byte* Path;
        public byte* Text;
        public byte* CaseName;
        public byte** Sets;
        public int SetCount;
        public GrueFiles Files;
        public GrueAllocator Allocator;
        public GrueBool Lint;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueDiagnostic
    {
        public GrueSeverity Severity;
        public byte* Code;
        public GrueSource Source;
        public byte* Message;
        public byte* Text;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueParam
    {
        public UIntPtr Size;
        public byte* Name;
        public int Kind;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueTerrain
    {
        public GrueBool Solid;
        public GrueBool Pit;
        public GrueBool Opaque;
        public GrueBool Door;
        public GrueBool Open;
        public GrueBool Locked;
        public GrueBool Hiding;
        public double Cover;
        public double Height;
        public double Loudness;
        public double Muffle;
        public double Light;
        public fixed double Reserved[2];
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueLevel
    {
        public int Width;
        public int Height;
        public double Cell;
        public double Light;
        public double Step;
        public byte* Cells;
        public GrueTerrain* Terrains;
        public int TerrainCount;
        public GrueLevelSpace* Space;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueQuestion
    {
        public ulong Ticket;
        public ulong Seed;
        public GrueActor Asker;
        public GrueActor Subject;
        public GrueQuestionKind Kind;
        public uint Flags;
        public GrueVec3 From;
        public GrueVec3 To;
        public float Radius;
        public float Range;
        public float Eye;
        public float Height;
        public fixed float Reserved[2];
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueAnswer
    {
        public GrueAnswerStatus Status;
        public int PathCount;
        public double Value;
        public GrueVec3 Point;
        public GrueVec3* Path;
        public int* Links;
        public void* Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueSpace
    {
        public IntPtr Ask;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate void AskCallback(void* @user, GrueQuestion* @questions, GrueAnswer* @answers, int @count);
        public void* User;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueLevelSpace
    {
        public UIntPtr Size;
        public ulong Fingerprint;
        public IntPtr Create;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate GrueStatus CreateCallback(IntPtr @pack, GrueAllocator* @allocator, GrueSpace* @space);
        public IntPtr Destroy;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate void DestroyCallback(GrueSpace* @space);
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueCell
    {
        public int Terrain;
        public GrueBool Walkable;
        public GrueBool Clear;
        public GrueBool Open;
        public byte Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueUnits
    {
        public float PerMetre;
        public GrueAxes Axes;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueEstimator
    {
        public IntPtr Estimate;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate void EstimateCallback(void* @user, GrueEstimateQuestion* @question, GrueEstimate* @estimate);
        public void* User;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueWorldDef
    {
        public UIntPtr Size;
        public IntPtr Pack;
        public ulong Seed;
        public GrueAllocator Allocator;
        public GrueSpace Space;
        public GrueJobs Jobs;
        public GrueEstimator Estimator;
        public GrueUnits Units;
        public GrueTraceLevel Trace;
        public GrueBool TimedActions;
        public GrueBool Navigates;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueActorDef
    {
        public UIntPtr Size;
        public int Creature;
        public byte* Name;
        public GrueVec3 Position;
        public float Facing;
        public double Hp;
        public GrueBool Player;
        public int Brain;
        public int Faction;
        public int Route;
        public int Group;
        public int Placement;
        public GrueActor Master;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueActorInfo
    {
        public UIntPtr Size;
        public byte* Name;
        public int Creature;
        public int Faction;
        public int Brain;
        public int State;
        public int Group;
        public int Placement;
        public int Action;
        public GrueActor Target;
        public GrueActor Master;
        public GrueVec3 Position;
        public GrueVec3 Home;
        public float Facing;
        public float HomeFacing;
        public float Radius;
        public float Height;
        public double Hp;
        public double MaxHp;
        public GrueBool Alive;
        public GrueBool Player;
        public GrueBool Disabled;
        public GrueBool Hidden;
        public GrueBool Dormant;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueBody
    {
        public GrueActor Actor;
        public GrueVec3 Position;
        public float Facing;
        public double Hp;
        public float Crouch;
        public uint Flags;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueEvent
    {
        public UIntPtr Size;
        public int Event;
        public int Action;
        public int Sound;
        public GrueVec3 At;
        public GrueActor Source;
        public GrueActor Other;
        public double Amount;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueMark
    {
        public UIntPtr Size;
        public ulong Id;
        public int Name;
        public int Kind;
        public GrueVec3 At;
        public float Facing;
        public GrueActor Holder;
        public GrueActor Owner;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueOrder
    {
        public UIntPtr Size;
        public IntPtr Calls;
        public byte* Goal;
        public GrueValue* Args;
        public int ArgCount;
        public uint Breaks;
        public GrueBool Resumes;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueIntent
    {
        public GrueIntentKind Kind;
        public uint Id;
        public GrueActor Actor;
        public GrueActor Other;
        public int Name;
        public int Detail;
        public GrueVec3 Velocity;
        public GrueVec3 Point;
        public GrueVec3 Destination;
        public float Angle;
        public float Speed;
        public uint Flags;
        public double Amount;
        public long Duration;
        public int FirstValue;
        public int ValueCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueTraceField
    {
        public byte* Key;
        public byte* Text;
        public GrueValue Value;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueTrace
    {
        public long Time;
        public byte* Event;
        public GrueActor Actor;
        public GrueSource Source;
        public GrueBool Detail;
        public int FieldCount;
        public FieldsArray Fields;
        public struct FieldsArray
        {
            public const int Length = 8;
            public GrueTraceField Item0, Item1, Item2, Item3, Item4, Item5, Item6, Item7;
            public GrueTraceField this[int index]
            {
                get { fixed (GrueTraceField* items = &Item0) return items[Check(index)]; }
                set { fixed (GrueTraceField* items = &Item0) items[Check(index)] = value; }
            }
            static int Check(int i) => (uint)i < Length ? i : throw new IndexOutOfRangeException();
        }

    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueGoalInfo
    {
        public UIntPtr Size;
        public byte* Name;
        public GrueSource Source;
        public int Depth;
        public GrueBool Begun;
        public long Began;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueOdds
    {
        public byte* Option;
        public double Weight;
        public double Probability;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueArenaDef
    {
        public UIntPtr Size;
        public IntPtr Pack;
        public ulong Seed;
        public GrueBool HasSeed;
        public GrueAllocator Allocator;
        public GrueJobs Jobs;
        public GrueTraceLevel Trace;
        public long Tick;
        public long Duration;
        public double Jitter;
        public IntPtr OnTrace;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate void OnTraceCallback(void* @user, IntPtr @world, GrueTrace* @trace, int @count);
        public void* User;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueArenaBody
    {
        public UIntPtr Size;
        public byte* Name;
        public GrueActor Actor;
        public int Creature;
        public int Stance;
        public int State;
        public int Action;
        public GrueVec3 Position;
        public float Facing;
        public float Radius;
        public double Hp;
        public double MaxHp;
        public double Stamina;
        public double MaxStamina;
        public GrueBool Alive;
        public GrueBool Player;
        public GrueBool WindingUp;
        public GrueBool Gone;
        public float Footsteps;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueArenaMissile
    {
        public UIntPtr Size;
        public int Action;
        public GrueActor By;
        public GrueVec3 Position;
        public GrueVec3 Direction;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueArenaRecordField
    {
        public byte* Key;
        public byte* Text;
        public double Number;
        public GrueArenaRecordType Type;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueArenaRecord
    {
        public long Time;
        public byte* Event;
        public byte* Actor;
        public GrueSource Source;
        public GrueBool Detail;
        public int FieldCount;
        public GrueArenaRecordField* Fields;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueArenaCheck
    {
        public UIntPtr Size;
        public GrueVerdict Verdict;
        public GrueSource Source;
        public byte* Text;
        public byte* Message;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueArenaInput
    {
        public UIntPtr Size;
        public int Kind;
        public byte* Actor;
        public byte* Aim;
        public GrueVec3 At;
        public GrueVec3 Direction;
        public int Action;
        public int Stance;
        public int Lamp;
        public double Radius;
        public GrueBool Lit;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueArenaStance
    {
        public UIntPtr Size;
        public double Speed;
        public double Crouch;
        public double Footsteps;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueBuffer
    {
        public byte* Data;
        public UIntPtr Size;
        public UIntPtr Capacity;
        public GrueAllocator Allocator;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueNote
    {
        public byte* Code;
        public byte* Message;
        public GrueActor Actor;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueSaveInfo
    {
        public UIntPtr Size;
        public byte* Problem;
        public uint Version;
        public GrueBool OneActor;
        public long Time;
        public void* Chunk;
        public UIntPtr ChunkSize;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueChangeDef
    {
        public UIntPtr Size;
        public void* Save;
        public UIntPtr SaveSize;
        public IntPtr Pack;
        public IntPtr Accept;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate GrueStatus AcceptCallback(void* @user, IntPtr @world, [MarshalAs(UnmanagedType.U1)] bool @mended);
        public void* User;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueColumn
    {
        public byte* Name;
        public UIntPtr Offset;
        public GrueColumnType Type;
        public byte* Kind;
        public int Count;
        public void* Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueRows
    {
        public byte* Name;
        public GrueColumn* Columns;
        public int ColumnCount;
        public UIntPtr RowSize;
        public void* Items;
        public int Count;
        public void* Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueSpeeds
    {
        public double Sneak;
        public double Walk;
        public double Run;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueCreature
    {
        public IntPtr Source;
        public int Brain;
        public int Faction;
        public double Hp;
        public double Radius;
        public double Height;
        public GrueSpeeds Speed;
        public double Turning;
        public int Level;
        public byte* Title;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueAction
    {
        public IntPtr Source;
        public uint Aim;
        public double Range;
        public int Measure;
        public long Windup;
        public long Recover;
        public long Cooldown;
        public long Timeout;
        public int Charges;
        public GrueBool Interruptible;
        public uint Locks;
        public GrueList Tags;
        public IntPtr Condition;
        public IntPtr Then;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueEffect
    {
        public GrueBool Disables;
        public GrueBool Hides;
        public GrueBool Silences;
        public double Speed;
        public double Sight;
        public double Hearing;
        public GrueList Tags;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueWaypoint
    {
        public IntPtr Source;
        public GrueVec3 At;
        public GrueRoll Wait;
        public GrueValue Facing;
        public void* Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueRoute
    {
        public GrueList Points;
        public int Mode;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueArea
    {
        public IntPtr Source;
        public GrueVec3 From;
        public GrueVec3 To;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueDetourDef
    {
        public UIntPtr Size;
        public GrueUnits Units;
        public GrueAllocator Allocator;
        public IntPtr Pack;
        public void* Navmesh;
        public byte* Axes;
        public ushort IncludeFlags;
        public ushort ExcludeFlags;
        public ushort DoorFlags;
        public ushort LinkFlags;
        public float* AreaCosts;
        public IntPtr Blocked;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        [return: MarshalAs(UnmanagedType.U1)] public unsafe delegate bool BlockedCallback(void* @user, GrueQuestion* @question, GrueVec3 @from, GrueVec3 @to);
        public void* User;
        public GrueVec3* Corners;
        public int TriangleCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueShape
    {
        public UIntPtr Size;
        public GrueShapeKind Kind;
        public GrueLayer Layer;
        public GrueActor Actor;
        public GrueVec3* Points;
        public int PointCount;
        public uint Colour;
        public byte* Text;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueDrawDef
    {
        public UIntPtr Size;
        public IntPtr Draw;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public unsafe delegate void DrawCallback(void* @user, GrueShape* @shape);
        public void* User;
        public uint Layers;
        public GrueActor Actor;
        public GrueVec3 Centre;
        public float Range;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueScenQuery
    {
        public int StartX;
        public int StartY;
        public int GoalX;
        public int GoalY;
        public int Bucket;
        public int Line;
        public double Length;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueScenDef
    {
        public UIntPtr Size;
        public byte* Path;
        public GrueLevel* Level;
        public GrueFiles Files;
        public GrueAllocator Allocator;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueScen
    {
        public UIntPtr Size;
        public GrueScenQuery* Queries;
        public int Count;
        public GrueAllocator Allocator;
        public fixed byte Error[1024];
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueRecordingDef
    {
        public UIntPtr Size;
        public byte* Path;
        public IntPtr Write;
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        [return: MarshalAs(UnmanagedType.U1)] public unsafe delegate bool WriteCallback(void* @user, void* @bytes, UIntPtr @size);
        public void* User;
        public int HashEvery;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueReplayDef
    {
        public UIntPtr Size;
        public IntPtr Schema;
        public GrueAllocator Allocator;
        public GrueTraceLevel Trace;
        public byte** Sets;
        public int SetCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueReplayInfo
    {
        public UIntPtr Size;
        public long Steps;
        public long Compared;
        public long Reloads;
        public GrueBool Ended;
        public GrueBool Differs;
        public long DifferingStep;
        public long DifferingTime;
        public ulong RecordedHash;
        public ulong ReplayedHash;
        public byte* MadeBy;
        public GrueBool OtherContent;
        public byte* Problem;
        public IntPtr Diagnostics;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueSound
    {
        public UIntPtr Size;
        public GrueVec3 At;
        public float Radius;
        public int Sound;
        public GrueActor Source;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueCloud
    {
        public UIntPtr Size;
        public GrueVec3 At;
        public float Radius;
        public long Lasts;
        public ulong Id;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueLamp
    {
        public UIntPtr Size;
        public GrueVec3 At;
        public float Radius;
        public float Brightness;
        public GrueBool Lit;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueScent
    {
        public UIntPtr Size;
        public GrueActor Owner;
        public GrueVec3 At;
        public double Strength;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueCone
    {
        public UIntPtr Size;
        public byte* Name;
        public float Facing;
        public float Arc;
        public float Vertical;
        public float Range;
        public long Notice;
        public GrueBool Glimpse;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueBelief
    {
        public UIntPtr Size;
        public GrueActor About;
        public GrueVec3 Position;
        public float Awareness;
        public long Sensed;
        public GrueLearnt By;
        public GrueBool Visible;
        public GrueBool Spotted;
        public GrueBool Certain;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueWatcher
    {
        public GrueActor Actor;
        public float Awareness;
        public GrueBool Sees;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueConeView
    {
        public byte* Name;
        public float Range;
        public float OffAxis;
        public GrueBool InRange;
        public GrueBool InArc;
        public GrueBool InVertical;
        public GrueBool Glimpse;
        public double Rate;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueView
    {
        public UIntPtr Size;
        public byte* Verdict;
        public GrueBool Sees;
        public GrueBool Clouded;
        public double Distance;
        public double Exposed;
        public double Light;
        public double Visibility;
        public double Rate;
        public double Awareness;
        public int ConeCount;
        public ConesArray Cones;
        public struct ConesArray
        {
            public const int Length = 17;
            public GrueConeView Item0, Item1, Item2, Item3, Item4, Item5, Item6, Item7, Item8, Item9, Item10, Item11, Item12, Item13, Item14, Item15, Item16;
            public GrueConeView this[int index]
            {
                get { fixed (GrueConeView* items = &Item0) return items[Check(index)]; }
                set { fixed (GrueConeView* items = &Item0) items[Check(index)] = value; }
            }
            static int Check(int i) => (uint)i < Length ? i : throw new IndexOutOfRangeException();
        }

    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GruePlanStep
    {
        public GruePlanStepKind Kind;
        public int Action;
        public GrueActor Aim;
        public GrueVec3 Point;
        public float Angle;
        public double Length;
        public int FirstCorner;
        public int CornerCount;
        public fixed int Reserved[2];
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GruePlan
    {
        public UIntPtr Size;
        public GrueBool Thinking;
        public GrueBool ActionLeft;
        public GrueBool BonusLeft;
        public double MoveLeft;
        public double Score;
        public int StepCount;
        public StepsArray Steps;
        public struct StepsArray
        {
            public const int Length = 4;
            public GruePlanStep Item0, Item1, Item2, Item3;
            public GruePlanStep this[int index]
            {
                get { fixed (GruePlanStep* items = &Item0) return items[Check(index)]; }
                set { fixed (GruePlanStep* items = &Item0) items[Check(index)] = value; }
            }
            static int Check(int i) => (uint)i < Length ? i : throw new IndexOutOfRangeException();
        }

        public GrueVec3* Corners;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueEstimateQuestion
    {
        public GrueEstimateKind Kind;
        public int Action;
        public int Surface;
        public uint Aimed;
        public GrueActor User;
        public GrueActor Victim;
        public GrueVec3 From;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueEffectEstimate
    {
        public int Effect;
        public GrueBool Cured;
        public GrueRoll Damage;
        public GrueRoll Heal;
        public int Pulses;
        public int LaterPulses;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueEstimate
    {
        public GrueBool Unusable;
        public GrueBool ByPlace;
        public int Spreads;
        public double Area;
        public double Arc;
        public double Cost;
        public double Chance;
        public int Hits;
        public int EffectCount;
        public GrueRoll Damage;
        public GrueRoll Heal;
        public GrueRoll Drain;
        public EffectsArray Effects;
        public struct EffectsArray
        {
            public const int Length = 8;
            public GrueEffectEstimate Item0, Item1, Item2, Item3, Item4, Item5, Item6, Item7;
            public GrueEffectEstimate this[int index]
            {
                get { fixed (GrueEffectEstimate* items = &Item0) return items[Check(index)]; }
                set { fixed (GrueEffectEstimate* items = &Item0) items[Check(index)] = value; }
            }
            static int Check(int i) => (uint)i < Length ? i : throw new IndexOutOfRangeException();
        }

    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueWhyLine
    {
        public byte* Section;
        public byte* Text;
        public int Depth;
        public GrueSource Source;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueImportDef
    {
        public UIntPtr Size;
        public GrueDialect Dialect;
        public GrueBool Renewal;
        public byte* Root;
        public byte* Map;
        public byte** SpawnLists;
        public int SpawnListCount;
        public int Players;
        public IntPtr Recode;
        public void* RecodeUser;
        public GrueFiles Files;
        public GrueAllocator Allocator;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueImportFile
    {
        public byte* Name;
        public byte* Text;
        public UIntPtr Length;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueImportCounts
    {
        public int Creatures;
        public int Skills;
        public int SkippedRows;
        public int Spawned;
        public int Width;
        public int Height;
        public int Solid;
        public int Warnings;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GrueMeasureInfo
    {
        public UIntPtr Size;
        public byte* Name;
        public GrueSource Source;
        public GrueMeasureKind Kind;
        public IntPtr Value;
        public byte* By;
        public byte* Option;
        public double AtLeast;
        public double AtMost;
        public int Seeds;
    }

    public static unsafe class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string GrueLibrary = "__Internal";
        const string GrueArenaLibrary = "__Internal";
        const string GrueDetourLibrary = "__Internal";
        const string GrueFormatsLibrary = "__Internal";
        const string GrueLuaLibrary = "__Internal";
#else
        const string GrueLibrary = "grue";
        const string GrueArenaLibrary = "grue_arena";
        const string GrueDetourLibrary = "grue_detour";
        const string GrueFormatsLibrary = "grue_formats";
        const string GrueLuaLibrary = "grue_lua";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern byte* grue_version();
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern byte* grue_status_text(GrueStatus @status);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void* grue_resize(GrueAllocator* @allocator, void* @block, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        [return: MarshalAs(UnmanagedType.U1)] public static extern bool grue_sized_take(void* @ours, UIntPtr @our_size, void* @theirs);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_sized_give(void* @theirs, UIntPtr @size, void* @ours, UIntPtr @our_size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueFiles* grue_standard_files();
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern double grue_sin(double @degrees);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern double grue_cos(double @degrees);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern double grue_atan2(double @y, double @x);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern double grue_wrap_angle(double @degrees);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern double grue_exp(double @x);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern double grue_log(double @x);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueRandom grue_random_stream(ulong @seed, byte* @name);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern ulong grue_random_next(GrueRandom* @random);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern double grue_random_unit(GrueRandom* @random);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern double grue_random_roll(GrueRandom* @random, GrueRoll @roll);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern ulong grue_hash_bytes(ulong @hash, void* @bytes, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern ulong grue_hash_word(ulong @hash, ulong @word);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern UIntPtr grue_parse_number(byte* @text, UIntPtr @length, double* @number);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern byte* grue_format_number(byte* @text, double @number, int @decimals);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_schema_create(GrueAllocator* @allocator, IntPtr* @schema);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_schema_destroy(IntPtr @schema);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_schema_add_kind(IntPtr @schema, GrueKind* @kind);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_schema_add_fields(IntPtr @schema, byte* @section, GrueType* @type);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_schema_add_facts(IntPtr @schema, GrueFact* @facts, int @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_schema_add_verbs(IntPtr @schema, GrueVerb* @verbs, int @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_schema_add_goal_body(IntPtr @schema, byte* @key, GrueVerb* @driver);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_schema_add_level_reader(IntPtr @schema, GrueLevelReader* @reader);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_schema_add_check(IntPtr @schema, IntPtr @check);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueKind* grue_schema_kind(IntPtr @schema, int @index);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueType* grue_schema_type(IntPtr @schema, byte* @section, int @index);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueFact* grue_schema_fact(IntPtr @schema, int @index);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueVerb* grue_schema_verb(IntPtr @schema, int @index);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_load_defaults(GrueLoadDef* @def, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_pack_load(GrueLoadDef* @def, IntPtr* @pack, IntPtr* @diagnostics);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_pack_destroy(IntPtr @pack);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern int grue_diagnostics_count(IntPtr @diagnostics);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueDiagnostic* grue_diagnostics_get(IntPtr @diagnostics, int @index);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_diagnostics_destroy(IntPtr @diagnostics);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern int grue_pack_find(IntPtr @pack, byte* @kind, byte* @name);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern byte* grue_pack_name(IntPtr @pack, byte* @kind, int @id);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern int grue_pack_count(IntPtr @pack, byte* @kind);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern int grue_pack_kind(IntPtr @pack, byte* @kind);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern byte* grue_pack_kind_name(IntPtr @pack, int @kind);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void* grue_pack_part(IntPtr @pack, byte* @section, GrueType* @type);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueType* grue_pack_type(IntPtr @pack, byte* @section, int @index);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_pack_param(IntPtr @pack, byte* @name, int @index, GrueParam* @param, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern IntPtr grue_pack_root(IntPtr @pack);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern byte* grue_pack_file(IntPtr @pack, int @index);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern byte* grue_stock_name(int @index);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern byte* grue_stock_text(byte* @name);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueNodeType grue_node_type_of(IntPtr @node);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueSource grue_node_source(IntPtr @node);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern byte* grue_node_text(IntPtr @node);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern int grue_node_count(IntPtr @node);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern IntPtr grue_node_item(IntPtr @node, int @index);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern IntPtr grue_node_key(IntPtr @node, int @index);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern IntPtr grue_node_get(IntPtr @node, byte* @key);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern IntPtr grue_loader_pack(IntPtr @loader);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void* grue_loader_part(IntPtr @loader, byte* @section, GrueType* @type);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern IntPtr grue_loader_schema(IntPtr @loader);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueAllocator* grue_loader_allocator(IntPtr @loader);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void* grue_loader_alloc(IntPtr @loader, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueSource grue_loader_source_at(IntPtr @loader, IntPtr @node, UIntPtr @offset);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern byte* grue_loader_path(IntPtr @loader, byte* @beside, byte* @path);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern byte* grue_loader_read(IntPtr @loader, byte* @path, GrueSource @asked_at, UIntPtr* @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern IntPtr grue_loader_scalar(IntPtr @loader, GrueSource @source, byte* @text);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern IntPtr grue_loader_list(IntPtr @loader, GrueSource @source);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern IntPtr grue_loader_map(IntPtr @loader, GrueSource @source);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_loader_put(IntPtr @loader, IntPtr @parent, byte* @key, IntPtr @value);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern byte* grue_map_cells(IntPtr @map, long @width, long @height, GrueSource @source);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_map_set_space(IntPtr @map, GrueLevelSpace* @space);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern byte grue_map_terrain(IntPtr @map, byte* @legend_key, GrueSource @source);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern IntPtr grue_map_content(IntPtr @map);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern IntPtr grue_map_context(IntPtr @map);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueLevel* grue_pack_level(IntPtr @pack);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern long grue_pack_round(IntPtr @pack);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_grid_create(GrueLevel* @level, GrueAllocator* @allocator, IntPtr* @grid);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_grid_destroy(IntPtr @grid);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_grid_set_terrain(IntPtr @grid, int @x, int @y, int @terrain);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_grid_set_door(IntPtr @grid, int @x, int @y, [MarshalAs(UnmanagedType.U1)] bool @open);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_search_create(GrueAllocator* @allocator, IntPtr* @search);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_search_destroy(IntPtr @search);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_grid_ask(IntPtr @grid, IntPtr @search, GrueQuestion* @question, GrueAnswer* @answer);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueLevel* grue_grid_level(IntPtr @grid);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueCell grue_grid_cell(IntPtr @grid, int @x, int @y);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern double grue_grid_sight_range(IntPtr @grid, GrueVec3 @from, double @angle, double @range);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueVec3 grue_grid_slide(IntPtr @grid, GrueVec3 @from, GrueVec3 @to, float @radius);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueVec3 grue_point_to_game(GrueUnits* @units, GrueVec3 @point);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueVec3 grue_point_from_game(GrueUnits* @units, GrueVec3 @point);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern float grue_facing_to_game(GrueUnits* @units, float @facing);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern float grue_facing_from_game(GrueUnits* @units, float @facing);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_world_defaults(GrueWorldDef* @def, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_create(GrueWorldDef* @def, IntPtr* @world);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_world_destroy(IntPtr @world);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_populate(IntPtr @world);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_step(IntPtr @world, long @dt);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern long grue_world_time(IntPtr @world);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern IntPtr grue_world_pack(IntPtr @world);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueUnits grue_world_units(IntPtr @world);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern ulong grue_world_hash(IntPtr @world);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_attach(IntPtr @world, void* @key, void* @data, IntPtr @release);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void* grue_world_attached(IntPtr @world, void* @key);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_actor_defaults(GrueActorDef* @def, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_create(IntPtr @world, GrueActorDef* @def, GrueActor* @actor);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_destroy(IntPtr @world, GrueActor @actor);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_reset(IntPtr @world, GrueActor @actor);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_set_home(IntPtr @world, GrueActor @actor, GrueVec3 @position, float @facing);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_set_brain(IntPtr @world, GrueActor @actor, int @brain);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueActor grue_actor_find(IntPtr @world, byte* @name);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueActor grue_actor_next(IntPtr @world, GrueActor @after);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_get(IntPtr @world, GrueActor @actor, GrueActorInfo* @info, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        [return: MarshalAs(UnmanagedType.U1)] public static extern bool grue_actor_is_hostile(IntPtr @world, GrueActor @actor, GrueActor @other);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        [return: MarshalAs(UnmanagedType.U1)] public static extern bool grue_actor_is_allied(IntPtr @world, GrueActor @actor, GrueActor @other);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_set_relation(IntPtr @world, int @faction, int @other, GrueRelation @relation);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_set_grudge(IntPtr @world, GrueActor @actor, GrueActor @against, [MarshalAs(UnmanagedType.U1)] bool @held);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_write_bodies(IntPtr @world, GrueBody* @bodies, int @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_write_stat(IntPtr @world, int @stat, GrueActor* @actors, double* @numbers, int @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_variable_set(IntPtr @world, int @variable, GrueActor @actor, GrueValue* @value);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_variable_get(IntPtr @world, int @variable, GrueActor @actor, GrueValue* @value);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_set_effect(IntPtr @world, GrueActor @actor, int @effect, [MarshalAs(UnmanagedType.U1)] bool @on);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_event_defaults(GrueEvent* @event, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_event_report(IntPtr @world, GrueActor @actor, GrueEvent* @event);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_action_report(IntPtr @world, GrueActor @actor, uint @id, GrueActionNews @news);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_action_announce(IntPtr @world, GrueActor @actor, int @action, GrueActor @aim);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_mark_create(IntPtr @world, int @mark_kind, GrueVec3 @at, float @facing, ulong* @mark);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_mark_destroy(IntPtr @world, ulong @mark);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_mark(IntPtr @world, int @index, GrueMark* @mark, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_order_defaults(GrueOrder* @order, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_order(IntPtr @world, GrueActor @actor, GrueOrder* @order, uint* @id);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_cancel_order(IntPtr @world, GrueActor @actor);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_run(IntPtr @world, IntPtr @calls, GrueActor @self);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        [return: MarshalAs(UnmanagedType.U1)] public static extern bool grue_calls_are_instant(IntPtr @calls);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_evaluate(IntPtr @world, IntPtr @expr, GrueActor @self, GrueValue* @value);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueIntent* grue_world_intents(IntPtr @world, int* @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueValue* grue_intent_values(IntPtr @world, GrueIntent* @intent);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern byte* grue_intent_name(IntPtr @world, GrueIntent* @intent);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_intent_apply(IntPtr @world, GrueIntent* @intent, GrueBody* @body, long @dt);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_set_trace(IntPtr @world, GrueTraceLevel @level);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueTrace* grue_world_trace(IntPtr @world, int* @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueTraceField* grue_trace_get(GrueTrace* @trace, byte* @key);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_goal(IntPtr @world, GrueActor @actor, int @index, GrueGoalInfo* @info, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_odds(IntPtr @world, GrueActor @actor, int @goal, GrueOdds* @odds, int @capacity, int* @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_odds_if(IntPtr @world, GrueActor @actor, int @goal, byte* @term, double @number, GrueBool* @read, GrueOdds* @odds, int @capacity, int* @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_explain(IntPtr @world, IntPtr @expr, GrueActor @self, GrueValue* @value, IntPtr @term, void* @user);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern byte* grue_expr_text(IntPtr @expr);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_buffer_free(GrueBuffer* @buffer);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_file_replace(byte* @path, void* @data, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern int grue_notes_count(IntPtr @notes);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueNote* grue_notes_get(IntPtr @notes, int @index);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_notes_destroy(IntPtr @notes);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_save(IntPtr @world, void* @chunk, UIntPtr @chunk_size, GrueBuffer* @save);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_save_inspect(void* @save, UIntPtr @save_size, GrueSaveInfo* @info, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_load(IntPtr @world, void* @save, UIntPtr @save_size, IntPtr* @notes);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_reload(IntPtr @world, IntPtr @pack, IntPtr* @notes);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_change_defaults(GrueChangeDef* @def, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_change(IntPtr @world, GrueChangeDef* @def, IntPtr* @notes);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_check(IntPtr @world, IntPtr* @notes);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_save(IntPtr @world, GrueActor @actor, void* @chunk, UIntPtr @chunk_size, GrueBuffer* @save);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_load(IntPtr @world, void* @save, UIntPtr @save_size, GrueActorDef* @where, GrueActor* @actor, IntPtr* @notes);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_take_snapshot(IntPtr @world, IntPtr* @snapshot);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_restore(IntPtr @world, IntPtr @snapshot);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern UIntPtr grue_snapshot_size(IntPtr @snapshot);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_snapshot_destroy(IntPtr @snapshot);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_rows_write(IntPtr @pack, GrueRows* @tables, int @count, GrueBuffer* @bytes);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_rows_read(IntPtr @pack, void* @bytes, UIntPtr @size, GrueAllocator* @allocator, GrueRows* @tables, int @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueCreature* grue_pack_creature(IntPtr @pack, int @creature);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueAction* grue_pack_action(IntPtr @pack, int @action);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueEffect* grue_pack_effect(IntPtr @pack, int @effect);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueRoute* grue_pack_route(IntPtr @pack, int @route);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueArea* grue_pack_region(IntPtr @pack, int @region);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        [return: MarshalAs(UnmanagedType.U1)] public static extern bool grue_area_holds(GrueArea* @area, GrueVec3 @point);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        [return: MarshalAs(UnmanagedType.U1)] public static extern bool grue_list_holds(GrueList* @ids, int @id);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern double grue_pack_distance(IntPtr @pack, int @measure, GrueVec3 @from, GrueVec3 @to, double @both_radii);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_rest(IntPtr @world);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_region_set_loaded(IntPtr @world, int @region, [MarshalAs(UnmanagedType.U1)] bool @loaded);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        [return: MarshalAs(UnmanagedType.U1)] public static extern bool grue_region_is_loaded(IntPtr @world, int @region);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_region_set_population(IntPtr @world, int @region, int @class_id, int @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_region_set_refill(IntPtr @world, int @region, long @after);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_region_population(IntPtr @world, int @region, int @class_id, int* @count, int* @wanted);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        [return: MarshalAs(UnmanagedType.U1)] public static extern bool grue_actor_is_present(IntPtr @world, GrueActor @actor);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_draw_defaults(GrueDrawDef* @def, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_draw(IntPtr @world, GrueDrawDef* @def);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern IntPtr grue_context_world(IntPtr @context);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueActor grue_context_self(IntPtr @context);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void* grue_context_user(IntPtr @context);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueRandom* grue_context_random(IntPtr @context);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueEvent* grue_context_event(IntPtr @context);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_context_evaluate(IntPtr @context, IntPtr @expr, GrueValue* @value);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        [return: MarshalAs(UnmanagedType.U1)] public static extern bool grue_context_locate(IntPtr @context, GrueValue* @place, GrueVec3* @point);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_context_set(IntPtr @context, int @variable, GrueValue* @value);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_context_get(IntPtr @context, int @variable, GrueValue* @value);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void* grue_context_scratch(IntPtr @context, void* @key, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern int grue_goal_id(IntPtr @context);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern long grue_goal_began(IntPtr @context);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueValue* grue_goal_args(IntPtr @context, int* @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_goal_push(IntPtr @context, IntPtr @calls, GrueQueueEnd @end);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_goal_push_value(IntPtr @context, GrueValue* @goal, GrueQueueEnd @end);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_goal_push_named(IntPtr @context, byte* @goal, GrueValue* @args, int @arg_count, GrueQueueEnd @end);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_goal_clear(IntPtr @context);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern int grue_goal_pending(IntPtr @context);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueResult grue_goal_last(IntPtr @context);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_goal_sleep(IntPtr @context, long @until);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueResult grue_goal_fail(IntPtr @context, byte* @reason);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueResult grue_goal_error(IntPtr @context, GrueSource @source, byte* @reason);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_goal_chose(IntPtr @context, GrueSource @source, byte* @option, double @odds, double @roll);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern long grue_world_time_of_day(IntPtr @world);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_set_time_of_day(IntPtr @world, long @time);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_skip_to(IntPtr @world, long @time);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_set_day_length(IntPtr @world, long @length);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_set_behaviour(IntPtr @world, GrueActor @actor, int @behaviour, [MarshalAs(UnmanagedType.U1)] bool @on);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_engage(IntPtr @world, GrueActor @actor, GrueActor @target);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_skill_delay(IntPtr @world, GrueActor @actor, int @action, long* @left);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_add_threat(IntPtr @world, GrueActor @actor, GrueActor @who, double @amount);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_threat(IntPtr @world, GrueActor @actor, GrueActor @who, double* @amount);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern ulong grue_actor_loot(IntPtr @world, GrueActor @actor, int @index);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern IntPtr grue_world_grid(IntPtr @world);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_set_terrain(IntPtr @world, int @x, int @y, int @terrain);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_set_door(IntPtr @world, int @x, int @y, [MarshalAs(UnmanagedType.U1)] bool @open);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_set_door_at(IntPtr @world, GrueVec3 @point, [MarshalAs(UnmanagedType.U1)] bool @open);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_ask(IntPtr @world, GrueQuestion* @question, GrueAnswer* @answer);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueVec3 grue_world_slide(IntPtr @world, GrueVec3 @from, GrueVec3 @to, float @radius);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_answer(IntPtr @world, ulong @ticket, GrueAnswer* @answer);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_move_report(IntPtr @world, GrueActor @actor, uint @id, GrueMoveNews @news);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_path(IntPtr @world, GrueActor @actor, GrueVec3* @corners, int @capacity, int* @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_recording_defaults(GrueRecordingDef* @def, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_begin_recording(IntPtr @world, GrueRecordingDef* @def);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_recording_status(IntPtr @world);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_end_recording(IntPtr @world);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_replay_defaults(GrueReplayDef* @def, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_replay_create(GrueReplayDef* @def, IntPtr* @replay);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_replay_destroy(IntPtr @replay);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_replay_feed(IntPtr @replay, void* @bytes, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_replay_close(IntPtr @replay);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_replay_step(IntPtr @replay);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern IntPtr grue_replay_world(IntPtr @replay);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_replay_get(IntPtr @replay, GrueReplayInfo* @info, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_sound_defaults(GrueSound* @sound, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_make_sound(IntPtr @world, GrueSound* @sound);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_make_sounds(IntPtr @world, GrueSound* @sounds, int @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_recent_sound(IntPtr @world, int @index, GrueSound* @sound, UIntPtr @size, long* @made);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_cloud_defaults(GrueCloud* @cloud, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_cloud_create(IntPtr @world, GrueCloud* @cloud, ulong* @id);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_cloud_destroy(IntPtr @world, ulong @id);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_cloud(IntPtr @world, int @index, GrueCloud* @cloud, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_lamp(IntPtr @world, int @id, GrueLamp* @lamp, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_set_lamp(IntPtr @world, int @id, [MarshalAs(UnmanagedType.U1)] bool @lit);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_light(IntPtr @world, GrueVec3 @at, double* @light);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_scent(IntPtr @world, GrueActor @actor, int @index, GrueScent* @scent, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_set_sense(IntPtr @world, GrueActor @actor, GrueSense @sense, [MarshalAs(UnmanagedType.U1)] bool @on);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_cone(IntPtr @world, GrueActor @actor, int @index, GrueCone* @cone, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_belief(IntPtr @world, GrueActor @actor, int @index, GrueBelief* @belief, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_plant_belief(IntPtr @world, GrueActor @actor, GrueActor @about, GrueVec3 @at);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_forget(IntPtr @world, GrueActor @actor, GrueActor @about);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_visibility(IntPtr @world, GrueActor @actor, double* @visibility);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_count_listeners(IntPtr @world, GrueSound* @sound, int* @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_awareness(IntPtr @world, GrueActor @watcher, GrueActor @actor, double* @awareness);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_watchers(IntPtr @world, GrueActor @actor, GrueWatcher* @watchers, int @capacity, int* @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_actor_explain_sight(IntPtr @world, GrueActor @actor, GrueActor @other, GrueView* @view, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_turn_begin(IntPtr @world, GrueActor @actor);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_turn_next(IntPtr @world, GrueActor @actor, int @budget, GruePlan* @plan, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_turn_rethink(IntPtr @world, GrueActor @actor, GrueActor @blocker);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_turn_end(IntPtr @world, GrueActor @actor);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_turn_preview(IntPtr @world, GrueActor @actor, GruePlan* @plan, UIntPtr @size);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_turn_reach(IntPtr @world, GrueActor @actor, GrueVec3* @places, int @capacity, int* @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_next_round(IntPtr @world);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern int grue_pack_free_attack(IntPtr @pack, int @creature);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern int grue_world_surface(IntPtr @world, GrueVec3 @at);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_set_surface(IntPtr @world, GrueVec3 @at, int @surface);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_world_patch(IntPtr @world, GrueVec3 @at, GrueVec3** @cells, int* @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        [return: MarshalAs(UnmanagedType.U1)] public static extern bool grue_surface_reacts(IntPtr @world, int @surface, int @action);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_why_create(GrueAllocator* @allocator, IntPtr* @why);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_why_destroy(IntPtr @why);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_why_watch(IntPtr @why, GrueActor @actor, [MarshalAs(UnmanagedType.U1)] bool @on);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern void grue_why_forget(IntPtr @why);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_why_feed(IntPtr @why, GrueTrace* @trace, int @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_why_explain(IntPtr @why, IntPtr @world, GrueActor @actor, GrueWhyLine** @lines, int* @count);
        [DllImport(GrueLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_why_not(IntPtr @why, IntPtr @world, GrueActor @actor, byte* @name, GrueWhyLine** @lines, int* @count);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_register(IntPtr @schema);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern void grue_arena_defaults(GrueArenaDef* @def, UIntPtr @size);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_create(GrueArenaDef* @def, IntPtr* @arena);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern void grue_arena_destroy(IntPtr @arena);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_tick(IntPtr @arena);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_step(IntPtr @arena, long @dt);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        [return: MarshalAs(UnmanagedType.U1)] public static extern bool grue_arena_ended(IntPtr @arena);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern long grue_arena_time(IntPtr @arena);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern long grue_arena_next_time(IntPtr @arena);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern long grue_arena_duration(IntPtr @arena);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern ulong grue_arena_seed(IntPtr @arena);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern IntPtr grue_arena_world(IntPtr @arena);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern ulong grue_arena_hash(IntPtr @arena);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern UIntPtr grue_arena_size(IntPtr @arena);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern int grue_arena_body_count(IntPtr @arena);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_body_get(IntPtr @arena, int @index, GrueArenaBody* @body, UIntPtr @size);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern int grue_arena_body_of(IntPtr @arena, GrueActor @actor);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_missile_get(IntPtr @arena, int @index, GrueArenaMissile* @missile, UIntPtr @size);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueArenaRecord* grue_arena_records(IntPtr @arena, int* @count);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueArenaRecordField* grue_arena_record_get(GrueArenaRecord* @record, byte* @key);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern byte* grue_arena_record_format(GrueArenaRecord* @record, byte* @text, UIntPtr @size);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern int grue_arena_check_count(IntPtr @arena);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_check_get(IntPtr @arena, int @index, GrueArenaCheck* @check, UIntPtr @size);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_walk(IntPtr @arena, GrueActor @actor, GrueVec3 @direction);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_set_stance(IntPtr @arena, GrueActor @actor, int @stance);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_use(IntPtr @arena, GrueActor @actor, int @action, GrueActor @aim, GrueVec3 @point);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_teleport(IntPtr @arena, GrueActor @actor, GrueVec3 @to);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_go(IntPtr @arena, GrueActor @actor, GrueVec3 @to);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern void grue_arena_input_defaults(GrueArenaInput* @input, UIntPtr @size);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_apply(IntPtr @arena, GrueArenaInput* @input);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_stance_get(IntPtr @pack, int @id, GrueArenaStance* @stance, UIntPtr @size);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern int grue_arena_round(IntPtr @arena);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_await_players(IntPtr @arena, [MarshalAs(UnmanagedType.U1)] bool @await);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueActor grue_arena_awaited(IntPtr @arena);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_end_turn(IntPtr @arena);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_save(IntPtr @arena, GrueBuffer* @save);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_load(IntPtr @arena, void* @save, UIntPtr @size, IntPtr* @notes);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_reload(IntPtr @arena, IntPtr @pack, IntPtr* @notes);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_take_snapshot(IntPtr @arena, IntPtr* @snapshot);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_arena_restore(IntPtr @arena, IntPtr @snapshot);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern UIntPtr grue_arena_snapshot_size(IntPtr @snapshot);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern void grue_arena_snapshot_destroy(IntPtr @snapshot);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_pack_measure(IntPtr @pack, int @index, GrueMeasureInfo* @measure, UIntPtr @size);
        [DllImport(GrueArenaLibrary, CallingConvention = Cdecl)]
        [return: MarshalAs(UnmanagedType.U1)] public static extern bool grue_measure_matches(IntPtr @pack, int @index, GrueArenaRecord* @record);
        [DllImport(GrueDetourLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_detour_register(IntPtr @schema);
        [DllImport(GrueDetourLibrary, CallingConvention = Cdecl)]
        public static extern void grue_detour_defaults(GrueDetourDef* @def, UIntPtr @size);
        [DllImport(GrueDetourLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_detour_create(GrueDetourDef* @def, IntPtr* @detour);
        [DllImport(GrueDetourLibrary, CallingConvention = Cdecl)]
        public static extern void grue_detour_destroy(IntPtr @detour);
        [DllImport(GrueDetourLibrary, CallingConvention = Cdecl)]
        public static extern GrueSpace grue_detour_space(IntPtr @detour);
        [DllImport(GrueDetourLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_detour_ask(IntPtr @detour, GrueQuestion* @question, GrueAnswer* @answer);
        [DllImport(GrueFormatsLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_formats_register(IntPtr @schema);
        [DllImport(GrueFormatsLibrary, CallingConvention = Cdecl)]
        public static extern void grue_scen_defaults(GrueScenDef* @def, UIntPtr @size);
        [DllImport(GrueFormatsLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_scen_read(GrueScenDef* @def, GrueScen* @scen, UIntPtr @size);
        [DllImport(GrueFormatsLibrary, CallingConvention = Cdecl)]
        public static extern void grue_scen_free(GrueScen* @scen);
        [DllImport(GrueFormatsLibrary, CallingConvention = Cdecl)]
        public static extern void grue_import_defaults(GrueImportDef* @def, UIntPtr @size);
        [DllImport(GrueFormatsLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_import_run(GrueImportDef* @def, IntPtr* @import);
        [DllImport(GrueFormatsLibrary, CallingConvention = Cdecl)]
        public static extern void grue_import_destroy(IntPtr @import);
        [DllImport(GrueFormatsLibrary, CallingConvention = Cdecl)]
        public static extern GrueImportFile* grue_import_file_get(IntPtr @import, int @index);
        [DllImport(GrueFormatsLibrary, CallingConvention = Cdecl)]
        public static extern GrueDiagnostic* grue_import_diagnostic(IntPtr @import, int @index);
        [DllImport(GrueFormatsLibrary, CallingConvention = Cdecl)]
        public static extern GrueImportCounts* grue_import_summary(IntPtr @import);
        [DllImport(GrueLuaLibrary, CallingConvention = Cdecl)]
        public static extern GrueStatus grue_lua_register(IntPtr @schema);
    }

}
