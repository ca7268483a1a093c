// Tests of the C# binding. Usage: Suite.exe zoo.yaml, or Suite.exe --layout
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using Grue;

static class Suite
{
    const BindingFlags Statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
    static readonly Type[] Types = typeof(GrueWorld).Assembly.GetTypes();
    static string zoo;

    static void Main(string[] arguments)
    {
        if (arguments[0] == "--layout")
        {
            foreach (Type type in Types.Where(t => t.IsValueType && !t.IsEnum && !t.IsNested && t.IsPublic))
                PrintLayout(type);
            return;
        }
        zoo = arguments[0];
        foreach (MethodInfo test in typeof(Suite).GetMethods(BindingFlags.Static | BindingFlags.Public))
        {
            test.Invoke(null, null);
            Console.WriteLine($"passed {test.Name}");
        }
    }

    static int SizeOf(Type type) => type.IsPointer ? IntPtr.Size : type.IsEnum ? 4 : Marshal.SizeOf(type);

    static void PrintLayout(Type type)
    {
        if (type == typeof(GrueBool)) return;
        GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free(); // throws unless blittable
        Console.WriteLine($"{type.Name} 0 {SizeOf(type)}");
        foreach (FieldInfo field in type.GetFields(BindingFlags.Instance | BindingFlags.Public))
            foreach (FieldInfo each in field.FieldType.IsExplicitLayout ? field.FieldType.GetFields() : new[] { field })
                Console.WriteLine($"{type.Name}.{each.Name} {Marshal.OffsetOf(type, field.Name)} {SizeOf(each.FieldType)}");
    }

    static void Equal<T>(T got, T expected)
    {
        if (!got.Equals(expected)) throw new Exception($"{got}, not {expected}");
    }

    static void Throws<T>(string words, Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T failure) when (failure.Message.Contains(words))
        {
            return;
        }
        throw new Exception($"nothing said '{words}'");
    }

    /// <summary>A guard who faces a thief. Its pack is disposed of from the start.</summary>
    sealed class Scene : IGrueSpace, IGrueCanvas
    {
        public readonly GrueWorld World;
        public readonly GrueBody[] Bodies;
        public readonly GrueIntent[] Last = new GrueIntent[32];
        public Action OnAsk, OnDraw;
        public int Paths, Shapes;

        public GrueActor Guard => Bodies[0].Actor;
        public GrueActor Thief => Bodies[1].Actor;
        public string State => World.Pack.Name("states", World.Info(Guard).State);

        public Scene(bool navigates = false)
        {
            using (var pack = new GruePack(zoo))
                World = new GrueWorld(pack, new GrueWorldOptions { Space = this, Why = true, Navigates = navigates });
            Bodies = new[]
            {
                World.Spawn("guard", new GrueVec3(1, 1, 0), name: "gus"),
                World.Spawn("thief", new GrueVec3(6, 1, 0), name: "Zoë", player: true),
            };
        }

        public void Ask(ref GrueQuestion question, ref GrueAnswer answer, GruePath path)
        {
            OnAsk?.Invoke();
            if (question.Kind != GrueQuestionKind.Path) return;
            path.Add(question.To, question.To.Z > 0 ? 7 : GrueConstants.None);
            answer.Status = GrueAnswerStatus.Whole;
            Paths++;
        }

        public void Draw(ref GrueShape shape)
        {
            OnDraw?.Invoke();
            if (!float.IsNaN(shape[0].X)) Shapes++;
        }

        public GrueIntent Play(int frames, GrueIntentKind wanted = GrueIntentKind.Move)
        {
            for (int frame = 0; frame < frames; frame++)
            {
                World.WriteBodies(Bodies);
                foreach (GrueIntent intent in World.Step(0.05))
                {
                    if (intent.Actor == Guard) World.Apply(intent, ref Bodies[0], 0.05);
                    Last[(int)intent.Kind] = intent;
                }
            }
            return Last[(int)wanted];
        }
    }

    public static void AGuardSeesAndSaysWhy()
    {
        var scene = new Scene();
        scene.Play(15);
        Equal(scene.State, "alerted");
        Equal(scene.World.Info(scene.Guard).Target, scene.World.Find("Zoë"));
        Equal<bool>(scene.World.Info(scene.Thief).Player, true);
        Equal(scene.World.Why(scene.Guard).Contains("spotted"), true);
        scene.World.Draw(scene, GrueLayer.Labels, scene.Guard);
        Equal(scene.Shapes, 1);
    }

    static long GarbageOf(Action action)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    public static void AFrameMakesNoGarbage()
    {
        var scene = new Scene();
        GrueWorld world = scene.World;
        int mana = world.Pack.Find("values", "mana"), stunned = world.Pack.Find("effects", "stunned"), frame = 0;
        var states = new Dictionary<GrueActor, string> { [scene.Guard] = null };
        var captive = default(GrueActor);
        Action frames = () =>
        {
            for (int last = frame + 1000; frame < last; frame++)
            {
                scene.Bodies[1].Position = new GrueVec3(6 + Math.Abs(frame % 200 - 100) * 0.1f, 1, 0);
                world.Sound(scene.Bodies[1].Position, 5, scene.Thief);
                world.Report(scene.Guard, GrueConstants.EventDamaged, scene.Thief, 1);
                world.Set(mana, world.Get(mana, scene.Guard).As.Number + 1, scene.Guard);
                world.SetEffect(scene.Thief, stunned, false);
                foreach (GrueValue value in world.Values(scene.Play(1, GrueIntentKind.Output)))
                    if (value.ValueType == GrueValueType.Actor) captive = value.As.Actor;
                world.ReportAction(scene.Guard, 99, GrueActionNews.Landed);
                world.ReportMove(scene.Guard, uint.MaxValue, GrueMoveNews.Arrived);
                world.Awareness(scene.Guard, scene.Thief);
                states[scene.Guard] = scene.State;
                world.Draw(scene);
            }
        };
        frames();
        scene.Paths = scene.Shapes = 0;
        Equal(GarbageOf(frames), 0);
        Equal($"{scene.Paths > 0} {scene.Shapes > 0} {captive == scene.Thief}", "True True True");
        Equal(world.Get(mana, scene.Guard).As.Number, 2003);
        scene.OnAsk = () => GC.KeepAlive(new object()); // so that the gauge is known to work
        Equal(GarbageOf(() => scene.Play(20)) > 0, true);
    }

    public static void OrdersAndReports()
    {
        var scene = new Scene(navigates: true);
        GrueWorld world = scene.World;
        uint id = world.Order(scene.Thief, "use", world.Pack.Value("actions", "jab"), scene.Guard);
        world.ReportAction(scene.Thief, scene.Play(1, GrueIntentKind.Use).Id, GrueActionNews.Finished);
        Equal(scene.Play(1, GrueIntentKind.OrderEnded).Id, id);
        world.Order(scene.Thief, "shout", 3, new GrueVec3(4, 5, 6));
        GrueValue[] values = world.Values(scene.Play(1, GrueIntentKind.Output)).ToArray();
        Equal($"{values[0].As.Number} {values[1].ValueType} {values[1].Point}", "3 Point (4, 5, 6)");
        world.Order(scene.Thief, "move_to", new GrueVec3(9, 9, 0));
        world.ReportMove(scene.Thief, scene.Play(1).Id, GrueMoveNews.Blocked);
        Equal((GrueOrderEnd)scene.Play(1, GrueIntentKind.OrderEnded).Detail, GrueOrderEnd.Failed);
    }

    public static void EachOfABatchGetsItsOwnPath()
    {
        var scene = new Scene();
        for (int i = 0; i < 100; i++)
        {
            GrueActor walker = scene.World.Spawn("thief", new GrueVec3(5 * i, 50, 0), player: true).Actor;
            scene.World.Order(walker, "move_to", new GrueVec3(5 * i, 60, i % 2));
        }
        scene.World.Step(0.05);
        GrueIntent[] moves = scene.World.Step(0.05).Where(intent => intent.Kind == GrueIntentKind.Move).ToArray();
        Equal(moves.Length, 100);
        foreach (GrueIntent move in moves)
        {
            Equal(move.Point.X, scene.World.Info(move.Actor).Position.X);
            Equal(move.Flags == GrueConstants.MoveOnLink && move.Detail == 7, move.Point.Z > 0);
        }
    }

    public static void ContentComesThroughTheGamesReader()
    {
        var files = new Dictionary<string, string> { ["a/cat.yaml"] = "creatures: {cat: {hp: 9}}" };
        Func<string, GruePack> load = include => new GruePack("a/main.yaml", $"grue: 1\ninclude: [{include}]",
            path => Encoding.UTF8.GetBytes(files[path]), new[] { "actors.tib={creature: cat, at: [1, 2]}" });
        var world = new GrueWorld(load("cat.yaml"));
        world.Populate();
        Equal(world.Step(0).Single().Amount, 9);
        Throws<KeyNotFoundException>("", () => load("dog.yaml"));
        files["a/cat.yaml"] = "creatuers: {}";
        Throws<GrueException>("a/cat.yaml:1:1:", () => load("cat.yaml"));
    }

    public static unsafe void ASchemaAddsMapFormats()
    {
        IntPtr schema;
        GrueException.Check(Native.grue_schema_create(null, &schema), "making a schema");
        GrueException.Check(Native.grue_formats_register(schema), "registering");
        byte[] map = Encoding.UTF8.GetBytes("type octile\nheight 1\nwidth 3\nmap\n.@.\n");
        using (var pack = new GruePack("a.yaml", "grue: 1\nlevel: {file: a.map}", path => map, schema: schema))
            Equal(Native.grue_pack_level(pack.Pointer)->Width, 3);
        Native.grue_schema_destroy(schema);
    }

    public static void ACallbacksExceptionComesOutOfTheCall()
    {
        var scene = new Scene();
        scene.OnAsk = scene.OnDraw = scene.World.Dispose;
        Throws<InvalidOperationException>("own callback", () => scene.Play(5));
        Throws<InvalidOperationException>("own callback", () => scene.World.Draw(scene));
        scene.OnAsk = GC.Collect;
        scene.Play(20);
        Equal(scene.State, "alerted");
    }

    public static void SavesAndLifetimes()
    {
        Scene scene = new Scene(), other = new Scene();
        scene.Play(12);
        Equal(other.World.Load(scene.World.Save()).Length, 0);
        Throws<GrueException>("loading", () => other.World.Load(new byte[99]));
        Equal(other.World.Hash, scene.World.Hash);
        GruePack old = other.World.Pack;
        using (var pack = new GruePack(zoo, sets: new[] { "creatures.aardvark={hp: 1}" })) other.World.Reload(pack);
        Equal(other.State, scene.State);
        Throws<ObjectDisposedException>("", () => old.Find("creatures", "guard"));
        other.World.Remove(other.Thief);
        Throws<GrueException>("writing bodies", () => other.Play(1));
        other.World.Dispose();
        other.World.Dispose();
        Throws<ObjectDisposedException>("", () => other.Play(1));
    }

    public static void CallbacksAreAsIl2cppNeeds()
    {
        var callbacks = Types.SelectMany(type => type.GetFields(Statics))
            .Where(field => field.FieldType.IsDefined(typeof(UnmanagedFunctionPointerAttribute)))
            .Select(field => ((Delegate)field.GetValue(null)).Method).Distinct().ToList();
        Equal(callbacks.Count, 5);
        foreach (MethodInfo method in callbacks)
        {
            Equal(method.IsStatic, true);
            Equal(method.GetCustomAttributes().Any(mark => mark.GetType().Name == "MonoPInvokeCallbackAttribute"), true);
        }
    }
}
