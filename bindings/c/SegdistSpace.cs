// Questions about a level's open space. It needs Segdist.cs.

using System;
using System.Runtime.InteropServices;
using static Segdist.Geometry;

namespace Segdist
{
    /// <summary>A wall's rounded ends, and the shape that it comes from. A post's ends are the same.</summary>
    public struct SpaceWall
    {
        public double AX, AY, BX, BY;
        public string Layer, Id;
    }

    /// <summary>A certified polyline: every leg is at least the radius from every wall, and touches none.</summary>
    public sealed class Route
    {
        /// <summary>The x and y of each point in turn, from the start to the goal.</summary>
        public double[] Points;
        public double Length;
    }

    /// <summary>A bottleneck: its whole width, and its ends on two walls.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Chokepoint
    {
        public double Distance, FromX, FromY, ToX, ToY;
    }

    /// <summary>
    /// The floors of a level less its solids, built once for many questions. A point is two numbers, and every
    /// answer is exact or correctly rounded. Threads can share it. (Unity has a type named Space.)
    /// </summary>
    public sealed class OpenSpace : IDisposable
    {
        readonly Handle handle;

        /// <summary>What was skipped or may have been misread, and the layers that have no role.</summary>
        public string[] Warnings { get; }

        /// <summary>Takes a level and its settings as Geometry.CheckLevel does.</summary>
        public OpenSpace(string level, string settings) : this(LevelBytes(level), settings)
        {
        }

        /// <summary>Takes the bytes of a level's file.</summary>
        public OpenSpace(byte[] level, string settings)
        {
            Check(segdist_space_new(level, Count(nameof(level), level, 1), SettingsBytes(settings), out handle));
            Check(segdist_space_warnings(handle, out IntPtr lines));
            Warnings = Text(lines).Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries);
            GC.KeepAlive(handle);
        }

        /// <summary>The distance to the nearest wall, which is negative outside open space.</summary>
        public double Clearance(double[] p)
        {
            Check(segdist_space_clearance(handle, Planar(p), out double clearance));
            return clearance;
        }

        /// <summary>Whether the disc lies in open space. It may touch walls.</summary>
        public bool Fits(double[] p, double radius)
        {
            Check(segdist_space_fits(handle, Planar(p), radius, out byte fits));
            return fits != 0;
        }

        /// <summary>The number of the connected part of open space that p is in. Null on a wall or outside.</summary>
        public long? Region(double[] p)
        {
            Check(segdist_space_region(handle, Planar(p), out long region));
            return region < 0 ? (long?)null : region;
        }

        /// <summary>Equal for just the places between which the disc can move. Null where it doesn't fit.</summary>
        public long? Region(double[] p, double radius)
        {
            Check(segdist_space_region_for(handle, Planar(p), radius, out long region));
            return region < 0 ? (long?)null : region;
        }

        /// <summary>A route for the disc that is about as short as any. Null if none can be certified.</summary>
        public Route Route(double[] a, double[] b, double radius)
        {
            // Few routes are longer than this, and those are found a second time.
            var points = new double[2 * 512];
            while (true)
            {
                int capacity = points.Length / 2;
                Check(segdist_space_route(handle, Planar(a), Planar(b), radius, points, (UIntPtr)capacity,
                                          out UIntPtr count, out double length));
                Array.Resize(ref points, 2 * (int)count);
                if ((int)count <= capacity)
                    return points.Length == 0 ? null : new Route { Points = points, Length = length };
            }
        }

        /// <summary>The bottlenecks on the widest way that are too narrow for the disc. Null if there is no
        /// way.</summary>
        public Chokepoint[] Chokepoints(double[] a, double[] b, double radius)
        {
            Check(segdist_space_chokepoints(handle, Planar(a), Planar(b), radius, null, UIntPtr.Zero, out long count));
            if (count < 0)
                return null;
            var found = new Chokepoint[count];
            Check(segdist_space_chokepoints(handle, a, b, radius, found, (UIntPtr)count, out count));
            return found;
        }

        /// <summary>The greatest radius of a disc that can move from a to b, or 0 if there is no way.</summary>
        public double WidestRadius(double[] a, double[] b)
        {
            Check(segdist_space_widest_radius(handle, Planar(a), Planar(b), out double radius));
            return radius;
        }

        /// <summary>The boundary of open space, and the lines and points of solid layers that stand in it.</summary>
        public SpaceWall[] Walls()
        {
            // The names belong to the space, so it mustn't be freed until they are copied.
            bool isHeld = false;
            try
            {
                handle.DangerousAddRef(ref isHeld);
                Check(segdist_space_walls(handle, null, UIntPtr.Zero, out UIntPtr count));
                var walls = new NativeWall[(int)count];
                Check(segdist_space_walls(handle, walls, count, out count));
                return Array.ConvertAll(walls, wall => wall.Copied());
            }
            finally
            {
                if (isHeld)
                    handle.DangerousRelease();
            }
        }

        /// <summary>Frees the space now. Otherwise the garbage collector does.</summary>
        public void Dispose() => handle.Dispose();

        [StructLayout(LayoutKind.Sequential)]
        struct NativeWall
        {
            public double AX, AY, BX, BY;
            public IntPtr Layer, Id;

            public SpaceWall Copied()
            {
                return new SpaceWall { AX = AX, AY = AY, BX = BX, BY = BY, Layer = Text(Layer), Id = Text(Id) };
            }
        }

        sealed class Handle : SafeHandle
        {
            public Handle() : base(IntPtr.Zero, true)
            {
            }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                segdist_space_free(handle);
                return true;
            }
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_space_new(byte[] level, UIntPtr length, byte[] settings, out Handle space);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_space_warnings(Handle space, out IntPtr lines);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_space_clearance(Handle space, double[] p, out double result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_space_fits(Handle space, double[] p, double radius, out byte result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_space_region(Handle space, double[] p, out long result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_space_region_for(Handle space, double[] p, double radius, out long result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_space_route(Handle space, double[] a, double[] b, double radius,
                                                 [Out] double[] points, UIntPtr capacity, out UIntPtr count,
                                                 out double length);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_space_chokepoints(Handle space, double[] a, double[] b, double radius,
                                                       [Out] Chokepoint[] found, UIntPtr capacity, out long count);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_space_widest_radius(Handle space, double[] a, double[] b, out double result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_space_walls(Handle space, [Out] NativeWall[] walls, UIntPtr capacity,
                                                 out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern void segdist_space_free(IntPtr space);
    }
}
