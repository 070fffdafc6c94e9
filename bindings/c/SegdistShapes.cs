// Closest pairs, polylines and polygons. It needs Segdist.cs.

using System;
using System.Runtime.InteropServices;

namespace Segdist
{
    /// <summary>Where a point is in a polygon.</summary>
    public enum PolygonLocation
    {
        Outside,
        Boundary,
        Inside
    }

    /// <summary>The closest point on each of two segments, and the distance between the segments.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct ClosestPair
    {
        public double FirstX, FirstY, FirstZ, SecondX, SecondY, SecondZ, Distance;
    }

    /// <summary>The nearest of several segments. X, Y and Z are its closest point.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Nearest
    {
        public long Index;
        public double Distance, X, Y, Z;
    }

    public static partial class Geometry
    {
        /// <summary>The closest points of the segments ab and cd, as for the contact of two capsules.</summary>
        public static ClosestPair ClosestPair(float[] a, float[] b, float[] c, float[] d)
        {
            Dimensions(a, c, d);
            Check(segdist_closest_pair_f32(Dimensions(a, b, c), a, b, c, d, out ClosestPair pair));
            return pair;
        }

        /// <summary>The segment of a polyline that is nearest to p. No ring is closed.</summary>
        public static Nearest PolylineDistance(float[] p, float[] vertices)
        {
            UIntPtr count = Count(nameof(vertices), vertices, Dimensions(p));
            Check(segdist_polyline_distance_f32(p.Length, p, vertices, count, out Nearest nearest));
            return nearest;
        }

        /// <summary>The distance to the nearest ring of a 2D polygon, negative inside. Holes come second.</summary>
        public static float SignedDistance(float[] p, params float[][] rings)
        {
            float[] vertices = Joined(rings, out UIntPtr[] sizes);
            Check(segdist_signed_distance_f32(Planar(p), vertices, sizes, (UIntPtr)sizes.Length, out float found));
            return found;
        }

        /// <summary>Where p is in a 2D polygon, exactly. The rings are the outer one and then the holes.</summary>
        public static PolygonLocation PointInPolygon(float[] p, params float[][] rings)
        {
            float[] vertices = Joined(rings, out UIntPtr[] sizes);
            Check(segdist_point_in_polygon_f32(Planar(p), vertices, sizes, (UIntPtr)sizes.Length, out var found));
            return found;
        }

        /// <summary>The closest points of the segments ab and cd, as for the contact of two capsules.</summary>
        public static ClosestPair ClosestPair(double[] a, double[] b, double[] c, double[] d)
        {
            Dimensions(a, c, d);
            Check(segdist_closest_pair_f64(Dimensions(a, b, c), a, b, c, d, out ClosestPair pair));
            return pair;
        }

        /// <summary>The segment of a polyline that is nearest to p. No ring is closed.</summary>
        public static Nearest PolylineDistance(double[] p, double[] vertices)
        {
            UIntPtr count = Count(nameof(vertices), vertices, Dimensions(p));
            Check(segdist_polyline_distance_f64(p.Length, p, vertices, count, out Nearest nearest));
            return nearest;
        }

        /// <summary>The distance to the nearest ring of a 2D polygon, negative inside. Holes come second.</summary>
        public static double SignedDistance(double[] p, params double[][] rings)
        {
            double[] vertices = Joined(rings, out UIntPtr[] sizes);
            Check(segdist_signed_distance_f64(Planar(p), vertices, sizes, (UIntPtr)sizes.Length, out double found));
            return found;
        }

        /// <summary>Where p is in a 2D polygon, exactly. The rings are the outer one and then the holes.</summary>
        public static PolygonLocation PointInPolygon(double[] p, params double[][] rings)
        {
            double[] vertices = Joined(rings, out UIntPtr[] sizes);
            Check(segdist_point_in_polygon_f64(Planar(p), vertices, sizes, (UIntPtr)sizes.Length, out var found));
            return found;
        }

        /// <summary>The closest points of the segments ab and cd, as for the contact of two capsules.</summary>
        public static ClosestPair ClosestPair(long[] a, long[] b, long[] c, long[] d)
        {
            Dimensions(a, c, d);
            Check(segdist_closest_pair_i64(Dimensions(a, b, c), a, b, c, d, out ClosestPair pair));
            return pair;
        }

        /// <summary>The segment of a polyline that is nearest to p. No ring is closed.</summary>
        public static Nearest PolylineDistance(long[] p, long[] vertices)
        {
            UIntPtr count = Count(nameof(vertices), vertices, Dimensions(p));
            Check(segdist_polyline_distance_i64(p.Length, p, vertices, count, out Nearest nearest));
            return nearest;
        }

        /// <summary>The distance to the nearest ring of a 2D polygon, negative inside. Holes come second.</summary>
        public static double SignedDistance(long[] p, params long[][] rings)
        {
            long[] vertices = Joined(rings, out UIntPtr[] sizes);
            Check(segdist_signed_distance_i64(Planar(p), vertices, sizes, (UIntPtr)sizes.Length, out double found));
            return found;
        }

        /// <summary>Where p is in a 2D polygon, exactly. The rings are the outer one and then the holes.</summary>
        public static PolygonLocation PointInPolygon(long[] p, params long[][] rings)
        {
            long[] vertices = Joined(rings, out UIntPtr[] sizes);
            Check(segdist_point_in_polygon_i64(Planar(p), vertices, sizes, (UIntPtr)sizes.Length, out var found));
            return found;
        }

        static T[] Joined<T>(T[][] rings, out UIntPtr[] sizes)
        {
            sizes = new UIntPtr[(int)Count(nameof(rings), rings, 1)];
            int length = 0;
            for (int i = 0; i < rings.Length; i++)
            {
                sizes[i] = Count("vertices of a ring", rings[i], 2);
                length = checked(length + rings[i].Length);
            }
            if (rings.Length == 1)
                return rings[0];
            var vertices = new T[length];
            for (int i = 0, start = 0; i < rings.Length; start += rings[i++].Length)
                rings[i].CopyTo(vertices, start);
            return vertices;
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_closest_pair_f32(int dimensions, float[] a, float[] b, float[] c, float[] d,
                                                      out ClosestPair result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_polyline_distance_f32(int dimensions, float[] p, float[] vertices, UIntPtr count,
                                                           out Nearest result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_signed_distance_f32(float[] p, float[] vertices, UIntPtr[] ringSizes,
                                                         UIntPtr ringCount, out float result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_point_in_polygon_f32(float[] p, float[] vertices, UIntPtr[] ringSizes,
                                                          UIntPtr ringCount, out PolygonLocation result);

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_closest_pair_f64(int dimensions, double[] a, double[] b, double[] c, double[] d,
                                                      out ClosestPair result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_polyline_distance_f64(int dimensions, double[] p, double[] vertices, UIntPtr count,
                                                           out Nearest result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_signed_distance_f64(double[] p, double[] vertices, UIntPtr[] ringSizes,
                                                         UIntPtr ringCount, out double result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_point_in_polygon_f64(double[] p, double[] vertices, UIntPtr[] ringSizes,
                                                          UIntPtr ringCount, out PolygonLocation result);

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_closest_pair_i64(int dimensions, long[] a, long[] b, long[] c, long[] d,
                                                      out ClosestPair result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_polyline_distance_i64(int dimensions, long[] p, long[] vertices, UIntPtr count,
                                                           out Nearest result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_signed_distance_i64(long[] p, long[] vertices, UIntPtr[] ringSizes,
                                                         UIntPtr ringCount, out double result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_point_in_polygon_i64(long[] p, long[] vertices, UIntPtr[] ringSizes,
                                                          UIntPtr ringCount, out PolygonLocation result);
    }
}
