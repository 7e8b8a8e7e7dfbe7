using System;
using System.Runtime.InteropServices;
using Maniple.Interop;

namespace Maniple
{
    /// <summary>A scene being played. Scenes, actors and orders are TOML text, as in a scene's file.</summary>
    public sealed unsafe class Stage : IDisposable
    {
        private readonly Handle handle;

        public Stage(StageDef def)
        {
            Handle? terrain = Errors.NotNull(def, nameof(def)).Terrain?.Handle;
            using var hold = new Hold(terrain);
            using var scratch = Scratch.Take();
            using var context = new Context();
            stage_def* raw = scratch.Put(def);
            raw->terrain = hold.Pointer;
            raw->parallel_for = Jobs.ToRaw(def.ParallelFor, context);
            raw->mover = Callbacks.Casting(def.Mover, context);
            int status = Api.maniple_stage_create(raw, out IntPtr made);
            handle = Handle.Own(status, made, Api.maniple_stage_destroy, context, terrain);
            Errors.Check(Api.maniple_stage_world(handle, out IntPtr world));
            World = new World(handle.Lend(world));
        }

        /// <summary>For a host to read, report and answer between steps.</summary>
        public World World { get; }

        /// <summary>Whether the scene's duration has been played.</summary>
        public bool IsFinished
        {
            get
            {
                Errors.Check(Api.maniple_stage_finished(handle, out bool isFinished));
                return isFinished;
            }
        }

        /// <summary>The scene's own level, so that several stages can share one bake.</summary>
        public static Level LoadLevel(StageDef def)
        {
            using var scratch = Scratch.Take();
            using var context = new Context();
            stage_def* raw = scratch.Put(Errors.NotNull(def, nameof(def)));
            raw->parallel_for = Jobs.ToRaw(def.ParallelFor, context);
            return new Level(Api.maniple_load_scene_level(raw, out IntPtr made), made, context);
        }

        /// <summary>Gives the orders that are due, steps the world and judges the expectations.</summary>
        public void Step() => World.TakeEvents(Api.maniple_stage_step(handle));

        /// <summary>Of the last step, with the scene's names.</summary>
        public SceneEvent[] Events()
        {
            using var hold = new Hold(handle);
            Errors.Check(Api.maniple_stage_events(handle, out scene_event_list events));
            return events.ToArray();
        }

        /// <summary>The lines that began in the last step.</summary>
        public Utterance[] Speech()
        {
            using var hold = new Hold(handle);
            Errors.Check(Api.maniple_stage_speech(handle, out utterance_list lines));
            return lines.ToArray();
        }

        /// <summary>One for each expectation, as things stand.</summary>
        public Verdict[] Verdicts()
        {
            using var hold = new Hold(handle);
            Errors.Check(Api.maniple_stage_verdicts(handle, out verdict_list verdicts));
            return verdicts.ToArray();
        }

        /// <summary>Takes one [[unit]], [[squad]], [[player]] or [[custodian]].</summary>
        public void Add(string text)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_stage_add(handle, scratch.Put(text)));
        }

        /// <summary>Takes any number of [[order]], for the next step.</summary>
        public void Give(string text)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_stage_give(handle, scratch.Put(text)));
        }

        /// <summary>The text of a scene, to be kept at <paramref name="path"/>, that ends in the present state.</summary>
        public string Played(string path)
        {
            using var hold = new Hold(handle);
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_stage_played(handle, scratch.Put(path), out byte* text));
            return Utf8.Read(text);
        }

        public byte[] Snapshot()
        {
            using var hold = new Hold(handle);
            Errors.Check(Api.maniple_stage_snapshot(handle, out byte_list bytes));
            return bytes.ToArray();
        }

        public void Resume(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* data = &MemoryMarshal.GetReference(bytes))
            {
                World.DropEvents(Api.maniple_stage_resume(handle, new(data, bytes.Length)));
            }
        }

        /// <summary>Every unit, soldier and player in the order of entry, removed ones included.</summary>
        public NamedId[] Bodies()
        {
            using var hold = new Hold(handle);
            Errors.Check(Api.maniple_stage_bodies(handle, out named_id_list bodies));
            return bodies.ToArray();
        }

        public Id IdOf(string name)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_stage_id_of(handle, scratch.Put(name), out Id id));
            return id;
        }

        public string NameOf(Id id)
        {
            using var hold = new Hold(handle);
            Errors.Check(Api.maniple_stage_name_of(handle, id, out byte* name));
            return Utf8.Read(name);
        }

        public void Dispose()
        {
            World.Handle.Dispose();
            handle.Dispose();
        }
    }
}
