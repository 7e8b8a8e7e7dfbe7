using System;
using System.Runtime.InteropServices;
using Maniple.Interop;

namespace Maniple
{
    /// <summary>Plain 16-bit PCM at <see cref="Speech.Rate"/>, written as it comes.</summary>
    public sealed unsafe class WavFile : IDisposable
    {
        private readonly Handle handle;
        private int closing = Api.MANIPLE_OK;

        /// <summary>Creates or empties the file.</summary>
        public WavFile(string path, int channels)
        {
            using var scratch = Scratch.Take();
            int status = Api.maniple_wav_file_create(scratch.Put(path), channels, out IntPtr made);
            handle = Handle.Own(status, made, file => closing = Api.maniple_wav_file_close(file));
        }

        public void Write(ReadOnlySpan<short> samples)
        {
            fixed (short* data = &MemoryMarshal.GetReference(samples))
            {
                Errors.Check(Api.maniple_wav_file_write(handle, new(data, samples.Length)));
            }
        }

        /// <summary>As <see cref="Dispose"/>, but it throws if the file could not be finished.</summary>
        public void Close()
        {
            if (handle.IsClosed) return;
            handle.Dispose();
            Errors.Check(closing);
        }

        public void Dispose() => handle.Dispose();
    }
}
