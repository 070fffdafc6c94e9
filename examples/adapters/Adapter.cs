// mcs examples/adapters/Adapter.cs -out:Adapter.exe
// segdist audit --type f32 --world 1e6 --max-abs 0.001 --via-files \
//     -- mono Adapter.exe "{queries}" "{answers}"
using System;
using System.Globalization;
using System.IO;
using System.Linq;

static class Adapter
{
    // Replace this with your own function.
    static float Distance(float[] p, float[] a, float[] b)
    {
        float[] ab = Minus(b, a);
        float lengthSquared = Dot(ab, ab);
        float t = lengthSquared == 0 ? 0 : Math.Min(Math.Max(Dot(Minus(p, a), ab) / lengthSquared, 0), 1);
        float[] offset = Minus(p, a.Zip(ab, (start, step) => (float)(start + t * step)).ToArray());
        return (float)Math.Sqrt(Dot(offset, offset));
    }

    static float[] Minus(float[] x, float[] y) => x.Zip(y, (u, v) => u - v).ToArray();

    static float Dot(float[] x, float[] y) => x.Zip(y, (u, v) => u * v).Aggregate((u, v) => u + v);

    static string Answer(string line)
    {
        float[] n = line.Split(' ').Select(word => (float)double.Parse(word, CultureInfo.InvariantCulture)).ToArray();
        if (n.Length != 6 && n.Length != 9)
            throw new FormatException($"this adapter takes P A B in 2D or 3D, but got {n.Length} numbers");
        Func<int, float[]> point = number => n.Skip(number * n.Length / 3).Take(n.Length / 3).ToArray();
        return Distance(point(0), point(1), point(2)).ToString("G9", CultureInfo.InvariantCulture);
    }

    static void Main(string[] files) => File.WriteAllLines(files[1], File.ReadLines(files[0]).Select(Answer));
}
