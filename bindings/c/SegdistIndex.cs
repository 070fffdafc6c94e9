// Nearest and within-radius queries over many segments. It needs Segdist.cs and SegdistShapes.cs.

using System;
using System.Runtime.InteropServices;
using static Segdist.Geometry;

namespace Segdist
{
    /// <summary>
    /// Segments of float, double or long that answer queries exactly. They are numbered in the order given, and
    /// keep their numbers. A query is the point p, or the segment from p to `to`. Threads can share an index.
    /// </summary>
    public sealed class SegmentIndex<T> : IDisposable
        where T : struct
    {
        readonly IndexCalls<T> calls = IndexImports.For<T>();
        readonly IndexHandle handle;

        internal IndexHandle Handle => handle;

        /// <summary>The number of coordinates of each point.</summary>
        public int Dimensions { get; }

        /// <summary>Starts empty. Until something is inserted, nothing is within any radius.</summary>
        public SegmentIndex(int dimensions)
        {
            Dimensions = dimensions;
            Check(calls.New(dimensions, null, UIntPtr.Zero, out handle));
        }

        /// <summary>Indexes one or more segments, each its start and then its end.</summary>
        public SegmentIndex(int dimensions, T[] segments)
        {
            Dimensions = RequireDimensions(dimensions);
            UIntPtr count = Geometry.Count(nameof(segments), segments, 2 * dimensions);
            if (count == UIntPtr.Zero)
                throw new SegdistException(Status.Empty, "segments is empty; to start with none, leave it out");
            Check(calls.New(dimensions, segments, count, out handle));
        }

        /// <summary>How many segments there are.</summary>
        public int Count
        {
            get {
                Check(IndexImports.segdist_index_count(handle, out UIntPtr count));
                return (int)count;
            }
        }

        /// <summary>A segment's start and then its end. It throws if there is none with this number.</summary>
        public T[] Get(long number)
        {
            var ends = new T[2 * Dimensions];
            Check(calls.Get(handle, Dimensions, number, ends));
            return ends;
        }

        /// <summary>Adds the segment from a to b, and gives its number.</summary>
        public long Insert(T[] a, T[] b)
        {
            Check(calls.Insert(handle, Geometry.Dimensions(a, b, b), a, b, out long number));
            return number;
        }

        /// <summary>Takes out a segment, or throws if there is none. Its number is never given again.</summary>
        public void Remove(long number) => Check(IndexImports.segdist_index_remove(handle, number));

        /// <summary>The segment that is nearest to a query. Ties go to the lowest number.</summary>
        public Nearest Nearest(T[] p, T[] to = null)
        {
            Check(calls.Nearest(handle, DimensionsOf(p, to), p, to ?? p, out Nearest nearest));
            return nearest;
        }

        /// <summary>The k segments that are nearest to p, in order, or all if there are fewer.</summary>
        public Nearest[] KNearest(T[] p, int k)
        {
            if (k < 0)
                throw new SegdistException(Status.InvalidArgument, $"k must be 0 or more, not {k}");
            var found = new Nearest[Math.Min(k, Count)];
            Check(calls.KNearest(handle, DimensionsOf(p, p), p, found, (UIntPtr)found.Length, out UIntPtr count));
            Array.Resize(ref found, (int)count);
            return found;
        }

        /// <summary>The numbers of the segments that are at most the radius from a query, in rising order.</summary>
        public long[] Within(T[] p, double radius, T[] to = null)
        {
            for (var numbers = new long[16];;)
            {
                int room = numbers.Length;
                Check(calls.Within(handle, DimensionsOf(p, to), p, to ?? p, radius, numbers, (UIntPtr)room,
                                   out UIntPtr count));
                Array.Resize(ref numbers, (int)count);
                if (numbers.Length <= room)
                    return numbers;
            }
        }

        /// <summary>Whether any segment is at most the radius from a query.</summary>
        public bool AnyWithin(T[] p, double radius, T[] to = null)
        {
            Check(calls.AnyWithin(handle, DimensionsOf(p, to), p, to ?? p, radius, out byte isWithin));
            return isWithin != 0;
        }

        /// <summary>Frees the index now. Otherwise the garbage collector does.</summary>
        public void Dispose() => handle.Dispose();

        static int DimensionsOf(T[] p, T[] to) => Geometry.Dimensions(p, p, to ?? p);
    }

    sealed class IndexHandle : SafeHandle
    {
        public IndexHandle() : base(IntPtr.Zero, true)
        {
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            IndexImports.segdist_index_free(handle);
            return true;
        }
    }

    // An import can't be generic, so each type has a table of its own.
    sealed class IndexCalls<T>
    {
        public delegate Status NewCall(int dimensions, T[] segments, UIntPtr count, out IndexHandle index);
        public delegate Status GetCall(IndexHandle index, int dimensions, long number, T[] ends);
        public delegate Status SegmentCall<R>(IndexHandle index, int dimensions, T[] a, T[] b, out R result);
        public delegate Status KNearestCall(IndexHandle index, int dimensions, T[] p, Nearest[] found, UIntPtr k,
                                            out UIntPtr count);
        public delegate Status WithinCall(IndexHandle index, int dimensions, T[] a, T[] b, double radius,
                                          long[] numbers, UIntPtr capacity, out UIntPtr count);
        public delegate Status AnyWithinCall(IndexHandle index, int dimensions, T[] a, T[] b, double radius,
                                             out byte result);

        public NewCall New;
        public GetCall Get;
        public SegmentCall<long> Insert;
        public SegmentCall<Nearest> Nearest;
        public KNearestCall KNearest;
        public WithinCall Within;
        public AnyWithinCall AnyWithin;
    }

    static class IndexImports
    {
        public static IndexCalls<T> For<T>()
        {
            return Floats as IndexCalls<T> ?? Doubles as IndexCalls<T> ?? Longs as IndexCalls<T> ??
                   throw new NotSupportedException($"an index holds float, double or long, not {typeof(T)}");
        }

        static readonly object Floats = new IndexCalls<float> {
            New = segdist_index_new_f32,
            Get = segdist_index_get_f32,
            Insert = segdist_index_insert_f32,
            Nearest = segdist_index_nearest_f32,
            KNearest = segdist_index_k_nearest_f32,
            Within = segdist_index_within_f32,
            AnyWithin = segdist_index_any_within_f32,
        };

        static readonly object Doubles = new IndexCalls<double> {
            New = segdist_index_new_f64,
            Get = segdist_index_get_f64,
            Insert = segdist_index_insert_f64,
            Nearest = segdist_index_nearest_f64,
            KNearest = segdist_index_k_nearest_f64,
            Within = segdist_index_within_f64,
            AnyWithin = segdist_index_any_within_f64,
        };

        static readonly object Longs = new IndexCalls<long> {
            New = segdist_index_new_i64,
            Get = segdist_index_get_i64,
            Insert = segdist_index_insert_i64,
            Nearest = segdist_index_nearest_i64,
            KNearest = segdist_index_k_nearest_i64,
            Within = segdist_index_within_i64,
            AnyWithin = segdist_index_any_within_i64,
        };

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status segdist_index_count(IndexHandle index, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status segdist_index_remove(IndexHandle index, long number);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void segdist_index_free(IntPtr index);

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_new_f32(int dimensions, float[] segments, UIntPtr count,
                                                   out IndexHandle index);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_get_f32(IndexHandle index, int dimensions, long number, [Out] float[] ends);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_insert_f32(IndexHandle index, int dimensions, float[] a, float[] b,
                                                      out long number);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_nearest_f32(IndexHandle index, int dimensions, float[] a, float[] b,
                                                       out Nearest result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_k_nearest_f32(IndexHandle index, int dimensions, float[] p,
                                                         [Out] Nearest[] found, UIntPtr k, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_within_f32(IndexHandle index, int dimensions, float[] a, float[] b,
                                                      double radius, [Out] long[] numbers, UIntPtr capacity,
                                                      out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_any_within_f32(IndexHandle index, int dimensions, float[] a, float[] b,
                                                          double radius, out byte result);

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_new_f64(int dimensions, double[] segments, UIntPtr count,
                                                   out IndexHandle index);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_get_f64(IndexHandle index, int dimensions, long number, [Out] double[] ends);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_insert_f64(IndexHandle index, int dimensions, double[] a, double[] b,
                                                      out long number);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_nearest_f64(IndexHandle index, int dimensions, double[] a, double[] b,
                                                       out Nearest result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_k_nearest_f64(IndexHandle index, int dimensions, double[] p,
                                                         [Out] Nearest[] found, UIntPtr k, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_within_f64(IndexHandle index, int dimensions, double[] a, double[] b,
                                                      double radius, [Out] long[] numbers, UIntPtr capacity,
                                                      out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_any_within_f64(IndexHandle index, int dimensions, double[] a, double[] b,
                                                          double radius, out byte result);

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_new_i64(int dimensions, long[] segments, UIntPtr count,
                                                   out IndexHandle index);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_get_i64(IndexHandle index, int dimensions, long number, [Out] long[] ends);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_insert_i64(IndexHandle index, int dimensions, long[] a, long[] b,
                                                      out long number);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_nearest_i64(IndexHandle index, int dimensions, long[] a, long[] b,
                                                       out Nearest result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_k_nearest_i64(IndexHandle index, int dimensions, long[] p,
                                                         [Out] Nearest[] found, UIntPtr k, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_within_i64(IndexHandle index, int dimensions, long[] a, long[] b,
                                                      double radius, [Out] long[] numbers, UIntPtr capacity,
                                                      out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_index_any_within_i64(IndexHandle index, int dimensions, long[] a, long[] b,
                                                          double radius, out byte result);
    }
}
