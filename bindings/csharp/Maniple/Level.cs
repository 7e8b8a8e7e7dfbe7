using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Maniple.Interop;

namespace Maniple
{
    /// <summary>
    /// The built-in terrain. Worlds on any threads may share one. Its own answers are in Maniple's space, and know
    /// nothing of a world's scenery.
    /// </summary>
    public sealed unsafe class Level : Terrain
    {
        // The library takes one question at a time, and a host's terrain may pass them on from several threads.
        private readonly object turn = new();

        internal Level(int status, IntPtr made, Context context)
            : base(Handle.Own(status, made, Api.maniple_terrain_destroy, context))
        {
        }

        public override ulong Identity
        {
            get
            {
                Errors.Check(Api.maniple_terrain_identity(Handle, out ulong identity));
                return identity;
            }
        }

        /// <summary>Makes a level of triangles, and of the boxes and grids in its definition.</summary>
        public static Level Make(Mesh? mesh, LevelDef? def = null)
        {
            using var scratch = Scratch.Take();
            using var context = new Context();
            int status = Api.maniple_make_level(scratch.Put(mesh), Put(def, scratch, context), out IntPtr made);
            return new Level(status, made, context);
        }

        /// <summary>Reads a baked file, a tile map, or any that <see cref="Maniple.Mesh.Load"/> does.</summary>
        public static Level Load(string path, LevelDef? def = null, ImportDef? import = null)
        {
            using var scratch = Scratch.Take();
            using var context = new Context();
            int status = Api.maniple_load_level(
                scratch.Put(path), Put(def, scratch, context), scratch.Put(import), out IntPtr made);
            return new Level(status, made, context);
        }

        public static Level LoadBaked(string path, BakedDef? def = null)
        {
            using var scratch = Scratch.Take();
            using var context = new Context();
            int status = Api.maniple_load_baked(scratch.Put(path), Put(def, scratch, context), out IntPtr made);
            return new Level(status, made, context);
        }

        /// <summary>From a file's bytes, as a game's own archive gives them.</summary>
        public static Level LoadBakedBytes(ReadOnlySpan<byte> bytes, BakedDef? def = null)
        {
            using var scratch = Scratch.Take();
            using var context = new Context();
            fixed (byte* data = &MemoryMarshal.GetReference(bytes))
            {
                int status = Api.maniple_load_baked_bytes(new(data, bytes.Length), Put(def, scratch, context), out IntPtr made);
                return new Level(status, made, context);
            }
        }

        public static bool IsBaked(string path)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_is_baked(scratch.Put(path), out bool isBaked));
            return isBaked;
        }

        /// <summary>Bakes it for these builds, and writes an .mlevel file.</summary>
        public void WriteBaked(IReadOnlyList<Build> builds, string path)
        {
            using var scratch = Scratch.Take();
            lock (turn) Errors.Check(Api.maniple_write_baked(Handle, new build_list(scratch, builds), scratch.Put(path)));
        }

        /// <summary>A copy of all the geometry, boxes included.</summary>
        public Mesh Mesh()
        {
            using var hold = new Hold(Handle);
            lock (turn)
            {
                var raw = mesh.Sized;
                Errors.Check(Api.maniple_level_mesh(Handle, ref raw));
                return new Mesh(raw);
            }
        }

        public Build[] BakedBuilds()
        {
            using var hold = new Hold(Handle);
            lock (turn)
            {
                Errors.Check(Api.maniple_level_baked_builds(Handle, out build_list builds));
                return builds.ToArray();
            }
        }

        /// <summary>Draws a layer for each navmesh baked so far.</summary>
        public void Draw(IDebugDraw draw)
        {
            using var loan = new Loan(Errors.NotNull(draw, nameof(draw)));
            debug_draw raw = Drawing.ToRaw(loan);
            lock (turn) Errors.Check(Api.maniple_level_draw(Handle, &raw));
        }

        /// <summary>Bakes a build that is new, so that a world need not wait when it first adds such a body.</summary>
        public override Surface Surface(Build build)
        {
            lock (turn) Errors.Check(Api.maniple_level_bake(Handle, build));
            return new Baked(this, build);
        }

        public override Answer Sight(Vec3 from, Vec3 to)
        {
            Answer answer;
            lock (turn) Errors.Check(Api.maniple_level_sight(Handle, from, to, out answer));
            return answer;
        }

        public override Answer Clearance(Vec3 from, Vec3 to)
        {
            Answer answer;
            lock (turn) Errors.Check(Api.maniple_level_clearance(Handle, from, to, out answer));
            return answer;
        }

        private static level_def* Put(LevelDef? def, Scratch scratch, Context context)
        {
            if (def is null) return null;
            level_def* raw = scratch.Put(def);
            raw->parallel_for = Jobs.ToRaw(def.ParallelFor, context);
            raw->progress = Callbacks.Progress(def.Progress, context);
            return raw;
        }

        private static baked_def* Put(BakedDef? def, Scratch scratch, Context context)
        {
            if (def is null) return null;
            baked_def* raw = scratch.Put(def);
            raw->parallel_for = Jobs.ToRaw(def.ParallelFor, context);
            raw->progress = Callbacks.Progress(def.Progress, context);
            return raw;
        }

        private sealed class Baked : Surface
        {
            private readonly Level level;
            private readonly Build build;

            internal Baked(Level level, Build build)
            {
                this.level = level;
                this.build = build;
            }

            public override Place Locate(Vec3 point, float reach)
            {
                Place place;
                lock (level.turn) Errors.Check(Api.maniple_level_locate(level.Handle, build, point, reach, out place));
                return place;
            }

            public override Ground Ground(Vec3 point)
            {
                Ground ground;
                lock (level.turn) Errors.Check(Api.maniple_level_ground(level.Handle, build, point, out ground));
                return ground;
            }

            public override void EdgesNear(Vec3 point, float reach, List<Edge> edges)
            {
                using var hold = new Hold(level.Handle);
                lock (level.turn)
                {
                    Errors.Check(Api.maniple_level_edges_near(level.Handle, build, point, reach, out edge_list found));
                    found.CopyTo(edges);
                }
            }

            public override Trace Trace(Vec3 from, Vec3 to)
            {
                Trace trace;
                lock (level.turn) Errors.Check(Api.maniple_level_trace(level.Handle, build, from, to, out trace));
                return trace;
            }

            public override Search FindPath(Vec3 from, Vec3 to, List<Vec3> corners)
            {
                using var hold = new Hold(level.Handle);
                lock (level.turn)
                {
                    Errors.Check(Api.maniple_level_find_path(
                        level.Handle, build, from, to, out Search search, out vec3_list found));
                    found.CopyTo(corners);
                    return search;
                }
            }

            public override Place WayOut(Vec3 point)
            {
                Place place;
                lock (level.turn) Errors.Check(Api.maniple_level_way_out(level.Handle, build, point, out place));
                return place;
            }
        }
    }
}
