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
        where T : struct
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
        using (var index = new SegmentIndex<T>(dimensions, part(1, 2)))
        {
            ClosestPair pair = Geometry.ClosestPair(p, p, a, b);
            Nearest[] nearest = { index.Nearest(p), index.KNearest(p, 2)[0], Geometry.PolylineDistance(p, part(1, 2)) };
            Expect(nearest.All(near => near.Distance == projection.Distance && near.Y == projection.Y), line);
            Expect(pair.Distance == projection.Distance && pair.SecondZ == projection.Z, line);
            Expect(index.AnyWithin(p, certificate.High) && index.Within(p, certificate.High).Length == 1, line);
            Expect(index.Insert(b, p) == 1 && index.Get(1).Last().Equals(p[dimensions - 1]), line);
        }
        if (dimensions == 2)
        {
            dynamic rings = new T[][] { part(1, 2) };
            Expect(Geometry.SignedDistance(p, rings) == distance, line);
            Expect(Geometry.PointInPolygon(a, rings) == PolygonLocation.Boundary, line);
        }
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

    static void CheckShapes()
    {
        float[] room = { 0, 0, 9, 0, 9, 9, 0, 9 }, hole = { 4, 4, 6, 4, 6, 6, 4, 6 }, p = { 5, 5 };
        Expect(Geometry.SignedDistance(p, room) == -4 && Geometry.SignedDistance(p, room, hole) == 1, "a hole");
        Expect(Geometry.PointInPolygon(p, room) == PolygonLocation.Inside, "a location");
        float[] west = { 0, 5 }, east = { 9, 5 }, north = { 5, 9 };
        Expect(Geometry.Orientation(west, east, north) == Turn.Counterclockwise, "a left turn");
        Expect(Geometry.Orientation(east, west, north) == Turn.Clockwise, "a right turn");
        Expect(Geometry.Intersection(west, east, p, north) == Meeting.Touching, "a spur");
        Expect(Geometry.Intersection(west, east, p, west) == Meeting.Overlapping, "an overlap");
        Refuses(() => Geometry.Intersection(west, east, p, new float[3]), Status.InvalidArgument, "2D");
        Refuses(() => Geometry.SignedDistance(new float[3], room), Status.InvalidArgument, "2D");
        Refuses(() => Geometry.SignedDistance(p), Status.Empty, "no rings");
        Refuses(() => Geometry.PolylineDistance(p, new float[3]), Status.InvalidArgument, "cut short");
    }

    static void CheckIndex()
    {
        var index = new SegmentIndex<long>(2);
        for (long x = 0; x < 40; x++)
            index.Insert(new[] { x, 0 }, new[] { x, 1 });
        index.Remove(5);
        long[] p = { 5, 3 };
        Expect(index.Count == 39 && index.Nearest(p).Index == 4 && !index.AnyWithin(p, 2), "a removal");
        Expect(index.Within(p, 2, to: new long[] { 99, 3 }).SequenceEqual(Enumerable.Range(6, 34).Select(x => (long)x)),
               "a long list");
        Refuses(() => index.Remove(5), Status.InvalidArgument, "no segment 5");
        Refuses(() => index.Nearest(new long[3]), Status.InvalidArgument, "3D");
        Refuses(() => new SegmentIndex<double>(2, new double[0]), Status.Empty, "empty");
        index.Dispose();
    }

    static void CheckWays()
    {
        // A thousand bends make more points than the first buffer holds.
        string zigzag = string.Concat(Enumerable.Repeat(".#...#..", 125)),
               gaps = string.Concat(Enumerable.Repeat("...#...#", 125));
        using (var space = new OpenSpace(zigzag + ".\n" + gaps + ".\n", "{\"tiles\": true}"))
        {
            double[] west = { 0.5, 0.5 }, east = { 1000.5, 0.5 };
            Route route = space.Route(west, east, 0.25);
            Expect(route.Points.Length > 1024 && route.Points[route.Points.Length - 2] == 1000.5 && route.Length > 1000,
                   "a route");
            Expect(space.Route(west, east, 0.6) == null && space.Region(west, 0.6) == null, "too large an agent");
            Expect(space.Region(west, 0.5) == space.Region(east, 0.5), "one part");
            Expect(space.Chokepoints(west, east, 0.5).Length == 0 &&
                       space.Chokepoints(west, east, 0.6)[0].Distance == 1,
                   "chokepoints");
            Expect(space.Chokepoints(west, new[] { 1.5, 0.5 }, 0.5) == null, "no way");
        }
    }

    static void CheckCasts()
    {
        double[] p = { 2, 0 }, q = { 12, 4 }, a = { 10, -5 }, b = { 10, 5 };
        Hit hit = Geometry.Cast(p, q, a, b, 0.5).Value;
        Expect(hit.T == 0.75 && hit.ContactX == 10 && hit.NormalX == -1 && hit.StopY == 3, "a hit");
        Expect(Geometry.Cast(p, p, a, b, 0.5) == null, "no hit");
        Offset offset = Geometry.Offset(p, p, a, b);
        Expect(offset.X == -8 && offset.SecondT == 0.5, "an offset");
        using (var index = new SegmentIndex<float>(2, new float[] { 20, 0, 20, 9, 10, -5, 10, 5 }))
        {
            float[] player = { 2, 0 }, goal = { 12, 4 };
            Expect(index.Cast(player, goal, 0.5f).Value.Index == 1, "the first hit");
            index.Slide(player, goal, 0.5f, player);
            Expect(player.SequenceEqual(new[] { 9.5f, 4 }), "a slide");
            Refuses(() => index.Slide(player, goal, 0.5f, new float[1]), Status.InvalidArgument, "differ");
        }
    }

    static void CheckSpace()
    {
        using (var space = new OpenSpace("..#.\n.~#.\n", "{\"tiles\": true}"))
        {
            double[] p = { 1, 1 }, inWall = { 2.25, 1 };
            Expect(space.Clearance(inWall) == -0.25 && space.Region(inWall) == null && space.Region(p) >= 0, "a space");
            Expect(space.Fits(p, 1) && space.WidestRadius(p, new[] { 1, 1.5 }) == 0.5, "its room");
            Expect(space.Walls().Count(wall => wall.Layer == "#" && wall.AX == wall.BX) == 2, "its walls");
            Expect(space.Warnings.Single().Contains("~"), "its warnings");
            Refuses(() => space.Clearance(new double[1]), Status.InvalidArgument, "not 1");
        }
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
        const string fenced = "#####\n#S~E#\n#####\n";
        const string grid = "{\"tiles\": true, \"start\": \"S\", \"goal\": \"E\"}";
        LevelReport doubted = Geometry.CheckLevel(fenced, grid);
        Expect(!doubted.Passed && doubted.Verdict == "undecided" && report.Verdict == "failed", "verdicts");
        const string western = "{\"solid\": \"mür\", \"radius\": 5, \"encoding\": \"windows-1252\"}";
        byte[] bytes = level.Select(letter => (byte)letter).ToArray();
        Expect(Geometry.CheckLevel(bytes, western).Passed, "bytes are decoded");
        Expect(Geometry.CheckLevel(level, western).Passed, "text is not decoded again");
        using (var space = new OpenSpace(bytes, western)) Expect(space.Walls()[0].Layer == "mür", "a space from bytes");
        Refuses(() => Geometry.CheckLevel("", "{}"), Status.Empty, "empty");
        CheckShapes();
        CheckIndex();
        CheckCasts();
        CheckSpace();
        CheckWays();
        Console.WriteLine(rows + " rows have the stored bits");
    }
}
