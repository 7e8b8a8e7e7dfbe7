using System;
using Maniple.Interop;

namespace Maniple
{
    /// <summary>Places sounds in stereo, for a host that has no audio engine to do so.</summary>
    public sealed unsafe class Mixer : IDisposable
    {
        private readonly Handle handle = Handle.Own(Api.maniple_mixer_create(out IntPtr made), made, Api.maniple_mixer_destroy);

        public bool IsSilent
        {
            get
            {
                Errors.Check(Api.maniple_mixer_is_silent(handle, out bool isSilent));
                return isSilent;
            }
        }

        public void Play(Sound sound)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_mixer_play(handle, scratch.Put(sound)));
        }

        /// <summary>
        /// Fills the samples, left and right in turn. <paramref name="placeOf"/> says where a speaker is now, or
        /// null if it is nowhere.
        /// </summary>
        public void Render(Span<short> samples, Ear? ear = null, Func<Id, Vec3?>? placeOf = null)
        {
            if (samples.Length % 2 != 0) throw new ArgumentException("Stereo needs an even length.", nameof(samples));
            using var hold = new Hold(handle);
            using var loan = new Loan(placeOf);
            Ear given = ear.GetValueOrDefault();
            var places = new placer { place_of = Callbacks.Placer, context = loan.Pointer };
            nuint frames = (nuint)samples.Length / 2;
            Errors.Check(Api.maniple_mixer_render(
                handle, frames, ear is null ? null : &given, placeOf is null ? null : &places, out sample_list mixed));
            new ReadOnlySpan<short>(mixed.data, (int)mixed.count).CopyTo(samples);
        }

        public void Dispose() => handle.Dispose();
    }
}
