// A thief trips behind a wall. The watchman walks round it, sees him and runs him down.
// The game's axes are Unity's: y is up, and a facing of 0 is +z.
using System;
using Grue;

/// <summary>A wall along z = 5 that ends at x = 3. In Unity these would be ray casts and NavMesh paths.</summary>
sealed class Hall : IGrueSpace
{
    static bool Blocked(GrueVec3 a, GrueVec3 b) =>
        (a.Z < 5) != (b.Z < 5) && a.X + (b.X - a.X) * (5.0 - a.Z) / (b.Z - a.Z) < 3;

    public void Ask(ref GrueQuestion question, ref GrueAnswer answer, GruePath path)
    {
        bool blocked = Blocked(question.From, question.To);
        if (question.Kind == GrueQuestionKind.Sight)
        {
            answer.Status = GrueAnswerStatus.Whole;
            answer.Value = blocked ? 0 : 1;
        }
        else if (question.Kind == GrueQuestionKind.Path && blocked)
        {
            var corner = new GrueVec3(4, 0, 5);
            path.Add(corner);
            path.Add(question.To);
            answer.Status = GrueAnswerStatus.Whole;
            answer.Value = Distance(question.From, corner) + Distance(corner, question.To);
        }
    }

    static double Distance(GrueVec3 a, GrueVec3 b)
    {
        double x = a.X - b.X, z = a.Z - b.Z;
        return Math.Sqrt(x * x + z * z);
    }
}

static class Guard
{
    const double Dt = 0.02;

    static void Main(string[] arguments)
    {
        var options = new GrueWorldOptions { Seed = 7, Axes = GrueAxes.YUp, Space = new Hall() };
        using (var pack = new GruePack(arguments.Length > 0 ? arguments[0] : "hall.yaml"))
        using (var world = new GrueWorld(pack, options))
        {
            Play(world);
            Console.WriteLine($"hash {world.Hash:x16}");
        }
    }

    static void Play(GrueWorld world)
    {
        int capture = world.Pack.Find("outputs", "capture"), state = GrueConstants.None;
        GrueBody[] bodies =
        {
            world.Spawn("watchman", new GrueVec3(0, 0, 1), facing: 0, name: "walt"),
            world.Spawn("thief", new GrueVec3(0, 0, 9), name: "tom", player: true),
        };
        for (int frame = 0; frame < 1500; frame++)
        {
            bodies[1].Position.Z = 9 + frame / 256f;
            world.WriteBodies(bodies);
            if (frame == 50) world.Sound(bodies[1].Position, 15, bodies[1].Actor);
            bool caught = false;
            foreach (GrueIntent intent in world.Step(Dt))
            {
                world.Apply(intent, ref bodies[0], Dt); // your own movement goes here
                caught |= intent.Kind == GrueIntentKind.Output && intent.Name == capture;
            }
            int now = world.Info(bodies[0].Actor).State;
            if (now != state) Console.WriteLine($"{world.Time,5:F2}s  walt is {world.Pack.Name("states", now)}");
            state = now;
            if (!caught) continue;
            Console.WriteLine($"{world.Time,5:F2}s  walt catches tom at {bodies[0].Position}");
            return;
        }
    }
}
