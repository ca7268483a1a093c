using System;

namespace Grue
{
    // What a game calls each frame. Nothing here allocates, but to throw or to hold more intents than ever before.
    public sealed unsafe partial class GrueWorld
    {
        GrueIntent[] intents = new GrueIntent[64];
        GrueValue[] values = new GrueValue[64];

        static long Microseconds(double seconds) =>
            Math.Abs(seconds) < 9e12 ? (long)Math.Round(seconds * 1e6) : throw new ArgumentException("Not a time.");

        public void WriteBodies(GrueBody[] bodies) => WriteBodies(bodies, bodies.Length);

        /// <summary>Writes the first `count`. If some are bad, the rest are still written.</summary>
        public void WriteBodies(GrueBody[] bodies, int count)
        {
            if ((uint)count > bodies.Length) throw new ArgumentOutOfRangeException(nameof(count));
            fixed (GrueBody* first = bodies)
                Check(Native.grue_world_write_bodies(Pointer, first, count), "writing bodies");
        }

        /// <summary>A stat or variable, by its id in "values". The world's need no actor.</summary>
        public void Set(int variable, GrueValue value, GrueActor actor = default(GrueActor)) =>
            Check(Native.grue_variable_set(Pointer, variable, actor, &value), "setting a variable");

        public GrueValue Get(int variable, GrueActor actor = default(GrueActor))
        {
            GrueValue value;
            Check(Native.grue_variable_get(Pointer, variable, actor, &value), "getting a variable");
            return value;
        }

        public void SetEffect(GrueActor actor, int effect, bool on) =>
            Check(Native.grue_actor_set_effect(Pointer, actor, effect, on), "setting an effect");

        public void Sound(GrueVec3 at, float radius, GrueActor source = default(GrueActor),
            int sound = GrueConstants.None)
        {
            GrueSound made;
            Native.grue_sound_defaults(&made, (UIntPtr)sizeof(GrueSound));
            made.At = at;
            made.Radius = radius;
            made.Source = source;
            made.Sound = sound;
            Check(Native.grue_world_make_sound(Pointer, &made), "making a sound");
        }

        /// <summary>An event such as GrueConstants.EventDamaged, which does not itself change hit points.</summary>
        public void Report(GrueActor actor, int what, GrueActor source = default(GrueActor), double amount = 0)
        {
            GrueEvent made;
            Native.grue_event_defaults(&made, (UIntPtr)sizeof(GrueEvent));
            made.Event = what;
            made.Source = source;
            made.Amount = amount;
            Check(Native.grue_event_report(Pointer, actor, &made), "reporting an event");
        }

        public void ReportAction(GrueActor actor, uint id, GrueActionNews news) =>
            Check(Native.grue_action_report(Pointer, actor, id, news), "reporting on an action");

        public void ReportMove(GrueActor actor, uint id, GrueMoveNews news) =>
            Check(Native.grue_move_report(Pointer, actor, id, news), "reporting on a move");

        /// <summary>
        /// Advances by `seconds`. The intents are a copy that lasts until the next step, so the world may be
        /// changed while they are read. If the space throws, the step ends on fallbacks and then throws the same.
        /// </summary>
        public ArraySegment<GrueIntent> Step(double seconds)
        {
            IntPtr live = Pointer;
            long dt = Microseconds(seconds);
            busy = true;
            GrueStatus status = Native.grue_world_step(live, dt);
            busy = false;
            if (why != IntPtr.Zero)
            {
                int count;
                GrueTrace* trace = Native.grue_world_trace(live, &count);
                Check(Native.grue_why_feed(why, trace, count), "remembering decisions");
            }
            asker?.Rethrow();
            Check(status, "stepping");
            return CopyIntents();
        }

        ArraySegment<GrueIntent> CopyIntents()
        {
            int count, used = 0;
            GrueIntent* first = Native.grue_world_intents(world, &count);
            if (count > intents.Length) intents = new GrueIntent[2 * count];
            for (int i = 0; i < count; i++)
            {
                intents[i] = first[i];
                intents[i].FirstValue = used;
                if (first[i].ValueCount == 0) continue;
                GrueValue* own = Native.grue_intent_values(world, first + i);
                if (used + first[i].ValueCount > values.Length) Array.Resize(ref values, 2 * used + first[i].ValueCount);
                for (int j = 0; j < first[i].ValueCount; j++) values[used++] = own[j];
            }
            return new ArraySegment<GrueIntent>(intents, 0, count);
        }

        /// <summary>The arguments of an intent of the last step.</summary>
        public ArraySegment<GrueValue> Values(GrueIntent intent) =>
            new ArraySegment<GrueValue>(values, intent.FirstValue, intent.ValueCount);

        /// <summary>For a game without physics: carries out a move or face intent, and ignores the rest.</summary>
        public void Apply(GrueIntent intent, ref GrueBody body, double seconds)
        {
            fixed (GrueBody* moved = &body) Native.grue_intent_apply(Pointer, &intent, moved, Microseconds(seconds));
        }

        public GrueActorInfo Info(GrueActor actor)
        {
            GrueActorInfo info;
            Check(Native.grue_actor_get(Pointer, actor, &info, (UIntPtr)sizeof(GrueActorInfo)), "reading an actor");
            return info;
        }

        public double Awareness(GrueActor watcher, GrueActor of)
        {
            double awareness;
            Check(Native.grue_actor_awareness(Pointer, watcher, of, &awareness), "reading awareness");
            return awareness;
        }

        /// <summary>Debug drawing, from back to front: by default everybody's, and all but the walls.</summary>
        public void Draw(IGrueCanvas canvas, GrueLayer? layers = null, GrueActor actor = default(GrueActor))
        {
            IntPtr live = Pointer;
            busy = true;
            GrueStatus status = drawer.Draw(live, canvas, layers, actor);
            busy = false;
            drawer.Rethrow();
            Check(status, "drawing");
        }
    }
}
