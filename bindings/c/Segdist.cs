// segdist for C#: correctly rounded, certified point-to-segment distance.
// It is C# 7 without unsafe code, and needs the native library beside it or in Unity's Plugins folder.

using System;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;

namespace Segdist
{
    /// <summary>Why a call failed.</summary>
    public enum Status
    {
        Ok,
        NullPointer,
        NonFinite,
        InvalidArgument,
        Empty,
        Unreadable,
        Internal,
        FloatMode
    }

    /// <summary>The part of a segment that is nearest to a point.</summary>
    public enum Region
    {
        Degenerate,
        Start,
        Interior,
        End
    }

    /// <summary>How a claim compares with the true distance.</summary>
    public enum Verdict
    {
        Wrong,
        Close,
        Correct
    }

    /// <summary>What the native library refused, and why.</summary>
    public sealed class SegdistException : Exception
    {
        public Status Status { get; }

        public SegdistException(Status status, string message) : base(message)
        {
            Status = status;
        }
    }

    /// <summary>Where a point projects onto a segment. X, Y and Z are the closest point.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Projection
    {
        public double T, X, Y, Z, Distance;
        public Region Region;
    }

    /// <summary>What separates close from wrong. Meeting any one limit is enough.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Tolerance
    {
        long maxUlps;
        double maxRel, maxAbs;

        /// <summary>A relative 2^-26 for a double claim, and 2^-12 for a float.</summary>
        public static Tolerance Default => Of();

        /// <summary>A limit of -1 is unset.</summary>
        public static Tolerance Of(long maxUlps = -1, double maxRel = -1, double maxAbs = -1)
        {
            return new Tolerance { maxUlps = maxUlps, maxRel = maxRel, maxAbs = maxAbs };
        }
    }

    /// <summary>The judgement of a claim. Low and High enclose the true distance.</summary>
    [StructLayout(LayoutKind.Sequential, CharSet = CharSet.Ansi)]
    public struct Certificate
    {
        public double Distance, Low, High, ErrorBound;
        public ulong Ulps;
        public Verdict Verdict;
        [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 28)]
        public string Cause;
    }

    /// <summary>Whether a level passed, and the JSON of `segdist check`.</summary>
    public struct LevelReport
    {
        public bool Passed;
        /// <summary>"passed", "failed" or "undecided". The JSON's "doubts" say why a level is undecided.</summary>
        public string Verdict => Regex.Match(Json ?? "", "\"verdict\":\"(\\w+)\"").Groups[1].Value;
        public string Json;
    }

    /// <summary>A point is an array of 2 or 3 numbers. In a batch, a segment is its start and then its end.</summary>
    public static partial class Geometry
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        internal const string Library = "__Internal";
#else
        internal const string Library = "segdist";
#endif
        internal const CallingConvention Cdecl = CallingConvention.Cdecl;

        /// <summary>Whether this thread rounds to nearest and keeps subnormals. No result depends on that.</summary>
        public static bool ThreadIsSound => segdist_thread_is_sound() != 0;

        /// <summary>The correctly rounded distance from p to the segment from a to b.</summary>
        public static float Distance(float[] p, float[] a, float[] b)
        {
            Check(segdist_distance_f32(Dimensions(p, a, b), p, a, b, out float distance));
            return distance;
        }

        /// <summary>Projects p onto the segment from a to b.</summary>
        public static Projection Project(float[] p, float[] a, float[] b)
        {
            Check(segdist_project_f32(Dimensions(p, a, b), p, a, b, out Projection projection));
            return projection;
        }

        /// <summary>Whether the exact distance from p to the segment is at most the radius.</summary>
        public static bool Within(float[] p, float[] a, float[] b, float radius)
        {
            Check(segdist_within_f32(Dimensions(p, a, b), p, a, b, radius, out byte within));
            return within != 0;
        }

        /// <summary>The correctly rounded distance between the segments ab and cd.</summary>
        public static float SegmentDistance(float[] a, float[] b, float[] c, float[] d)
        {
            Dimensions(a, c, d);
            Check(segdist_segment_distance_f32(Dimensions(a, b, c), a, b, c, d, out float distance));
            return distance;
        }

        /// <summary>Judges a claim as the distance from p to the segment from a to b.</summary>
        public static Certificate Certify(float[] p, float[] a, float[] b, float claim, Tolerance? tolerance = null)
        {
            Tolerance limits = tolerance ?? Tolerance.Default;
            Check(segdist_certify_f32(Dimensions(p, a, b), p, a, b, claim, limits, out Certificate certificate));
            return certificate;
        }

        /// <summary>Writes the distance of each point to its segment. A single one pairs with all.</summary>
        public static void Distances(int dimensions, float[] points, float[] segments, float[] results)
        {
            var batch = new Batch(dimensions, points, segments, results);
            Check(segdist_distances_f32(dimensions, points, batch.Points, segments, batch.Segments, results));
        }

        /// <summary>Writes 1 for each query within the radius and 0 for the rest, paired as for Distances.</summary>
        public static void WithinEach(int dimensions, float[] points, float[] segments, float radius, byte[] results)
        {
            var batch = new Batch(dimensions, points, segments, results);
            Check(segdist_within_each_f32(dimensions, points, batch.Points, segments, batch.Segments, radius, results));
        }

        /// <summary>The correctly rounded distance from p to the segment from a to b.</summary>
        public static double Distance(double[] p, double[] a, double[] b)
        {
            Check(segdist_distance_f64(Dimensions(p, a, b), p, a, b, out double distance));
            return distance;
        }

        /// <summary>Projects p onto the segment from a to b.</summary>
        public static Projection Project(double[] p, double[] a, double[] b)
        {
            Check(segdist_project_f64(Dimensions(p, a, b), p, a, b, out Projection projection));
            return projection;
        }

        /// <summary>Whether the exact distance from p to the segment is at most the radius.</summary>
        public static bool Within(double[] p, double[] a, double[] b, double radius)
        {
            Check(segdist_within_f64(Dimensions(p, a, b), p, a, b, radius, out byte within));
            return within != 0;
        }

        /// <summary>The correctly rounded distance between the segments ab and cd.</summary>
        public static double SegmentDistance(double[] a, double[] b, double[] c, double[] d)
        {
            Dimensions(a, c, d);
            Check(segdist_segment_distance_f64(Dimensions(a, b, c), a, b, c, d, out double distance));
            return distance;
        }

        /// <summary>Judges a claim as the distance from p to the segment from a to b.</summary>
        public static Certificate Certify(double[] p, double[] a, double[] b, double claim, Tolerance? tolerance = null)
        {
            Tolerance limits = tolerance ?? Tolerance.Default;
            Check(segdist_certify_f64(Dimensions(p, a, b), p, a, b, claim, limits, out Certificate certificate));
            return certificate;
        }

        /// <summary>Writes the distance of each point to its segment. A single one pairs with all.</summary>
        public static void Distances(int dimensions, double[] points, double[] segments, double[] results)
        {
            var batch = new Batch(dimensions, points, segments, results);
            Check(segdist_distances_f64(dimensions, points, batch.Points, segments, batch.Segments, results));
        }

        /// <summary>Writes 1 for each query within the radius and 0 for the rest, paired as for Distances.</summary>
        public static void WithinEach(int dimensions, double[] points, double[] segments, double radius, byte[] results)
        {
            var batch = new Batch(dimensions, points, segments, results);
            Check(segdist_within_each_f64(dimensions, points, batch.Points, segments, batch.Segments, radius, results));
        }

        /// <summary>The correctly rounded distance from p to the segment from a to b.</summary>
        public static double Distance(long[] p, long[] a, long[] b)
        {
            Check(segdist_distance_i64(Dimensions(p, a, b), p, a, b, out double distance));
            return distance;
        }

        /// <summary>Projects p onto the segment from a to b.</summary>
        public static Projection Project(long[] p, long[] a, long[] b)
        {
            Check(segdist_project_i64(Dimensions(p, a, b), p, a, b, out Projection projection));
            return projection;
        }

        /// <summary>Whether the exact distance from p to the segment is at most the radius.</summary>
        public static bool Within(long[] p, long[] a, long[] b, double radius)
        {
            Check(segdist_within_i64(Dimensions(p, a, b), p, a, b, radius, out byte within));
            return within != 0;
        }

        /// <summary>The correctly rounded distance between the segments ab and cd.</summary>
        public static double SegmentDistance(long[] a, long[] b, long[] c, long[] d)
        {
            Dimensions(a, c, d);
            Check(segdist_segment_distance_i64(Dimensions(a, b, c), a, b, c, d, out double distance));
            return distance;
        }

        /// <summary>Judges a claim as the distance from p to the segment from a to b.</summary>
        public static Certificate Certify(long[] p, long[] a, long[] b, double claim, Tolerance? tolerance = null)
        {
            Tolerance limits = tolerance ?? Tolerance.Default;
            Check(segdist_certify_i64(Dimensions(p, a, b), p, a, b, claim, limits, out Certificate certificate));
            return certificate;
        }

        /// <summary>Writes the distance of each point to its segment. A single one pairs with all.</summary>
        public static void Distances(int dimensions, long[] points, long[] segments, double[] results)
        {
            var batch = new Batch(dimensions, points, segments, results);
            Check(segdist_distances_i64(dimensions, points, batch.Points, segments, batch.Segments, results));
        }

        /// <summary>Writes 1 for each query within the radius and 0 for the rest, paired as for Distances.</summary>
        public static void WithinEach(int dimensions, long[] points, long[] segments, double radius, byte[] results)
        {
            var batch = new Batch(dimensions, points, segments, results);
            Check(segdist_within_each_i64(dimensions, points, batch.Points, segments, batch.Segments, radius, results));
        }

        /// <summary>Checks a level's text. The settings are a JSON object, such as {"radius": 0.5}.</summary>
        public static LevelReport CheckLevel(string level, string settings) => CheckLevel(LevelBytes(level), settings);

        /// <summary>Checks the bytes of a level's file, such as a PNG, or text in any encoding.</summary>
        public static LevelReport CheckLevel(byte[] level, string settings)
        {
            byte[] ended = SettingsBytes(settings);
            Check(
                segdist_check_level(level, Count(nameof(level), level, 1), ended, out byte passed, out IntPtr report));
            try
            {
                return new LevelReport { Passed = passed != 0, Json = Text(report) };
            }
            finally
            {
                segdist_free_report(report);
            }
        }

        // A string is decoded already, and a byte-order mark outranks the "encoding" setting.
        internal static byte[] LevelBytes(string level)
        {
            if (level == null)
                throw new ArgumentNullException(nameof(level));
            return Encoding.UTF8.GetBytes("\uFEFF" + level.TrimStart('\uFEFF'));
        }

        internal static byte[] SettingsBytes(string settings)
        {
            if (settings == null || settings.IndexOf('\0') >= 0)
                throw new ArgumentException("the settings must be text without NUL", nameof(settings));
            return Encoding.UTF8.GetBytes(settings + "\0");
        }

        // The native library trusts lengths, so they are checked here.
        internal static int Dimensions(Array first, Array second, Array third)
        {
            if (first == null || second == null || third == null)
                throw new SegdistException(Status.NullPointer, "a point is null");
            if (first.Length != second.Length || first.Length != third.Length)
                throw new SegdistException(Status.InvalidArgument, "the points differ in their number of coordinates");
            return first.Length;
        }

        internal static UIntPtr Count(string name, Array numbers, int size)
        {
            if (numbers == null)
                throw new SegdistException(Status.NullPointer, $"{name} is null");
            if (numbers.Length % size != 0)
                throw new SegdistException(Status.InvalidArgument, $"the last of the {name} is cut short");
            return (UIntPtr)(numbers.Length / size);
        }

        internal static int RequireDimensions(int dimensions)
        {
            if (dimensions != 2 && dimensions != 3)
                throw new SegdistException(Status.InvalidArgument, $"dimensions must be 2 or 3, not {dimensions}");
            return dimensions;
        }

        internal static int Dimensions(Array p) => RequireDimensions(Dimensions(p, p, p));

        internal static T[] Planar<T>(T[] p)
        {
            if (Dimensions(p) != 2)
                throw new SegdistException(Status.InvalidArgument, "the point must be 2D");
            return p;
        }

        struct Batch
        {
            public readonly UIntPtr Points, Segments;

            public Batch(int dimensions, Array points, Array segments, Array results)
            {
                Points = Count(nameof(points), points, RequireDimensions(dimensions));
                Segments = Count(nameof(segments), segments, 2 * dimensions);
                UIntPtr count = Points == (UIntPtr)1 ? Segments : Points;
                if (Count(nameof(results), results, 1) != count)
                    throw new SegdistException(Status.InvalidArgument, $"results needs a length of {count}");
            }
        }

        internal static void Check(Status status)
        {
            if (status != Status.Ok)
                throw new SegdistException(status, Text(segdist_last_error()));
        }

        // Marshal.PtrToStringUTF8 is missing from the .NET Standard 2.0 of older Unity versions.
        internal static string Text(IntPtr utf8)
        {
            int length = 0;
            while (Marshal.ReadByte(utf8, length) != 0)
                length++;
            var bytes = new byte[length];
            Marshal.Copy(utf8, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_distance_f32(int dimensions, float[] p, float[] a, float[] b, out float result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_project_f32(int dimensions, float[] p, float[] a, float[] b,
                                                 out Projection result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_within_f32(int dimensions, float[] p, float[] a, float[] b, float radius,
                                                out byte result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_segment_distance_f32(int dimensions, float[] a, float[] b, float[] c, float[] d,
                                                          out float result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_certify_f32(int dimensions, float[] p, float[] a, float[] b, float claim,
                                                 Tolerance tolerance, out Certificate result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_distances_f32(int dimensions, float[] points, UIntPtr pointCount, float[] segments,
                                                   UIntPtr segmentCount, [Out] float[] results);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_within_each_f32(int dimensions, float[] points, UIntPtr pointCount,
                                                     float[] segments, UIntPtr segmentCount, float radius,
                                                     [Out] byte[] results);

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_distance_f64(int dimensions, double[] p, double[] a, double[] b,
                                                  out double result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_project_f64(int dimensions, double[] p, double[] a, double[] b,
                                                 out Projection result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_within_f64(int dimensions, double[] p, double[] a, double[] b, double radius,
                                                out byte result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_segment_distance_f64(int dimensions, double[] a, double[] b, double[] c,
                                                          double[] d, out double result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_certify_f64(int dimensions, double[] p, double[] a, double[] b, double claim,
                                                 Tolerance tolerance, out Certificate result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_distances_f64(int dimensions, double[] points, UIntPtr pointCount,
                                                   double[] segments, UIntPtr segmentCount, [Out] double[] results);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_within_each_f64(int dimensions, double[] points, UIntPtr pointCount,
                                                     double[] segments, UIntPtr segmentCount, double radius,
                                                     [Out] byte[] results);

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_distance_i64(int dimensions, long[] p, long[] a, long[] b, out double result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_project_i64(int dimensions, long[] p, long[] a, long[] b, out Projection result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_within_i64(int dimensions, long[] p, long[] a, long[] b, double radius,
                                                out byte result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_segment_distance_i64(int dimensions, long[] a, long[] b, long[] c, long[] d,
                                                          out double result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_certify_i64(int dimensions, long[] p, long[] a, long[] b, double claim,
                                                 Tolerance tolerance, out Certificate result);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_distances_i64(int dimensions, long[] points, UIntPtr pointCount, long[] segments,
                                                   UIntPtr segmentCount, [Out] double[] results);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_within_each_i64(int dimensions, long[] points, UIntPtr pointCount, long[] segments,
                                                     UIntPtr segmentCount, double radius, [Out] byte[] results);

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status segdist_check_level(byte[] level, UIntPtr length, byte[] settings, out byte passed,
                                                 out IntPtr report);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern void segdist_free_report(IntPtr report);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern IntPtr segdist_last_error();
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern byte segdist_thread_is_sound();
    }
}
