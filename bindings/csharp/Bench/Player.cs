using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading.Tasks;

namespace Maniple.Bench
{
    /// <summary>Each call of a script, through the wrapper. Definitions that are passed often are kept, as the manual advises.</summary>
    internal sealed class Player : IDisposable
    {
        private const int WallClock = 1;
        private const int ThreadClock = 3;
        private const float TicksASecond = 30;

        private readonly StringBuilder printed = new();
        private readonly int[] events = new int[256];
        private readonly List<Profile> profiles = new();
        private readonly List<Id> things = new();
        private readonly List<Id> found = new();
        private readonly List<Vec3> corners = new();
        private readonly Chorus chorus = new();
        private readonly UnitDef unit = new();
        private readonly MoveDef move = new();
        private readonly FollowDef follow = new();
        private Snapshot snapshot = new();
        private Mesh mesh = new();
        private Level level = null!;
        private World world = null!;
        private Surface? surface;
        private Stage? stage;
        private byte[] bytes = Array.Empty<byte>();
        private Vec3[] goals = Array.Empty<Vec3>();
        private int clock = ThreadClock;
        private long started;

        internal string Printed => printed.ToString();
        internal float Sum { get; private set; }

        internal Dictionary<string, Action<Arguments>> Calls() => new()
        {
            ["start"] = _ => started = Now(),
            ["stop"] = _ => PrintLap(Now() - started),
            ["memory"] = _ => PrintMemory(),
            ["census"] = _ => PrintCensus(),
            ["list_bodies"] = _ => PrintBodies(),

            ["open"] = a => Open(Level.LoadBaked(a.Path), a.Whole(0)),
            ["open_mesh"] = _ => Open(Level.Make(TakeMesh()), 1),
            ["close"] = _ => Close(),
            ["triangle"] = AddTriangle,
            ["step"] = _ => Step(),
            ["open_stage"] = a => stage = new Stage(new StageDef { Path = a.Path, Terrain = level }),
            ["step_stage"] = _ => StepStage(stage!),
            ["hear"] = _ => chorus.Hear(world),

            ["profile"] = a => profiles.Add(new Profile
            {
                Radius = a[0],
                Height = a[1],
                Speed = a[2],
                Operation = (Operation)a.Whole(3),
                Disposition = (Disposition)a.Whole(4),
                Role = (Role)a.Whole(5),
                Shield = a[6],
                Hearing = a[7],
            }),
            ["add_unit"] = AddUnit,
            ["add_player"] = a => things.Add(world.AddPlayer(new PlayerDef { At = a.At(0) })),
            ["add_squad"] = a => things.Add(world.AddSquad(new SquadDef
            {
                At = a.At(0),
                Facing = a.At(3),
                Count = a.Whole(6),
                PerRow = a.Whole(7),
                Profile = profiles[a.Whole(8)],
                Tactics = { Team = a.Whole(9), Brain = a[9] != 0 },
            })),
            ["remove"] = a => world.Remove(Thing(a)),
            ["teleport"] = a => world.Teleport(Thing(a), a.At(1)),
            ["damage"] = a => world.Damage(Thing(a), a[1]),
            ["drive"] = _ => Drive(),

            ["move"] = a =>
            {
                move.To = a.At(1);
                world.Move(Thing(a), move);
            },
            ["move_together"] = a => world.MoveTogether(
                things.GetRange(a.Whole(0), a.Whole(1)).ToArray(), new MoveDef { To = a.At(2), Facing = a.At(5), Snap = a[8] }),
            ["follow"] = a =>
            {
                follow.Target = Thing(a, 1);
                world.Follow(Thing(a), follow);
            },
            ["walk"] = a => world.Walk(Thing(a), a.At(1)),
            ["set_patrol"] = a => world.SetPatrol(Thing(a),
                new PatrolDef { Points = { new PatrolPoint(a.At(1), 0, default), new PatrolPoint(a.At(4), 0, default) } }),
            ["noise"] = a => world.Noise(new NoiseDef { At = a.At(0), Radius = a[3] }),
            ["halt"] = a => world.Stop(Thing(a)),
            ["form"] = a => things.Add(world.Form(new FormDef
            {
                Around = Thing(a),
                Count = a.Whole(1),
                Track = a[3] != 0,
                Support = { At = a[2] != 0 ? SupportAt.Established : SupportAt.Never, Gate = a[2] != 0 },
            })),
            ["wake"] = a => world.Wake(Thing(a)),
            ["add_group"] = _ => things.Add(world.AddGroup()),
            ["reserve"] = a => world.Reserve(Thing(a), new ReserveDef { Count = a.Whole(1), NearestTo = a.At(2) }),
            ["release"] = a => world.Release(Thing(a)),

            ["add_zone"] = a => things.Add(world.AddZone(new ZoneDef { Volume = a.Volume() })),
            ["set_zone"] = a => world.SetZone(Thing(a), Thing(a, 1)),
            ["add_charger"] = a => things.Add(world.AddCharger(new SpotDef { At = a.At(0) })),
            ["add_marker"] = a => things.Add(world.AddMarker(new SpotDef { At = a.At(0), Wake = true })),
            ["add_obstacle"] = a => things.Add(world.AddObstacle(new ObstacleDef { Volume = a.Volume() })),
            ["set_open"] = a => world.SetOpen(Thing(a), a[1] != 0),
            ["add_area"] = a => things.Add(world.AddArea(new AreaDef { Volume = a.Volume(), Cost = a[9] })),
            ["add_link"] = a => things.Add(world.AddLink(new LinkDef { From = a.At(0), To = a.At(3) })),
            ["add_geometry"] = _ => things.Add(world.AddGeometry(TakeMesh())),
            ["unload"] = a => world.Unload(new Region(a.At(0), a.At(3))),
            ["load"] = a => world.Load(new Region(a.At(0), a.At(3))),

            ["read_poses"] = _ => ReadPoses(),
            ["body"] = a => Sum = world.Body(Thing(a)).Velocity.X,
            ["explain"] = a => world.Explain(Thing(a)),
            ["bodies_within"] = a => world.BodiesWithin(a.At(0), a[3], found),
            ["sight"] = a => world.Sight(a.At(0), a.At(3)),
            ["find_path"] = a => (surface ??= level.Surface(profiles[0].Build)).FindPath(a.At(0), a.At(3), corners),

            ["hash"] = _ => world.Hash(),
            ["snapshot"] = _ => world.Snapshot(snapshot),
            ["restore"] = _ => world.Restore(snapshot),
            ["encode"] = _ => bytes = snapshot.Encode(),
            ["decode"] = _ =>
            {
                snapshot.Dispose();
                snapshot = Snapshot.Decode(bytes);
            },
            ["save"] = _ => bytes = world.Save(),
            ["load_save"] = _ => world.LoadSave(bytes),
        };

        public void Dispose()
        {
            stage?.Dispose();
            snapshot.Dispose();
            chorus.Dispose();
            Close();
        }

        [DllImport("libc", EntryPoint = "clock_gettime")]
        private static extern int GetTime(int clock, out Time time);

        private long Now() => GetTime(clock, out Time time) == 0
            ? time.Seconds * 1_000_000_000 + time.Nanoseconds
            : throw new InvalidOperationException("The clock cannot be read.");

        private Id Thing(Arguments a, int place = 0) => things[a.Whole(place)];

        private void Print(FormattableString line) => printed.AppendLine(FormattableString.Invariant(line));

        private void PrintLap(long nanoseconds) => printed.Append("lap ").Append(nanoseconds).AppendLine();

        private void PrintMemory()
        {
            Print($"memory {File.ReadLines("/proc/self/status").First(line => line.StartsWith("VmHWM:", StringComparison.Ordinal))[6..]}");
            GC.Collect();
            File.WriteAllText("/proc/self/clear_refs", "5");
        }

        private void PrintCensus()
        {
            Print($"hash {(stage?.World ?? world).Hash()}\nbytes {bytes.Length}");
            for (int kind = 0; kind < events.Length; kind++) Print($"events {kind} {events[kind]}");
        }

        private void PrintBodies()
        {
            foreach (var (at, velocity) in world.Positions.ToArray().Zip(world.Velocities.ToArray(), ValueTuple.Create))
            {
                Print($"body {at.X} {at.Y} {at.Z} {new Vector2(velocity.X, velocity.Z).Length()}");
            }
        }

        private void Open(Level opened, int threads)
        {
            var def = new WorldDef { Terrain = level = opened };
            if (threads > 1)
            {
                var options = new ParallelOptions { MaxDegreeOfParallelism = threads };
                def.ParallelFor = (count, task) => Parallel.For(0, count, options, task);
                clock = WallClock;
            }
            world = new World(def);
        }

        private void Close()
        {
            world?.Dispose();
            level?.Dispose();
            things.Clear();
        }

        private void AddTriangle(Arguments a)
        {
            uint first = (uint)mesh.Vertices.Count;
            mesh.Vertices.AddRange(new[] { a.At(0), a.At(3), a.At(6) });
            mesh.Triangles.Add(new Triangle(first, first + 1, first + 2));
        }

        private Mesh TakeMesh()
        {
            Mesh taken = mesh;
            mesh = new Mesh();
            return taken;
        }

        private void AddUnit(Arguments a)
        {
            unit.At = a.At(0);
            unit.Profile = profiles[a.Whole(3)];
            unit.Mover = (Mover)a.Whole(4);
            unit.Identity = a[5] == 0 ? "" : a.Whole(5).ToString(CultureInfo.InvariantCulture);
            things.Add(world.AddUnit(unit));
        }

        private void Step()
        {
            world.Step();
            foreach (Event heard in world.Events) events[(int)heard.Kind]++;
        }

        private static void StepStage(Stage played)
        {
            played.Step();
            played.Events();
        }

        private void ReadPoses()
        {
            float sum = 0;
            foreach (Vec3 position in world.Positions) sum += position.X;
            Sum = sum;
        }

        private void Drive()
        {
            ReadOnlySpan<Vec3> positions = world.Positions;
            ReadOnlySpan<Vec3> velocities = world.Velocities;
            ReadOnlySpan<Id> ids = world.Ids;
            if (goals.Length < ids.Length) goals = new Vec3[ids.Length];
            for (int i = 0; i < ids.Length; i++) goals[i] = (Vector3)positions[i] + (Vector3)velocities[i] / TicksASecond;
            for (int i = 0; i < ids.Length; i++) world.Report(ids[i], goals[i]);
        }

        [StructLayout(LayoutKind.Sequential)]
        private struct Time
        {
            public long Seconds;
            public long Nanoseconds;
        }
    }
}
