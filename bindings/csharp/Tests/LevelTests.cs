using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Maniple.Tests
{
    internal static class LevelTests
    {
        public static void ABakedFileIsTheSameLevel()
        {
            using var folder = new Folder();
            string path = folder["räume.mlevel"];
            Rig.Rooms.WriteBaked(new[] { new Profile().Build }, path);
            Expect.True(Level.IsBaked(path) && !Level.IsBaked("scenes/keep.obj"));
            using Level lazy = Level.LoadBaked(path, new BakedDef { Whole = false });
            using Level whole = Level.LoadBakedBytes(File.ReadAllBytes(path));
            Expect.Equal((Rig.Rooms.Identity, Rig.Rooms.Identity), (lazy.Identity, whole.Identity));
            Expect.Equal(0.4f, whole.BakedBuilds().Single().Radius);
            Expect.True(whole.Mesh().Vertices.ToHashSet().SetEquals(Rig.Rooms.Mesh().Vertices));
            Expect.Equal(36, whole.Mesh().Triangles.Count);
        }

        public static void AMeshIsImportedByNameAndWalkedOn()
        {
            using var folder = new Folder();
            File.WriteAllText(folder["deck.obj"], "v 0 0 0\nv 0 0 9\nv 9 0 0\nv 9 0 9\no déck\nf 1 2 3\no other\nf 3 2 4\n");
            Mesh mesh = Mesh.Load(folder["deck.obj"], new ImportDef { Scale = 2, Only = { "déck" } });
            Expect.Equal((1L, 162d), (mesh.Summarise().Triangles, mesh.Summarise().WalkableArea));
            using Level level = Level.Make(mesh);
            Expect.Equal(Answer.Yes, level.Surface(new Profile().Build).Locate(new(3, 0, 3), 0).Found);

            Triangle face = mesh.Triangles[0];
            mesh.Triangles[0] = new Triangle(face.A, face.C, face.B);
            Expect.Fails(ErrorCode.BadLevel, () => mesh.CheckWalkable());
        }

        public static void AHeightFieldComesFromAnArrayOrAFile()
        {
            using var folder = new Folder();
            File.WriteAllBytes(folder["hill.r16"], new byte[] { 0, 0, 0, 0, 255, 255, 0, 0, 0, 0, 0, 0 });
            var map = new HeightMapDef { Lowest = 1, Highest = 3, Spacing = 10, Columns = 3 };
            using Level loaded = Level.Make(null, new LevelDef { HeightField = HeightField.Load(folder["hill.r16"], map) });
            var field = new HeightField { Columns = 3, Rows = 2, ColumnSpacing = 10, RowSpacing = 10 };
            field.Heights = new float[] { 1, 1, 3, 1, 1, 1 };
            using Level made = Level.Make(null, new LevelDef { HeightField = field });
            Expect.Equal(made.Identity, loaded.Identity);
            Expect.True(made.Mesh().Vertices.Contains(new Vec3(20, 3, 0)));
            Expect.Fails(ErrorCode.InvalidArgument, () => HeightField.Load(folder["hill.r16"], new HeightMapDef()));
        }

        public static void ATileGridCanBeChangedBeforeItsLevelIsMade()
        {
            using var folder = new Folder();
            File.WriteAllText(folder["yard.map"], "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n");
            TileGrid grid = TileGrid.Load(folder["yard.map"], new TileMapDef { TileSize = 4 });
            grid.Costs[3] = TileGrid.Blocked;
            using Level level = Level.Make(null, new LevelDef { TileGrid = grid });
            Surface floor = level.Surface(new Profile().Build);
            Expect.Equal(Answer.Yes, floor.Locate(new(10, 0, 6), 0).Found);
            Expect.Equal(Answer.No, floor.Locate(new(10, 0, 2), 0).Found);
            Expect.Equal(Answer.No, floor.Locate(new(2, 0, 6), 0).Found);
        }

        public static void ALevelAnswersQuestions()
        {
            Surface floor = Rig.Rooms.Surface(new Profile().Build);
            Vec3 west = new(-5, 0, 6), east = new(5, 0, 6);
            Expect.Equal(Answer.No, floor.Trace(west, east).Clear);
            Expect.Equal(Answer.Yes, floor.Ground(west).Found);
            var corners = new List<Vec3>();
            Expect.Equal(Answer.Yes, floor.FindPath(west, east, corners).Found);
            Expect.True(corners.Count > 0);
            foreach (Vec3 corner in corners) Expect.Near(default, corner, 1.5f);
            Expect.Equal(Answer.No, Rig.Rooms.Sight(new(-5, 1, 6), new(5, 1, 6)));
            Expect.Equal(Answer.Yes, Rig.Rooms.Clearance(new(-5, 1, 0), new(5, 1, 0)));
        }

        public static void ABakeReportsItsProgressLongAfterTheDefinitionIsGone()
        {
            (long Done, long Total) last = default;
            LevelDef def = Rig.RoomsDef();
            def.Progress = (done, total) => last = (done, total);
            using Level level = Level.Make(null, def);
            def.Progress = null;
            Rig.CollectGarbage();
            level.Surface(new Profile().Build);
            Expect.True(last.Total > 0 && last.Done == last.Total, $"{last}");
        }

        public static void AFileLiesWhereUnityPutsIt()
        {
            using var folder = new Folder();
            File.WriteAllText(folder["deck.obj"], "v 1 0 2\nv 1 0 9\nv 9 0 2\nv 0 5 0\nf 1 2 3\no Sky\nf 1 2 4\n");
            var import = new ImportDef { LeaveOut = { "S*" } };
            Mesh mesh = Mesh.LoadIn(Space.Unity(), folder["deck.obj"], import);
            Expect.Equal(3, mesh.Vertices.Count);
            Expect.Near(new(-1, 0, 2), mesh.Vertices[0], 0.001f);
            using Level level = Level.Load(folder["deck.obj"], new LevelDef { Space = Space.Unity() }, import);
            using var world = new World(new WorldDef { Terrain = level, Space = Space.Unity() });
            world.AddUnit(new UnitDef { At = new(-3, 0, 4) });
            Expect.Near(new(-3, 0, 4), world.Positions.ToArray()[0], 0.1f);
            Expect.Equal((100f, Handedness.RightClockwise), (Space.Unreal().UnitsPerMetre, Space.Godot().Handedness));
        }

        public static void AnotherSpaceIsUsedBothWays()
        {
            var space = new Space { UnitsPerMetre = 100, Up = Up.Z, Handedness = Handedness.Left, Pivot = Pivot.Centre };
            using Level level = Level.Make(
                null, new LevelDef { Space = space, Boxes = { new(new(-500, -500, -100), new(500, 500, 0)) } });
            using var world = new World(new WorldDef { Terrain = level, Space = space });
            world.AddUnit(new UnitDef { At = new(100, 200, 0) });
            Expect.Near(new(100, 200, 90), world.Positions.ToArray()[0], 1);
        }
    }
}
