using System;
using System.Runtime.InteropServices;

namespace Maniple.Interop
{
    /// <summary>The entries of the callbacks that are one delegate each.</summary>
    internal static unsafe class Callbacks
    {
        private static readonly progress.report_function ReportFunction = Report;
        private static readonly casting.mover_of_function MoverOfFunction = MoverOf;
        private static readonly namer.name_of_function NameOfFunction = NameOf;
        private static readonly placer.place_of_function PlaceOfFunction = PlaceOf;

        internal static readonly IntPtr Namer = Marshal.GetFunctionPointerForDelegate(NameOfFunction);
        internal static readonly IntPtr Placer = Marshal.GetFunctionPointerForDelegate(PlaceOfFunction);

        internal static progress Progress(Action<long, long>? host, Context context) => host is null
            ? default
            : new progress { report = Marshal.GetFunctionPointerForDelegate(ReportFunction), context = context.Add(host) };

        internal static casting Casting(Func<string, Mover>? host, Context context) => host is null
            ? default
            : new casting { mover_of = Marshal.GetFunctionPointerForDelegate(MoverOfFunction), context = context.Add(host) };

        [MonoPInvokeCallback(typeof(progress.report_function))]
        private static void Report(IntPtr context, nuint done, nuint total)
        {
            try
            {
                Context.Target<Action<long, long>>(context)((long)done, (long)total);
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
            }
        }

        [MonoPInvokeCallback(typeof(casting.mover_of_function))]
        private static Mover MoverOf(IntPtr context, byte* name)
        {
            try
            {
                return Context.Target<Func<string, Mover>>(context)(Utf8.Read(name));
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
                return Mover.Simulated;
            }
        }

        [MonoPInvokeCallback(typeof(namer.name_of_function))]
        private static byte* NameOf(IntPtr context, Id id)
        {
            try
            {
                if (Errors.IsHolding) return null;
                (Func<Id, string?> nameOf, Scratch scratch) = Context.Target<(Func<Id, string?>, Scratch)>(context);
                return scratch.Put(nameOf(id));
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
                return null;
            }
        }

        [MonoPInvokeCallback(typeof(placer.place_of_function))]
        private static byte PlaceOf(IntPtr context, Id id, Vec3* at)
        {
            try
            {
                if (Errors.IsHolding || Context.Target<Func<Id, Vec3?>>(context)(id) is not Vec3 place) return 0;
                *at = place;
                return 1;
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
                return 0;
            }
        }
    }
}
