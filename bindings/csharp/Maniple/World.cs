using System;
using System.Runtime.InteropServices;
using Maniple.Interop;

namespace Maniple
{
    /// <summary>
    /// The simulation. Give orders, call <see cref="Step"/> at the tick rate, then read the events and the bodies.
    /// Use it from one thread at a time. A call that fails throws a <see cref="ManipleException"/>.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        private readonly Handle handle;
        private readonly bool isStaged;
        private Event[] events = new Event[64];
        private int eventCount;

        public World(WorldDef def)
        {
            Handle? terrain = Errors.NotNull(def, nameof(def)).Terrain?.Handle;
            using var hold = new Hold(terrain);
            using var scratch = Scratch.Take();
            using var context = new Context();
            world_def* raw = scratch.Put(def);
            raw->terrain = hold.Pointer;
            raw->parallel_for = Jobs.ToRaw(def.ParallelFor, context);
            int status = Api.maniple_world_create(raw, out IntPtr made);
            handle = Handle.Own(status, made, Api.maniple_world_destroy, context, terrain);
        }

        internal World(Handle staged)
        {
            handle = staged;
            isStaged = true;
        }

        /// <summary>What the last step, and the calls before it, brought about. The next step writes over them.</summary>
        public ArraySegment<Event> Events => new(events, 0, eventCount);

        /// <summary>
        /// All units and players. This and the five spans in the same order are the library's own memory: do not use
        /// one after a call that changes or disposes the world, except this one after <see cref="Report"/>.
        /// </summary>
        public ReadOnlySpan<Id> Ids => new(Bodies(out int count).ids, count);

        /// <summary>As <see cref="Ids"/>.</summary>
        public ReadOnlySpan<Vec3> Positions => new(Bodies(out int count).positions, count);

        /// <summary>As <see cref="Ids"/>.</summary>
        public ReadOnlySpan<Vec3> Facings => new(Bodies(out int count).facings, count);

        /// <summary>As <see cref="Ids"/>. For a body that the host collides, the velocity to give it now.</summary>
        public ReadOnlySpan<Vec3> Velocities => new(Bodies(out int count).velocities, count);

        /// <summary>As <see cref="Ids"/>, one tick ago.</summary>
        public ReadOnlySpan<Vec3> PreviousPositions => new(Bodies(out int count).previous_positions, count);

        /// <summary>As <see cref="Ids"/>, one tick ago.</summary>
        public ReadOnlySpan<Vec3> PreviousFacings => new(Bodies(out int count).previous_facings, count);

        internal Handle Handle => handle;

        /// <summary>Advances by one tick. If a callback throws, the step is finished before that is thrown here.</summary>
        public void Step()
        {
            if (isStaged) throw new InvalidOperationException("This world is a stage's; call Stage.Step.");
            TakeEvents(Api.maniple_world_step(handle));
        }

        /// <summary>Copies all gameplay state. A snapshot that is used again keeps its memory.</summary>
        public void Snapshot(Snapshot into) =>
            Errors.Check(Api.maniple_world_snapshot(handle, Errors.NotNull(into, nameof(into)).Handle));

        /// <summary>Goes back, or forward, to a snapshot of a world on the same level. There are then no events.</summary>
        public void Restore(Snapshot snapshot) =>
            DropEvents(Api.maniple_world_restore(handle, Errors.NotNull(snapshot, nameof(snapshot)).Handle));

        /// <summary>A copy: changing it changes nothing in the world.</summary>
        public Profile Profile(Id body)
        {
            var raw = profile.Sized;
            Errors.Check(Api.maniple_world_profile(handle, body, ref raw));
            return new Profile(raw);
        }

        /// <summary>Why it stands there. <paramref name="nameOf"/> gives the text the host's own names.</summary>
        public Explanation Explain(Id id, Func<Id, string?>? nameOf = null)
        {
            using var hold = new Hold(handle);
            using var scratch = Scratch.Take();
            using var loan = new Loan(nameOf is null ? null : (nameOf, scratch));
            var names = new namer { name_of = Callbacks.Namer, context = loan.Pointer };
            var raw = explanation.Sized;
            Errors.Check(Api.maniple_world_explain(handle, id, nameOf is null ? null : &names, ref raw));
            return new Explanation(raw);
        }

        /// <summary><paramref name="draw"/> may ask the world questions, but not change it.</summary>
        public void Draw(IDebugDraw draw)
        {
            using var loan = new Loan(Errors.NotNull(draw, nameof(draw)));
            debug_draw raw = Drawing.ToRaw(loan);
            Errors.Check(Api.maniple_world_draw(handle, &raw));
        }

        /// <summary>What a game keeps from one sitting to the next. Unlike a snapshot it outlives edits to the level.</summary>
        public byte[] Save()
        {
            using var hold = new Hold(handle);
            Errors.Check(Api.maniple_world_save(handle, out byte_list bytes));
            return bytes.ToArray();
        }

        public void LoadSave(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* data = &MemoryMarshal.GetReference(bytes))
            {
                Errors.Check(Api.maniple_world_load_save(handle, new(data, bytes.Length)));
            }
        }

        /// <summary>
        /// Leaves the unit of this identity out of all later saves. A unit that is in the world stays, and loses its identity.
        /// False if no unit or record has the identity.
        /// </summary>
        public bool Forget(string identity)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_forget(handle, scratch.Put(Errors.NotNull(identity, nameof(identity))), out bool wasKnown));
            return wasKnown;
        }

        /// <summary>The identities of the units that are on record but not in the world, sorted.</summary>
        public string[] Remembered()
        {
            using var hold = new Hold(handle);
            Errors.Check(Api.maniple_world_remembered(handle, out text_list identities));
            return identities.ToArray();
        }

        /// <summary>A stage's world lasts until the stage is disposed.</summary>
        public void Dispose()
        {
            if (!isStaged) handle.Dispose();
        }

        /// <summary>Checks a rollback, after which the last step's events have not happened.</summary>
        internal void DropEvents(int status)
        {
            if (status == Api.MANIPLE_OK) eventCount = 0;
            Errors.Check(status);
        }

        /// <summary>Checks a step. Its events are taken even if a callback threw.</summary>
        internal void TakeEvents(int status)
        {
            if (status == Api.MANIPLE_OK)
            {
                Exception? thrown = Errors.TakeHeld();
                eventCount = 0;
                var next = Event.Sized;
                while (Errors.CheckUnless(Api.MANIPLE_NO_EVENT, Api.maniple_world_poll_event(handle, ref next)))
                {
                    if (eventCount == events.Length) Array.Resize(ref events, 2 * eventCount);
                    events[eventCount++] = next;
                }
                Errors.Hold(thrown);
            }
            Errors.Check(status);
        }

        private bodies Bodies(out int count)
        {
            var raw = bodies.Sized;
            Errors.Check(Api.maniple_world_bodies(handle, ref raw));
            count = (int)raw.count;
            return raw;
        }
    }
}
