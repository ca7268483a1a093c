using System;

namespace Grue
{
    /// <summary>As in grue_world_def.</summary>
    public sealed class GrueWorldOptions
    {
        public ulong Seed;
        public GrueAxes Axes;
        public float PerMetre = 1;
        public IGrueSpace Space;
        public bool TimedActions, Navigates;

        /// <summary>Remembers decisions for GrueWorld.Why, at some cost.</summary>
        public bool Why;
    }

    /// <summary>One zone's minds. Use it from one thread at a time, and dispose of it.</summary>
    public sealed unsafe partial class GrueWorld : IDisposable
    {
        readonly Asker asker;
        readonly Drawer drawer = new Drawer();
        IntPtr world, why;
        bool busy;

        public GruePack Pack { get; private set; }
        public ulong Hash => Native.grue_world_hash(Pointer);
        public double Time => Native.grue_world_time(Pointer) / 1e6;

        /// <summary>The grue_world*, for Native.</summary>
        public IntPtr Pointer
        {
            get
            {
                if (busy) throw new InvalidOperationException("A world cannot be used from its own callback.");
                return world != IntPtr.Zero ? world : throw new ObjectDisposedException(nameof(GrueWorld));
            }
        }

        public GrueWorld(GruePack pack, GrueWorldOptions options = null)
        {
            options = options ?? new GrueWorldOptions();
            if (options.Space != null) asker = new Asker(options.Space);
            try
            {
                Create(pack, options);
                if (options.Why) CreateWhy();
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        void Create(GruePack pack, GrueWorldOptions options)
        {
            GrueWorldDef def;
            Native.grue_world_defaults(&def, (UIntPtr)sizeof(GrueWorldDef));
            def.Pack = pack.Pointer;
            def.Seed = options.Seed;
            def.Units = new GrueUnits { Axes = options.Axes, PerMetre = options.PerMetre };
            def.TimedActions = options.TimedActions;
            def.Navigates = options.Navigates;
            def.Trace = options.Why ? GrueTraceLevel.Decisions : GrueTraceLevel.Off;
            if (asker != null) def.Space = asker.Hooks;
            IntPtr made;
            Check(Native.grue_world_create(&def, &made), "making a world");
            world = made;
            Pack = pack.Retain();
        }

        void CreateWhy()
        {
            IntPtr made;
            Check(Native.grue_why_create(null, &made), "making a why");
            why = made;
            Check(Native.grue_why_watch(why, default(GrueActor), true), "watching everybody");
        }

        public void Dispose()
        {
            if (world != IntPtr.Zero)
            {
                Native.grue_world_destroy(Pointer);
                Native.grue_why_destroy(why);
                world = why = IntPtr.Zero;
                Pack.Release();
            }
            asker?.Dispose();
            drawer.Dispose();
        }

        static void Check(GrueStatus status, string doing) => GrueException.Check(status, doing);

        /// <summary>Makes an actor, and gives the body that the game keeps for it.</summary>
        public GrueBody Spawn(string creature, GrueVec3 at, float facing = 0, string name = null, bool player = false,
            string route = null)
        {
            GrueActorDef def;
            GrueActor actor;
            Native.grue_actor_defaults(&def, (UIntPtr)sizeof(GrueActorDef));
            def.Creature = Pack.Find("creatures", creature);
            def.Position = at;
            def.Facing = facing;
            def.Player = player;
            if (route != null) def.Route = Pack.Find("routes", route);
            fixed (byte* text = Utf8.Bytes(name))
            {
                def.Name = text;
                Check(Native.grue_actor_create(Pointer, &def, &actor), "making an actor");
            }
            return new GrueBody { Actor = actor, Position = at, Facing = facing, Hp = Info(actor).Hp };
        }

        /// <summary>Makes the content's `actors` and `spawns`. The next step has a spawn intent for each.</summary>
        public void Populate() => Check(Native.grue_world_populate(Pointer), "populating");

        public void Remove(GrueActor actor) => Check(Native.grue_actor_destroy(Pointer, actor), "removing an actor");

        /// <summary>Nobody, if there is none.</summary>
        public GrueActor Find(string name)
        {
            fixed (byte* text = Utf8.Bytes(name)) return Native.grue_actor_find(Pointer, text);
        }

        /// <summary>Gives an actor a new top goal. Returns the id that its OrderEnded intent will have.</summary>
        public uint Order(GrueActor actor, string goal, params GrueValue[] arguments)
        {
            GrueOrder order;
            uint id;
            Native.grue_order_defaults(&order, (UIntPtr)sizeof(GrueOrder));
            fixed (byte* text = Utf8.Bytes(goal))
            fixed (GrueValue* first = arguments)
            {
                order.Goal = text;
                order.Args = first;
                order.ArgCount = arguments.Length;
                Check(Native.grue_actor_order(Pointer, actor, &order, &id), $"ordering {goal}");
            }
            return id;
        }

        /// <summary>The actor's state and the rule that led there, its goals, beliefs and choices.</summary>
        public string Why(GrueActor actor)
        {
            IntPtr live = Pointer;
            if (why == IntPtr.Zero) throw new InvalidOperationException("The world was made without Why.");
            GrueWhyLine* lines;
            int count;
            Check(Native.grue_why_explain(why, live, actor, &lines, &count), "explaining");
            var text = new System.Text.StringBuilder();
            for (int i = 0; i < count; i++)
                text.Append(' ', 2 * lines[i].Depth).Append(Utf8.Read(lines[i].Text)).Append('\n');
            return text.ToString();
        }
    }
}
