// Holds the C# wrapper to the corpus on stdin, and to its promises about bad input.
using System;
using System.Linq;
using Segdist;

static class Test
{
    static void Expect(bool holds, string what)
    {
        if (!holds)
            throw new Exception(what);
    }

    static void Refuses(Action call, Status status, string words)
    {
        try
        {
            call();
        }
        catch (SegdistException error) when (error.Status == status && error.Message.Contains(words))
        {
            return;
        }
        throw new Exception("nothing was refused with: " + words);
    }

    // The arrays are dynamic so that one body reaches the overloads of every type.
    static void CheckRow<T, F>(string line, int dimensions, Region region, long expected, T[] numbers)
    {
        Func<int, int, dynamic> part = (first, count) =>
            numbers.Skip(first * dimensions).Take(count * dimensions).ToArray();
        dynamic p = part(0, 1), a = part(1, 1), b = part(2, 1), batch = new F[1];
        var tests = new byte[1];

        dynamic distance = Geometry.Distance(p, a, b);
        Projection projection = Geometry.Project(p, a, b);
        Certificate certificate = Geometry.Certify(p, a, b, distance);
        dynamic high = Convert.ChangeType(certificate.High, typeof(F));
        Geometry.Distances(dimensions, p, part(1, 2), batch);
        Geometry.WithinEach(dimensions, p, part(1, 2), high, tests);

        double[] found = { distance, projection.Distance, batch[0], Geometry.SegmentDistance(a, b, p, p) };
        Expect(found.All(value => BitConverter.DoubleToInt64Bits(value) == expected), line);
        Expect(projection.Region == region && certificate.Verdict == Verdict.Correct, line);
        Expect(Geometry.Within(p, a, b, high) && tests[0] == 1, line);
    }

    static int CheckCorpus()
    {
        int rows = 0;
        for (string line; (line = Console.ReadLine()) != null; rows++)
        {
            long[] cells = line.Split(' ').Skip(1).Select(long.Parse).ToArray();
            long[] integers = cells.Skip(3).ToArray();
            double[] doubles = integers.Select(BitConverter.Int64BitsToDouble).ToArray();
            int dimensions = (int)cells[0];
            var region = (Region)cells[1];
            if (line.StartsWith("f32"))
                CheckRow<float, float>(line, dimensions, region, cells[2], doubles.Select(x => (float)x).ToArray());
            else if (line.StartsWith("f64"))
                CheckRow<double, double>(line, dimensions, region, cells[2], doubles);
            else
                CheckRow<long, double>(line, dimensions, region, cells[2], integers);
        }
        return rows;
    }

    static void Main()
    {
        int rows = CheckCorpus();
        Expect(rows == 2640 && Geometry.ThreadIsSound, "the corpus");

        double[] p = { 1, 2 }, a = { 0, 0 }, b = { 4, 0 };
        Projection projection = Geometry.Project(p, a, b);
        Expect(projection.T == 0.25 && projection.X == 1 && projection.Y == 0, "a projection");
        Expect(!Geometry.Within(p, a, b, 1.5), "a radius test");
        Certificate certificate = Geometry.Certify(p, a, b, 2.5, Tolerance.Of(maxAbs: 0.5));
        Expect(certificate.Verdict == Verdict.Close && certificate.Cause == "unexplained", "a certificate");
        Expect(certificate.Ulps == 1UL << 50 && certificate.ErrorBound == 0.5, "its bounds");

        Refuses(() => Geometry.Distance(p, null, b), Status.NullPointer, "null");
        Refuses(() => Geometry.SegmentDistance(p, a, b, new double[3]), Status.InvalidArgument, "differ");
        Refuses(() => Geometry.Distance(p, a, new[] { 0, double.NaN }), Status.NonFinite, "of b");
        Refuses(() => Geometry.Distances(2, new double[6], new double[4], new double[2]), Status.InvalidArgument, "3");
        Refuses(() => Geometry.Distances(2, p, new double[6], new double[1]), Status.InvalidArgument, "cut short");

        const string level = "layer,x,y\nmür,0,0\nspawn,3,4\n";
        LevelReport report = Geometry.CheckLevel(level, "{\"solid\": \"mür\", \"radius\": 6}");
        Expect(!report.Passed && report.Json.Contains("\"layer\":\"mür\""), "a level that fails");
        Expect(Geometry.CheckLevel(level, "{\"solid\": \"mür\", \"radius\": 5}").Passed, "a level that passes");
        Refuses(() => Geometry.CheckLevel("", "{}"), Status.Empty, "empty");
        Console.WriteLine(rows + " rows have the stored bits");
    }
}
