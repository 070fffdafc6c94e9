// How points turn and how segments meet. It needs Segdist.cs.

using System.Runtime.InteropServices;

namespace Segdist
{
    /// <summary>Which way three points turn, with y pointing up.</summary>
    public enum Turn
    {
        Clockwise = -1,
        Collinear,
        Counterclockwise
    }

    /// <summary>How two segments meet. They are touching if their one common point is an end.</summary>
    public enum Meeting
    {
        Disjoint,
        Touching,
        Crossing,
        Overlapping
    }

    public static partial class Geometry
    {
        /// <summary>Which way three 2D points turn, exactly.</summary>
        public static Turn Orientation(float[] a, float[] b, float[] c)
        {
            Check(segdist_orientation_f32(Planar(a), Planar(b), Planar(c), out Turn found));
            return found;
        }

        /// <summary>How the 2D segments ab and cd meet, exactly.</summary>
        public static Meeting Intersection(float[] a, float[] b, float[] c, float[] d)
        {
            Check(segdist_intersection_f32(Planar(a), Planar(b), Planar(c), Planar(d), out Meeting found));
            return found;
        }

        /// <summary>Which way three 2D points turn, exactly.</summary>
        public static Turn Orientation(double[] a, double[] b, double[] c)
        {
            Check(segdist_orientation_f64(Planar(a), Planar(b), Planar(c), out Turn found));
            return found;
        }

        /// <summary>How the 2D segments ab and cd meet, exactly.</summary>
        public static Meeting Intersection(double[] a, double[] b, double[] c, double[] d)
        {
            Check(segdist_intersection_f64(Planar(a), Planar(b), Planar(c), Planar(d), out Meeting found));
            return found;
        }

        /// <summary>Which way three 2D points turn, exactly.</summary>
        public static Turn Orientation(long[] a, long[] b, long[] c)
        {
            Check(segdist_orientation_i64(Planar(a), Planar(b), Planar(c), out Turn found));
            return found;
        }

        /// <summary>How the 2D segments ab and cd meet, exactly.</summary>
        public static Meeting Intersection(long[] a, long[] b, long[] c, long[] d)
        {
            Check(segdist_intersection_i64(Planar(a), Planar(b), Planar(c), Planar(d), out Meeting found));
            return found;
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_orientation_f32(float[] a, float[] b, float[] c, out Turn result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_intersection_f32(float[] a, float[] b, float[] c, float[] d, out Meeting result);

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_orientation_f64(double[] a, double[] b, double[] c, out Turn result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_intersection_f64(double[] a, double[] b, double[] c, double[] d,
                                                      out Meeting result);

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_orientation_i64(long[] a, long[] b, long[] c, out Turn result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_intersection_i64(long[] a, long[] b, long[] c, long[] d, out Meeting result);
    }
}
