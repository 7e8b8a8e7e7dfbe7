using System;
using System.Runtime.InteropServices;

namespace Maniple.Interop
{
    /// <summary>
    /// The entry of a host's synthesiser. No call waits for its thread, so an exception fails the line instead.
    /// </summary>
    internal sealed unsafe class Synthesis
    {
        private static readonly synthesiser.say_function SayFunction = Say;
        private static readonly IntPtr Gone = Marshal.StringToCoTaskMemUTF8("the voices were never disposed");

        private readonly Func<string, Voice, short[]> host;
        private readonly Scratch lastAnswer;

        private Synthesis(Func<string, Voice, short[]> host, Scratch lastAnswer)
        {
            this.host = host;
            this.lastAnswer = lastAnswer;
        }

        internal static synthesiser ToRaw(Func<string, Voice, short[]>? host, Context context) => host is null
            ? default
            : new synthesiser
            {
                say = Marshal.GetFunctionPointerForDelegate(SayFunction),
                context = context.Add(new Synthesis(host, context.Memory)),
            };

        [MonoPInvokeCallback(typeof(synthesiser.say_function))]
        private static byte* Say(IntPtr context, byte* text, Voice voice, sample_list* samples)
        {
            var self = Context.Target<Synthesis?>(context);
            if (self is null) return (byte*)Gone;
            try
            {
                self.lastAnswer.Clear();
                *samples = new sample_list(self.lastAnswer, self.host(Utf8.Read(text), voice));
                return null;
            }
            catch (Exception exception)
            {
                return self.lastAnswer.Put(exception.Message.Replace('\0', ' '));
            }
        }
    }
}
