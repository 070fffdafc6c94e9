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
    static float Distance(float px, float py, float ax, float ay, float bx, float by)
    {
        float dx = bx - ax, dy = by - ay, lengthSquared = dx * dx + dy * dy;
        float t = lengthSquared == 0 ? 0 : Math.Min(Math.Max(((px - ax) * dx + (py - ay) * dy) / lengthSquared, 0), 1);
        float x = px - (float)(ax + t * dx), y = py - (float)(ay + t * dy);
        return (float)Math.Sqrt(x * x + y * y);
    }

    static string Answer(string line)
    {
        float[] n = line.Split(' ').Select(word => (float)double.Parse(word, CultureInfo.InvariantCulture)).ToArray();
        return Distance(n[0], n[1], n[2], n[3], n[4], n[5]).ToString("G9", CultureInfo.InvariantCulture);
    }

    static void Main(string[] files) => File.WriteAllLines(files[1], File.ReadLines(files[0]).Select(Answer));
}
