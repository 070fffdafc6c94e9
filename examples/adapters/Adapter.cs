// mcs -r:System.Numerics examples/adapters/Adapter.cs -out:Adapter.exe
// segdist audit --type f32 --world 1e6 --max-abs 0.001 --via-files \
//     -- mono Adapter.exe "{queries}" "{answers}"
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;

// Replace these with your own functions.
static class Distances
{
    static float Share(float part, float whole) => part <= 0 ? 0 : part >= whole ? 1 : part / whole;

    public static float PointToSegment(Vector3 p, Vector3 a, Vector3 b)
    {
        Vector3 ab = b - a, ap = p - a;
        Vector3 offset = ap - ab * Share(Vector3.Dot(ap, ab), Vector3.Dot(ab, ab));
        return (float)Math.Sqrt(Vector3.Dot(offset, offset));
    }

    public static float SegmentToSegment(Vector3 a, Vector3 b, Vector3 c, Vector3 d)
    {
        Vector3 ab = b - a, cd = d - c, ac = c - a, normal = Vector3.Cross(ab, cd);
        Vector3 nearest = ab * Share(Vector3.Dot(Vector3.Cross(ac, cd), normal), Vector3.Dot(normal, normal));
        float fromAb = Math.Min(PointToSegment(a, c, d), PointToSegment(b, c, d));
        float fromCd = Math.Min(PointToSegment(c, a, b), PointToSegment(d, a, b));
        return Math.Min(PointToSegment(nearest, ac, d - a), Math.Min(fromAb, fromCd));
    }
}

static class Adapter
{
    static string Answer(string line)
    {
        float[] n = line.Split(' ').Select(word => (float)double.Parse(word, CultureInfo.InvariantCulture)).ToArray();
        if (!new[] { 6, 8, 9, 12 }.Contains(n.Length))
            throw new FormatException($"this adapter takes P A B or A B C D in 2D or 3D, but got {n.Length} numbers");
        int dim = n.Length > 8 ? 3 : 2;
        Func<int, Vector3> point = i => new Vector3(n[i * dim], n[i * dim + 1], dim == 3 ? n[i * dim + 2] : 0);
        float distance = n.Length == 4 * dim ? Distances.SegmentToSegment(point(0), point(1), point(2), point(3))
                                             : Distances.PointToSegment(point(0), point(1), point(2));
        return distance.ToString("G9", CultureInfo.InvariantCulture);
    }

    static void Main(string[] files) => File.WriteAllLines(files[1], File.ReadLines(files[0]).Select(Answer));
}
