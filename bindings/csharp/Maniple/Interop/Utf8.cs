using System;
using System.Collections.Generic;
using System.Text;

namespace Maniple.Interop
{
    internal static unsafe class Utf8
    {
        [ThreadStatic]
        private static List<(byte[] Bytes, string Word)>? words;

        internal static string Read(byte* text) => text == null ? "" : Encoding.UTF8.GetString(Bytes(text));

        /// <summary>For one of a few words that come every frame: each is made once.</summary>
        internal static string ReadWord(byte* text)
        {
            ReadOnlySpan<byte> bytes = Bytes(text);
            words ??= new();
            foreach ((byte[] known, string word) in words)
            {
                if (bytes.SequenceEqual(known)) return word;
            }
            string added = Read(text);
            words.Add((bytes.ToArray(), added));
            return added;
        }

        private static ReadOnlySpan<byte> Bytes(byte* text)
        {
            int length = 0;
            while (text[length] != 0) length++;
            return new ReadOnlySpan<byte>(text, length);
        }
    }
}
