using System;
using System.Linq;
using System.Numerics;

namespace Maniple.Sample
{
    /// <summary>Marches a squad through a door into a wedge, and seals a cage. Both are judged on positions.</summary>
    internal static class Program
    {
        private const int TickRate = 30;

        private static int Main()
        {
            // Two rooms, and a door 2 m wide between them.
            using Level level = Level.Make(null, new LevelDef
            {
                Boxes =
                {
                    new Box(new(-25, -1, -12), new(25, 0, 12)),
                    new Box(new(-0.3f, 0, -12), new(0.3f, 3, -1)),
                    new Box(new(-0.3f, 0, 1), new(0.3f, 3, 12)),
                },
            });
            return March(level) & Cage(level) ? 0 : 1;
        }

        private static bool March(Level level)
        {
            using var world = new World(new WorldDef { Terrain = level, TickRate = TickRate });
            var spears = new SquadDef { Count = 15, At = new(-10, 0, 6), PerRow = 5, Profile = Profile.Soldier() };
            var tip = new Vector3(20, 0, 6);
            ulong march = world.Move(
                world.AddSquad(spears), new MoveDef { To = tip, Facing = new Vec3(1, 0, 0), Formation = Shape.Wedge });

            var was = new Vec3[spears.Count];
            var now = new Vec3[spears.Count];
            int throughDoor = 0;
            Outcome? outcome = null;
            while (outcome is null)
            {
                world.Step();
                world.PreviousPositions.CopyTo(was);
                world.Positions.CopyTo(now);
                for (int i = 0; i < now.Length; i++)
                {
                    if (Math.Abs(now[i].Z) < 1) throughDoor += (now[i].X > 0 ? 1 : 0) - (was[i].X > 0 ? 1 : 0);
                }
                foreach (Event heard in world.Events)
                {
                    if (heard.Kind == EventKind.MoveEnded && heard.Serial == march) outcome = heard.Result;
                }
            }

            // Each pair of a wedge stands one spacing further back, and half of one further out.
            float worst = Enumerable.Range(-spears.Count / 2, spears.Count)
                .Select(row => tip + spears.Spacing * new Vector3(-Math.Abs(row), 0, row / 2f))
                .Max(slot => now.Min(soldier => Vector3.Distance(soldier, slot)));
            Console.WriteLine($"march: {outcome} at tick {world.Tick}; {throughDoor} of {spears.Count} came through " +
                $"the door, and the wedge is true to {worst:F2} m");
            return outcome == Outcome.Arrived && throughDoor == spears.Count && worst <= spears.Profile.Tolerance;
        }

        private static bool Cage(Level level)
        {
            const float radius = 2.4f;
            var centre = new Vector3(12, 0, 0);
            using var world = new World(new WorldDef { Terrain = level, TickRate = TickRate });
            Id player = world.AddPlayer(new PlayerDef { At = centre });
            for (int i = 0; i < 8; i++)
            {
                world.AddUnit(new UnitDef { At = new(5 + 2 * i, 0, -8), Profile = { Role = Role.Blocker, Shield = 1.6f } });
            }

            Id cage = world.Form(new FormDef { Pattern = Pattern.Ring, Around = player, Count = 8, Radius = radius });
            bool isSealed = false;
            while (!isSealed && world.Tick < 60 * TickRate)
            {
                world.Step();
                foreach (Event heard in world.Events) isSealed |= heard.Kind == EventKind.ContainmentConfirmed;
            }
            if (!isSealed)
            {
                Console.WriteLine("cage: it was never sealed");
                return false;
            }

            float held = FurthestDash(world, player, centre);
            world.Release(cage);
            float freed = FurthestDash(world, player, centre);
            Console.WriteLine($"cage: the player got {held:F2} m from its centre, and {freed:F2} m once it was released");
            return held < radius && freed > radius + 1;
        }

        /// <summary>Has the player run at each unit of the ring and at each gap.</summary>
        private static float FurthestDash(World world, Id player, Vector3 centre)
        {
            float furthest = 0;
            for (int way = 0; way < 16; way++)
            {
                float angle = way * MathF.PI / 8;
                world.Walk(player, centre + 6 * new Vector3(MathF.Cos(angle), 0, MathF.Sin(angle)));
                for (int tick = 0; tick < 2 * TickRate; tick++)
                {
                    world.Step();
                    furthest = Math.Max(furthest, Vector3.Distance(world.Body(player).Position, centre));
                }
                world.Teleport(player, centre);
            }
            return furthest;
        }
    }
}
