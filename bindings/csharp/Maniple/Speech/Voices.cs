using System;
using Maniple.Interop;

namespace Maniple
{
    /// <summary>Turns lines into sound, on a thread of its own.</summary>
    public sealed unsafe class Voices : IDisposable
    {
        private readonly Handle handle;

        public Voices(VoicesDef? def = null)
        {
            using var scratch = Scratch.Take();
            using var context = new Context();
            voices_def* raw = scratch.Put(def);
            if (def != null) raw->synthesiser = Synthesis.ToRaw(def.Synthesiser, context);
            handle = Handle.Own(Api.maniple_voices_create(raw, out IntPtr made), made, Api.maniple_voices_destroy, context);
        }

        public void Request(Utterance line)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_voices_request(handle, scratch.Put(line)));
        }

        /// <summary>The sounds that are ready. Lines that are stale at <paramref name="tick"/> are dropped.</summary>
        public Sound[] Collect(ulong tick)
        {
            using var hold = new Hold(handle);
            Errors.Check(Api.maniple_voices_collect(handle, tick, out sound_list sounds));
            return sounds.ToArray();
        }

        /// <summary>Until nothing is left to synthesise.</summary>
        public void Wait() => Errors.Check(Api.maniple_voices_wait(handle));

        public VoicesReport Report()
        {
            using var hold = new Hold(handle);
            var raw = voices_report.Sized;
            Errors.Check(Api.maniple_voices_get_report(handle, ref raw));
            return new VoicesReport(raw);
        }

        /// <summary>Drops what waits, and returns once the line in hand is done.</summary>
        public void Dispose() => handle.Dispose();
    }
}
