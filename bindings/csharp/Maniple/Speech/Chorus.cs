using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Maniple.Interop;

namespace Maniple
{
    /// <summary>Chooses who says what, and when.</summary>
    public sealed unsafe class Chorus : IDisposable
    {
        private readonly Handle handle;

        public Chorus(ChorusDef? def = null)
        {
            using var scratch = Scratch.Take();
            handle = Handle.Own(Api.maniple_chorus_create(scratch.Put(def), out IntPtr made), made, Api.maniple_chorus_destroy);
        }

        /// <summary>If not, <see cref="Hear"/> has no use for speakers in this tick.</summary>
        public bool NeedsSpeakers(World world)
        {
            Errors.Check(Api.maniple_chorus_needs_speakers(handle, Errors.NotNull(world, nameof(world)).Handle, out bool needs));
            return needs;
        }

        /// <summary>
        /// Call it after each step, for the lines that begin now. Without speakers all units may speak. With
        /// listeners, only those within earshot of one do.
        /// </summary>
        public Utterance[] Hear(World world, IReadOnlyList<Speaker>? speakers = null, ReadOnlySpan<Vec3> listeners = default)
        {
            Handle heard = Errors.NotNull(world, nameof(world)).Handle;
            using var hold = new Hold(handle);
            using var scratch = Scratch.Take();
            speaker_list* cast = speakers is null ? null : scratch.Keep(new speaker_list(scratch, speakers));
            fixed (Vec3* ears = &MemoryMarshal.GetReference(listeners))
            {
                Errors.Check(Api.maniple_chorus_hear(handle, heard, cast, new(ears, listeners.Length), out utterance_list lines));
                return lines.ToArray();
            }
        }

        /// <summary>Takes the memory of another. Keep a spare chorus beside each snapshot.</summary>
        public void Recall(Chorus from) =>
            Errors.Check(Api.maniple_chorus_recall(handle, Errors.NotNull(from, nameof(from)).handle));

        public void Dispose() => handle.Dispose();
    }
}
