// Casts, slides and the way out of an overlap. It needs Segdist.cs and SegdistIndex.cs.

using System.Runtime.InteropServices;
using static Segdist.Geometry;

namespace Segdist
{
    /// <summary>Where a moving disc, sphere or ray first hits a segment. In 2D each Z is 0.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Hit
    {
        /// <summary>When the hit begins, from 0 to 1, correctly rounded.</summary>
        public double T;
        /// <summary>The point of the segment that is touched.</summary>
        public double ContactX, ContactY, ContactZ;
        /// <summary>The unit vector from there to the centre. For a ray it is normal to the segment.</summary>
        public double NormalX, NormalY, NormalZ;
        /// <summary>Where to put the disc: the straight move to here is exactly no hit.</summary>
        public double StopX, StopY, StopZ;
        /// <summary>The segment's number, in a cast among many.</summary>
        public long Index;
        internal readonly byte IsHit;

        internal Hit? OrNull() => IsHit != 0 ? this : (Hit?)null;
    }

    /// <summary>The vector from the second segment's true closest point to the first's, and the t of each.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Offset
    {
        public double X, Y, Z, FirstT, SecondT;
    }

    public static partial class Geometry
    {
        /// <summary>When a disc that moves from p to q first hits the segment from a to b, or null.</summary>
        public static Hit? Cast(float[] p, float[] q, float[] a, float[] b, float radius)
        {
            Dimensions(p, q, a);
            Check(segdist_cast_f32(Dimensions(p, a, b), p, q, a, b, radius, out Hit hit));
            return hit.OrNull();
        }

        /// <summary>When a disc that moves from p to q first hits the segment from a to b, or null.</summary>
        public static Hit? Cast(double[] p, double[] q, double[] a, double[] b, double radius)
        {
            Dimensions(p, q, a);
            Check(segdist_cast_f64(Dimensions(p, a, b), p, q, a, b, radius, out Hit hit));
            return hit.OrNull();
        }

        /// <summary>The vector from the segment cd to the segment ab. For a point, pass it as both a and b.</summary>
        public static Offset Offset(float[] a, float[] b, float[] c, float[] d)
        {
            Dimensions(a, c, d);
            Check(segdist_offset_f32(Dimensions(a, b, c), a, b, c, d, out Offset offset));
            return offset;
        }

        /// <summary>The vector from the segment cd to the segment ab. For a point, pass it as both a and b.</summary>
        public static Offset Offset(double[] a, double[] b, double[] c, double[] d)
        {
            Dimensions(a, c, d);
            Check(segdist_offset_f64(Dimensions(a, b, c), a, b, c, d, out Offset offset));
            return offset;
        }

        /// <summary>The vector from the segment cd to the segment ab. For a point, pass it as both a and b.</summary>
        public static Offset Offset(long[] a, long[] b, long[] c, long[] d)
        {
            Dimensions(a, c, d);
            Check(segdist_offset_i64(Dimensions(a, b, c), a, b, c, d, out Offset offset));
            return offset;
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_cast_f32(int dimensions, float[] p, float[] q, float[] a, float[] b, float radius,
                                              out Hit result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_cast_f64(int dimensions, double[] p, double[] q, double[] a, double[] b,
                                              double radius, out Hit result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_offset_f32(int dimensions, float[] a, float[] b, float[] c, float[] d,
                                                out Offset result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_offset_f64(int dimensions, double[] a, double[] b, double[] c, double[] d,
                                                out Offset result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_offset_i64(int dimensions, long[] a, long[] b, long[] c, long[] d,
                                                out Offset result);
    }

    /// <summary>The methods that only an index of float or double has.</summary>
    public static class IndexCasts
    {
        /// <summary>The first hit of a disc that moves from p to q, or null. Ties go to the lowest number.</summary>
        public static Hit? Cast(this SegmentIndex<float> index, float[] p, float[] q, float radius)
        {
            Check(segdist_index_cast_f32(index.Handle, Dimensions(p, q, q), p, q, radius, out Hit hit));
            return hit.OrNull();
        }

        /// <summary>Moves a disc from p towards q, sliding along segments, and writes its end. That may be p.</summary>
        public static void Slide(this SegmentIndex<float> index, float[] p, float[] q, float radius, float[] end)
        {
            Check(segdist_index_slide_f32(index.Handle, Dimensions(p, q, end), p, q, radius, end));
        }

        /// <summary>The first hit of a disc that moves from p to q, or null. Ties go to the lowest number.</summary>
        public static Hit? Cast(this SegmentIndex<double> index, double[] p, double[] q, double radius)
        {
            Check(segdist_index_cast_f64(index.Handle, Dimensions(p, q, q), p, q, radius, out Hit hit));
            return hit.OrNull();
        }

        /// <summary>Moves a disc from p towards q, sliding along segments, and writes its end. That may be p.</summary>
        public static void Slide(this SegmentIndex<double> index, double[] p, double[] q, double radius, double[] end)
        {
            Check(segdist_index_slide_f64(index.Handle, Dimensions(p, q, end), p, q, radius, end));
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_cast_f32(IndexHandle index, int dimensions, float[] p, float[] q,
                                                    float radius, out Hit result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_slide_f32(IndexHandle index, int dimensions, float[] p, float[] q,
                                                     float radius, [In, Out] float[] end);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_cast_f64(IndexHandle index, int dimensions, double[] p, double[] q,
                                                    double radius, out Hit result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_slide_f64(IndexHandle index, int dimensions, double[] p, double[] q,
                                                     double radius, [In, Out] double[] end);
    }
}
