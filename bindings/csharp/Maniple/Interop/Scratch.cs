using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Maniple.Interop
{
    /// <summary>Native memory for the arguments of one call. It is used again, so a call makes no garbage.</summary>
    internal sealed unsafe partial class Scratch : IDisposable
    {
        [ThreadStatic]
        private static Scratch? spare;

        private readonly List<IntPtr> blocks = new();

        internal static Scratch Take()
        {
            Scratch scratch = spare ?? new Scratch();
            spare = null;
            return scratch;
        }

        public void Dispose()
        {
            Clear();
            spare = this;
        }

        internal void Clear()
        {
            foreach (IntPtr block in blocks) Marshal.FreeHGlobal(block);
            blocks.Clear();
        }

        internal void* Allocate(int count, int size)
        {
            if (count == 0) return null;
            IntPtr block = Marshal.AllocHGlobal(checked((nint)count * size));
            blocks.Add(block);
            return (void*)block;
        }

        internal T* Keep<T>(T value) where T : unmanaged
        {
            var kept = (T*)Allocate(1, sizeof(T));
            *kept = value;
            return kept;
        }

        internal byte* Put(string? text)
        {
            if (text is null) return null;
            if (text.Contains('\0'))
            {
                throw new ManipleException(ErrorCode.InvalidArgument, "a text holds the character U+0000; take it out");
            }
            int length = Encoding.UTF8.GetByteCount(text);
            var bytes = (byte*)Allocate(length + 1, 1);
            fixed (char* chars = text) Encoding.UTF8.GetBytes(chars, text.Length, bytes, length);
            bytes[length] = 0;
            return bytes;
        }
    }
}
