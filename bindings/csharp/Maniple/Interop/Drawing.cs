using System;
using System.Runtime.InteropServices;

namespace Maniple.Interop
{
    /// <summary>The entries of an <see cref="IDebugDraw"/>. Once one has thrown, nothing more is drawn.</summary>
    internal static unsafe class Drawing
    {
        private static readonly debug_draw.begin_layer_function BeginLayerFunction = BeginLayer;
        private static readonly debug_draw.line_function LineFunction = Line;
        private static readonly debug_draw.triangle_function TriangleFunction = Triangle;
        private static readonly debug_draw.circle_function CircleFunction = Circle;

        internal static debug_draw ToRaw(Loan draw)
        {
            var raw = debug_draw.Default;
            raw.begin_layer = Marshal.GetFunctionPointerForDelegate(BeginLayerFunction);
            raw.line = Marshal.GetFunctionPointerForDelegate(LineFunction);
            raw.triangle = Marshal.GetFunctionPointerForDelegate(TriangleFunction);
            raw.circle = Marshal.GetFunctionPointerForDelegate(CircleFunction);
            raw.context = draw.Pointer;
            return raw;
        }

        private static IDebugDraw? Host(IntPtr context) => Errors.IsHolding ? null : Context.Target<IDebugDraw>(context);

        [MonoPInvokeCallback(typeof(debug_draw.begin_layer_function))]
        private static byte BeginLayer(IntPtr context, byte* name)
        {
            try
            {
                if (Host(context)?.BeginLayer(Utf8.ReadWord(name)) == true) return 1;
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
            }
            return 0;
        }

        [MonoPInvokeCallback(typeof(debug_draw.line_function))]
        private static void Line(IntPtr context, Vec3 from, Vec3 to, Colour colour)
        {
            try
            {
                Host(context)?.Line(from, to, colour);
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
            }
        }

        [MonoPInvokeCallback(typeof(debug_draw.triangle_function))]
        private static void Triangle(IntPtr context, Vec3 a, Vec3 b, Vec3 c, Colour colour)
        {
            try
            {
                Host(context)?.Triangle(a, b, c, colour);
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
            }
        }

        [MonoPInvokeCallback(typeof(debug_draw.circle_function))]
        private static void Circle(IntPtr context, Vec3 centre, float radius, Colour colour)
        {
            try
            {
                Host(context)?.Circle(centre, radius, colour);
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
            }
        }
    }
}
