using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Maniple.Interop
{
    /// <summary>The entries of a host's own terrain. A question that throws is answered with unknown.</summary>
    internal sealed unsafe class Questions
    {
        private static readonly terrain_def.surface_function SurfaceFunction = Surface;
        private static readonly terrain_def.opener_surface_function OpenerSurfaceFunction = OpenerSurface;
        private static readonly terrain_def.locate_function LocateFunction = Locate;
        private static readonly terrain_def.ground_function GroundFunction = Ground;
        private static readonly terrain_def.edges_near_function EdgesNearFunction = EdgesNear;
        private static readonly terrain_def.trace_function TraceFunction = Trace;
        private static readonly terrain_def.find_path_function FindPathFunction = FindPath;
        private static readonly terrain_def.way_out_function WayOutFunction = WayOut;
        private static readonly terrain_def.sight_function SightFunction = Sight;
        private static readonly terrain_def.clearance_function ClearanceFunction = Clearance;
        private static readonly IntPtr Threw = Marshal.StringToCoTaskMemUTF8("the host's terrain threw an exception");

        [ThreadStatic]
        private static List<Edge>? spareEdges;
        [ThreadStatic]
        private static List<Vec3>? spareCorners;

        private readonly Terrain host;
        private readonly Context pointers;

        private Questions(Terrain host, Context pointers)
        {
            this.host = host;
            this.pointers = pointers;
        }

        internal static Handle Open(Terrain host)
        {
            using var context = new Context();
            var raw = terrain_def.Default;
            raw.context = context.Add(new Questions(host, context));
            raw.surface = Marshal.GetFunctionPointerForDelegate(SurfaceFunction);
            raw.opener_surface = Marshal.GetFunctionPointerForDelegate(OpenerSurfaceFunction);
            raw.locate = Marshal.GetFunctionPointerForDelegate(LocateFunction);
            raw.ground = Marshal.GetFunctionPointerForDelegate(GroundFunction);
            raw.edges_near = Marshal.GetFunctionPointerForDelegate(EdgesNearFunction);
            raw.trace = Marshal.GetFunctionPointerForDelegate(TraceFunction);
            raw.find_path = Marshal.GetFunctionPointerForDelegate(FindPathFunction);
            raw.way_out = Marshal.GetFunctionPointerForDelegate(WayOutFunction);
            raw.sight = Marshal.GetFunctionPointerForDelegate(SightFunction);
            raw.clearance = Marshal.GetFunctionPointerForDelegate(ClearanceFunction);
            raw.identity = host.Identity;
            return Handle.Own(Api.maniple_terrain_create(&raw, out IntPtr made), made, Api.maniple_terrain_destroy, context);
        }

        private static List<T> Emptied<T>(ref List<T>? list)
        {
            (list ??= new()).Clear();
            return list;
        }

        private static nuint Copy<T>(List<T> items, T* into, nuint capacity) where T : unmanaged
        {
            if ((nuint)items.Count <= capacity)
            {
                for (int i = 0; i < items.Count; i++) into[i] = items[i];
            }
            return (nuint)items.Count;
        }

        [MonoPInvokeCallback(typeof(terrain_def.surface_function))]
        private static byte* Surface(IntPtr context, Build* build, IntPtr* surface) => SurfaceFor(context, build, surface, false);

        [MonoPInvokeCallback(typeof(terrain_def.opener_surface_function))]
        private static byte* OpenerSurface(IntPtr context, Build* build, IntPtr* surface) => SurfaceFor(context, build, surface, true);

        private static byte* SurfaceFor(IntPtr context, Build* build, IntPtr* surface, bool opensDoors)
        {
            try
            {
                var self = Context.Target<Questions>(context);
                var given = opensDoors ? self.host.OpenerSurface(*build) : self.host.Surface(*build);
                *surface = self.pointers.Add(Errors.NotNull(given, nameof(surface)));
                return null;
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
                return (byte*)Threw;
            }
        }

        [MonoPInvokeCallback(typeof(terrain_def.locate_function))]
        private static void Locate(IntPtr surface, Vec3 point, float reach, Place* place)
        {
            try
            {
                *place = Context.Target<Surface>(surface).Locate(point, reach);
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
                place->Found = Answer.Unknown;
            }
        }

        [MonoPInvokeCallback(typeof(terrain_def.ground_function))]
        private static void Ground(IntPtr surface, Vec3 point, Ground* ground)
        {
            try
            {
                *ground = Context.Target<Surface>(surface).Ground(point);
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
                ground->Found = Answer.Unknown;
            }
        }

        [MonoPInvokeCallback(typeof(terrain_def.edges_near_function))]
        private static nuint EdgesNear(IntPtr surface, Vec3 point, float reach, Edge* edges, nuint capacity)
        {
            try
            {
                List<Edge> found = Emptied(ref spareEdges);
                Context.Target<Surface>(surface).EdgesNear(point, reach, found);
                return Copy(found, edges, capacity);
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(terrain_def.trace_function))]
        private static void Trace(IntPtr surface, Vec3 from, Vec3 to, Trace* trace)
        {
            try
            {
                *trace = Context.Target<Surface>(surface).Trace(from, to);
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
                trace->Clear = Answer.Unknown;
            }
        }

        [MonoPInvokeCallback(typeof(terrain_def.find_path_function))]
        private static nuint FindPath(IntPtr surface, Vec3 from, Vec3 to, Search* search, Vec3* corners, nuint capacity)
        {
            try
            {
                List<Vec3> found = Emptied(ref spareCorners);
                *search = Context.Target<Surface>(surface).FindPath(from, to, found);
                return Copy(found, corners, capacity);
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
                search->Found = Answer.Unknown;
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(terrain_def.way_out_function))]
        private static void WayOut(IntPtr surface, Vec3 point, Place* place)
        {
            try
            {
                *place = Context.Target<Surface>(surface).WayOut(point);
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
                place->Found = Answer.Unknown;
            }
        }

        [MonoPInvokeCallback(typeof(terrain_def.sight_function))]
        private static Answer Sight(IntPtr context, Vec3 from, Vec3 to)
        {
            try
            {
                return Context.Target<Questions>(context).host.Sight(from, to);
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
                return Answer.Unknown;
            }
        }

        [MonoPInvokeCallback(typeof(terrain_def.clearance_function))]
        private static Answer Clearance(IntPtr context, Vec3 from, Vec3 to)
        {
            try
            {
                return Context.Target<Questions>(context).host.Clearance(from, to);
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
                return Answer.Unknown;
            }
        }
    }
}
