using System;
using System.Collections.Generic;
using System.IO;

namespace Maniple.Tests
{
    internal static class Rig
    {
        /// <summary>Two rooms, with a door 2 m wide at the origin.</summary>
        internal static readonly Level Rooms = Level.Make(null, RoomsDef());

        internal static LevelDef RoomsDef() => new()
        {
            Boxes =
            {
                new Box(new(-25, -1, -12), new(25, 0, 12)),
                new Box(new(-0.3f, 0, -12), new(0.3f, 3, -1)),
                new Box(new(-0.3f, 0, 1), new(0.3f, 3, 12)),
            },
        };

        internal static World NewWorld(Terrain? terrain = null, ParallelFor? jobs = null) =>
            new(new WorldDef { Terrain = terrain ?? Rooms, ParallelFor = jobs });

        /// <summary>Adds a squad, and sends it through the door.</summary>
        internal static Id March(this World world)
        {
            Id squad = world.AddSquad(new SquadDef { Count = 12, At = new(-4, 0, 0) });
            world.Move(squad, new MoveDef { To = new(20, 0, 0) });
            return squad;
        }

        /// <summary>Sets enough small bodies walking for a step to be split into several tasks.</summary>
        internal static Id Throng(this World world)
        {
            var def = new SquadDef
            { Count = 1200, At = new(-8, 0, 0), PerRow = 40, Spacing = 0.5f, Profile = { Radius = 0.2f, Speed = 1 } };
            Id squad = world.AddSquad(def);
            world.Move(squad, new MoveDef { To = new(-2, 0, 0) });
            return squad;
        }

        /// <summary>Summons a ring of shields round a new player.</summary>
        internal static Id Cage(this World world, FormDef? def = null)
        {
            def ??= new FormDef { Count = 8, Radius = 2.4f };
            def.Around = world.AddPlayer(new PlayerDef { At = new(12, 0, 0) });
            for (int i = 0; i < 8; i++) world.AddUnit(new UnitDef { At = new(5 + 2 * i, 0, -8), Profile = { Shield = 1.6f } });
            return world.Form(def);
        }

        internal static Event Until(this World world, EventKind kind)
        {
            for (int tick = 0; tick < 1800; tick++)
            {
                world.Step();
                foreach (Event heard in world.Events)
                {
                    if (heard.Kind == kind) return heard;
                }
            }
            throw new TimeoutException($"no {kind} in a minute of play");
        }

        internal static ulong HashAfter(this World world, int ticks)
        {
            for (int tick = 0; tick < ticks; tick++) world.Step();
            return world.Hash();
        }

        internal static void CollectGarbage()
        {
            for (int i = 0; i < 2; i++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }
    }

    internal sealed class Folder : IDisposable
    {
        private readonly DirectoryInfo folder =
            Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName()));

        internal string this[string name] => Path.Combine(folder.FullName, name);

        public void Dispose() => folder.Delete(recursive: true);
    }

    internal sealed class Pen : IDebugDraw
    {
        internal HashSet<string> Layers { get; } = new();
        internal string? Only { get; set; }
        internal Action? OnShape { get; set; }
        internal int Shapes { get; private set; }
        internal (Vec3 Point, Colour Colour)? LastLine { get; private set; }
        internal (Vec3 Point, Colour Colour)? LastTriangle { get; private set; }
        internal (Vec3 Point, Colour Colour, float Radius)? LastCircle { get; private set; }

        public bool BeginLayer(string name)
        {
            Layers.Add(name);
            return Only is null || Only == name;
        }

        public void Line(Vec3 from, Vec3 to, Colour colour) => LastLine = (Count(to), colour);

        public void Triangle(Vec3 a, Vec3 b, Vec3 c, Colour colour) => LastTriangle = (Count(c), colour);

        public void Circle(Vec3 centre, float radius, Colour colour) => LastCircle = (Count(centre), colour, radius);

        private Vec3 Count(Vec3 point)
        {
            Shapes++;
            OnShape?.Invoke();
            return point;
        }
    }
}
