// Holds the C library to the corpus on stdin, and to its promises about bad input.
#include <errno.h>
#include <fenv.h>
#include <inttypes.h>
#include <math.h>
#include <segdist.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

// Enough copies of a query to fill more than one chunk of a batch.
#define COPIES 300

static const SegdistTolerance UNSET = {-1, -1, -1};
static int rows;

#define EXPECT(condition)                                                                                    \
    if (!(condition)) {                                                                                      \
        printf("line %d, after row %d: %s\n%s\n", __LINE__, rows, #condition, segdist_last_error());         \
        exit(1);                                                                                             \
    }
#define OK(...) EXPECT((__VA_ARGS__) == SEGDIST_STATUS_OK)
#define REFUSES(call, status, words)                                                                         \
    EXPECT((call) == SEGDIST_STATUS_##status && strstr(segdist_last_error(), words))

static double from_bits(int64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static bool has_bits(double value, int64_t bits) { return memcmp(&value, &bits, sizeof value) == 0; }

static bool same_point(const double *p, const double *q) {
    return p[0] == q[0] && p[1] == q[1] && p[2] == q[2];
}

#define CHECK_ROW(name, Type, Float, convert)                                                                \
    static void check_##name(int dimensions, int region, int64_t expected, const int64_t *cells) {           \
        Type numbers[9], points[3 * COPIES];                                                                 \
        for (int i = 0; i < 3 * dimensions; i++) numbers[i] = (Type)convert(cells[i]);                       \
        for (int i = 0; i < dimensions * COPIES; i++) points[i] = numbers[i % dimensions];                   \
        const Type *p = numbers, *a = p + dimensions, *b = a + dimensions;                                   \
        Float distance, paired, batch[COPIES];                                                               \
        SegdistProjection projection;                                                                        \
        SegdistCertificate certificate;                                                                      \
        bool within, tests[COPIES];                                                                          \
                                                                                                             \
        OK(segdist_distance_##name(dimensions, p, a, b, &distance));                                         \
        OK(segdist_segment_distance_##name(dimensions, a, b, p, p, &paired));                                \
        OK(segdist_project_##name(dimensions, p, a, b, &projection));                                        \
        OK(segdist_certify_##name(dimensions, p, a, b, distance, UNSET, &certificate));                      \
        OK(segdist_distances_##name(dimensions, points, COPIES, a, 1, batch));                               \
        EXPECT(has_bits(distance, expected) && has_bits(paired, expected));                                  \
        EXPECT(has_bits(projection.distance, expected) && (int)projection.region == region);                 \
        EXPECT(certificate.verdict == SEGDIST_VERDICT_CORRECT && certificate.cause[0] == 0);                 \
        EXPECT(has_bits(batch[0], expected) && has_bits(batch[COPIES - 1], expected));                       \
                                                                                                             \
        SegdistClosestPair pair;                                                                             \
        SegdistNearest on_chain, indexed;                                                                    \
        SegdistIndex *index;                                                                                 \
        OK(segdist_closest_pair_##name(dimensions, p, p, a, b, &pair));                                      \
        OK(segdist_polyline_distance_##name(dimensions, p, a, 2, &on_chain));                                \
        OK(segdist_index_new_##name(dimensions, a, 1, &index));                                              \
        OK(segdist_index_nearest_##name(index, dimensions, p, p, &indexed));                                 \
        segdist_index_free(index);                                                                           \
        EXPECT(has_bits(pair.distance, expected) && same_point(pair.on_second, projection.closest));         \
        EXPECT(has_bits(on_chain.distance, expected) && same_point(on_chain.closest, projection.closest));   \
        EXPECT(has_bits(indexed.distance, expected) && same_point(indexed.closest, projection.closest));     \
        if (dimensions == 2) {                                                                               \
            OK(segdist_signed_distance_##name(p, a, (size_t[]){2}, 1, &paired));                             \
            EXPECT(has_bits(paired, expected));                                                              \
        }                                                                                                    \
                                                                                                             \
        const double *enclosure = certificate.enclosure;                                                     \
        OK(segdist_within_##name(dimensions, p, a, b, (Float)enclosure[1], &within));                        \
        OK(segdist_within_each_##name(dimensions, points, COPIES, a, 1, (Float)enclosure[0], tests));        \
        EXPECT(within &&tests[COPIES - 1] == (enclosure[0] == enclosure[1]));                                \
    }
CHECK_ROW(f32, float, float, from_bits)
CHECK_ROW(f64, double, double, from_bits)
CHECK_ROW(i64, int64_t, double, +)

static void check_corpus(void) {
    char type[4];
    int dimensions, region;
    int64_t expected, cells[9];
    while (scanf("%3s %d %d %" SCNd64, type, &dimensions, &region, &expected) == 4) {
        for (int i = 0; i < 3 * dimensions; i++) EXPECT(scanf("%" SCNd64, &cells[i]) == 1);
        if (!strcmp(type, "f32")) check_f32(dimensions, region, expected, cells);
        if (!strcmp(type, "f64")) check_f64(dimensions, region, expected, cells);
        if (!strcmp(type, "i64")) check_i64(dimensions, region, expected, cells);
        rows++;
    }
    EXPECT(rows == 2640);
}

static void check_fields(void) {
    const double p[] = {1, 2, 0}, ends[] = {0, 0, 4, 0, 0, 0, 0, 4};
    SegdistProjection projection;
    OK(segdist_project_f64(2, p, ends, ends + 2, &projection));
    EXPECT(projection.t == 0.25 && projection.closest[0] == 1 && projection.closest[2] == 0);

    double out[2];
    OK(segdist_distances_f64(2, p, 1, ends, 2, out));
    EXPECT(out[0] == 2 && out[1] == 1);

    SegdistCertificate certificate;
    OK(segdist_certify_f64(2, p, ends, ends + 2, 2.5, UNSET, &certificate));
    EXPECT(certificate.verdict == SEGDIST_VERDICT_WRONG && certificate.error_bound == 0.5);
    EXPECT(certificate.ulps == UINT64_C(1) << 50 && !strcmp(certificate.cause, "unexplained"));
    OK(segdist_certify_f64(2, p, ends, ends + 2, 2.5, (SegdistTolerance){-1, -1, 0.5}, &certificate));
    EXPECT(certificate.verdict == SEGDIST_VERDICT_CLOSE);
}

static void check_refusals(void) {
    const double good[] = {0, 0, 1, 1, 2, 2}, bad[] = {0, 0, 9, NAN, 9, 9};
    double out[3];
    bool tests[3];
    SegdistCertificate certificate;
    REFUSES(segdist_distance_f64(2, good, NULL, good, out), NULL_POINTER, "a is null");
    REFUSES(segdist_distance_f64(2, good, good, good, NULL), NULL_POINTER, "out is null");
    REFUSES(segdist_distance_f64(4, good, good, good, out), INVALID_ARGUMENT, "2 or 3, not 4");
    REFUSES(segdist_segment_distance_f64(2, good, good, bad + 2, good, out), NON_FINITE, "of c is NaN");
    REFUSES(segdist_within_f64(2, good, good, good, NAN, tests), INVALID_ARGUMENT, "radius");
    REFUSES(segdist_certify_f64(2, good, good, good, 0, (SegdistTolerance){-1, -2, -1}, &certificate),
            INVALID_ARGUMENT, "relative");
    REFUSES(segdist_distances_f64(2, good, 3, NULL, 1, out), NULL_POINTER, "segments is null");
    REFUSES(segdist_distances_f64(2, good, 3, good, 0, out), INVALID_ARGUMENT, "must be equal");
    REFUSES(segdist_distances_f64(2, good, SIZE_MAX, good, 1, out), INVALID_ARGUMENT,
            "no array is that long");
    OK(segdist_distances_f64(2, NULL, 0, good, 1, NULL));

    REFUSES(segdist_distances_f64(2, bad, 3, good, 1, out), NON_FINITE, "query 1: a coordinate of the point");
    EXPECT(out[0] == 0 && isnan(out[1]) && out[2] == sqrt(128));
    REFUSES(segdist_within_each_f64(2, bad, 3, good, 1, 1, tests), NON_FINITE, "query 1");
    EXPECT(tests[0] && tests[1] && !tests[2]);
}

// Wherever the results go, they are right or refused.
static void check_overlaps(void) {
    enum { COUNT = 1000 };
    static double room[6 * COUNT];
    double *points = room + COUNT, *floor = room + 3 * COUNT;
    for (int offset = -COUNT; offset <= 2 * COUNT + 4; offset++) {
        for (int i = 0; i < COUNT; i++) points[2 * i] = 0, points[2 * i + 1] = i;
        memcpy(floor, (double[]){-1, 0, 1, 0}, sizeof(double[4]));
        if (segdist_distances_f64(2, points, COUNT, floor, 1, points + offset) != SEGDIST_STATUS_OK) {
            EXPECT(offset > 0 && offset < 2 * COUNT && strstr(segdist_last_error(), "out overlaps points"));
            EXPECT(points[2 * COUNT - 1] == COUNT - 1);
            continue;
        }
        for (int i = 0; i < COUNT; i++) EXPECT(points[offset + i] == i);
    }
    REFUSES(segdist_within_each_f64(2, floor, 1, room, COUNT, 1, (bool *)(room + 2 * COUNT)),
            INVALID_ARGUMENT, "out overlaps segments");
}

static void check_shapes(void) {
    const int64_t room[] = {0, 0, 9, 0, 9, 9, 0, 9, /* its hole */ 4, 4, 6, 4, 6, 6, 4, 6};
    const int64_t spots[] = {5, 5, 4, 5, 1, 5};
    const size_t sizes[] = {4, 4};
    double distance;
    SegdistLocation location;
    for (int i = 0; i < 3; i++) {
        OK(segdist_signed_distance_i64(spots + 2 * i, room, sizes, 2, &distance));
        OK(segdist_point_in_polygon_i64(spots + 2 * i, room, sizes, 2, &location));
        EXPECT(distance == 1 - i && (int)location == i);
    }
    SegdistNearest nearest;
    OK(segdist_polyline_distance_i64(2, spots + 4, room, 4, &nearest));
    EXPECT(nearest.index == 2 && nearest.distance == 4 && nearest.closest[1] == 9);
    SegdistClosestPair pair;
    OK(segdist_closest_pair_i64(2, room, room + 2, room + 8, room + 12, &pair));
    EXPECT(same_point(pair.on_first, (double[]){4, 0, 0}) && same_point(pair.on_second, (double[]){4, 4, 0}));

    REFUSES(segdist_polyline_distance_i64(2, spots, NULL, 0, &nearest), EMPTY, "no vertices");
    REFUSES(segdist_signed_distance_i64(spots, room, (size_t[]){4, 0}, 2, &distance), EMPTY, "ring 1");
    REFUSES(segdist_signed_distance_i64(spots, room, (size_t[]){4, SIZE_MAX}, 2, &distance), INVALID_ARGUMENT,
            "ring_sizes");
    REFUSES(segdist_point_in_polygon_f32((float[]){0, 0}, (float[]){0, NAN}, (size_t[]){1}, 1, &location),
            NON_FINITE, "ring 0, vertex 0");
}

static void check_planar(void) {
    const int64_t far = INT64_C(1) << 62, origin[] = {0, 0}, end[] = {far, far + 1};
    const int64_t others[] = {far + 1, far + 2, 0, 0, far - 1, far};
    SegdistOrientation turn;
    for (int i = 0; i < 3; i++) {
        OK(segdist_orientation_i64(origin, end, others + 2 * i, &turn));
        EXPECT((int)turn == i - 1);
    }
    const double a[] = {0, 0}, b[] = {4, 4},
                 seconds[][4] = {{0, 1e-300, 0, 1}, {1, 1, 1, 9}, {0, 4, 4, 0}, {9, 9, 3, 3}};
    SegdistIntersection meeting;
    for (int i = 0; i < 4; i++) {
        OK(segdist_intersection_f64(a, b, seconds[i], seconds[i] + 2, &meeting));
        EXPECT((int)meeting == i);
    }
    REFUSES(segdist_orientation_f32((float[]){0, 0}, (float[]){0, NAN}, (float[]){1, 1}, &turn), NON_FINITE,
            "second");
}

static void check_index(void) {
    const double posts[] = {0, 0, 0, 1, 5, 0, 5, 1, 9, 0, 9, 1}, p[] = {6, 0}, q[] = {6, 9};
    SegdistIndex *index;
    SegdistNearest nearest[4];
    uint64_t numbers[2] = {7, 7};
    size_t count;
    double ends[4];
    bool is_near;
    OK(segdist_index_new_f64(2, posts, 3, &index));
    OK(segdist_index_remove(index, 1));
    OK(segdist_index_insert_f64(index, 2, q, q, numbers));
    OK(segdist_index_get_f64(index, 2, 2, ends));
    OK(segdist_index_count(index, &count));
    EXPECT(numbers[0] == 3 && count == 3 && !memcmp(ends, posts + 8, sizeof ends));
    OK(segdist_index_k_nearest_f64(index, 2, p, nearest, 4, &count));
    EXPECT(count == 3 && nearest[0].index == 2 && nearest[1].distance == 6 && nearest[2].closest[1] == 9);
    OK(segdist_index_within_f64(index, 2, p, q, 3, numbers, 1, &count));
    EXPECT(count == 2 && numbers[0] == 2 && numbers[1] == 7);
    OK(segdist_index_any_within_f64(index, 2, p, p, 2.9, &is_near));
    EXPECT(!is_near);

    REFUSES(segdist_index_remove(index, 1), INVALID_ARGUMENT, "no segment 1");
    REFUSES(segdist_index_nearest_f64(index, 3, posts, posts, nearest), INVALID_ARGUMENT,
            "is f64 in 2D, but the call is f64 in 3D");
    REFUSES(segdist_index_get_f32(index, 2, 0, (float[4]){0}), INVALID_ARGUMENT, "the call is f32");
    REFUSES(segdist_index_insert_f64(index, 2, p, (double[]){0, NAN}, numbers), NON_FINITE, "NaN");
    REFUSES(segdist_index_insert_f64(index, 2, p, p, NULL), NULL_POINTER, "out is null");
    REFUSES(segdist_index_any_within_f64(index, 2, p, p, NAN, &is_near), INVALID_ARGUMENT, "radius");
    OK(segdist_index_count(index, &count));
    EXPECT(count == 3);
    segdist_index_free(index);

    REFUSES(segdist_index_new_f64(4, posts, 1, &index), INVALID_ARGUMENT, "2 or 3");
    REFUSES(segdist_index_count(index, &count), NULL_POINTER, "index is null");
    OK(segdist_index_new_f64(2, NULL, 0, &index));
    REFUSES(segdist_index_nearest_f64(index, 2, p, p, nearest), EMPTY, "empty");
    segdist_index_free(index);
    segdist_index_free(NULL);
}

static void check_casts(void) {
    const float walls[] = {20, 0, 20, 9, 10, -5, 10, 5}, q[] = {12, 4};
    float p[] = {2, 0};
    SegdistHit hit;
    OK(segdist_cast_f32(2, p, q, walls + 4, walls + 6, 0.5f, &hit));
    EXPECT(hit.is_hit && hit.t == 0.75 && same_point(hit.stop, (double[]){9.5, 3, 0}));
    EXPECT(same_point(hit.contact, (double[]){10, 3, 0}) && same_point(hit.normal, (double[]){-1, 0, 0}));
    const double above[] = {0, 0, 9}, below[] = {0, 0, 1}, a[] = {-1, 3, 3}, b[] = {1, 3, 3};
    OK(segdist_cast_f64(3, above, below, a, b, 3, &hit));
    EXPECT(!hit.is_hit && hit.t == 1 && same_point(hit.stop, below));
    REFUSES(segdist_cast_f64(3, above, below, a, b, -1, &hit), INVALID_ARGUMENT, "radius");

    SegdistIndex *index;
    OK(segdist_index_new_f32(2, walls, 2, &index));
    OK(segdist_index_cast_f32(index, 2, p, q, 0.5f, &hit));
    OK(segdist_index_slide_f32(index, 2, p, q, 0.5f, p));
    EXPECT(hit.index == 1 && p[0] == 9.5f && p[1] == 4);
    REFUSES(segdist_index_cast_f64(index, 3, above, below, 1, &hit), INVALID_ARGUMENT, "f32 in 2D");
    segdist_index_free(index);

    SegdistOffset offset;
    OK(segdist_offset_f64(3, above, below, a, b, &offset));
    EXPECT(same_point(offset.offset, (double[]){0, -3, 0}) && offset.t[0] == 0.75 && offset.t[1] == 0.5);
}

static void check_ways(void) {
    const char *level = "...#...#.\n...#...#.\n.......#.\n";
    const double west[] = {1.5, 1.5}, east[] = {5.5, 1.5}, sealed[] = {8.5, 1.5};
    SegdistSpace *space;
    SegdistChokepoint gaps[2];
    double points[2 * 32], length;
    size_t count;
    int64_t parts[2], found;
    OK(segdist_space_new(level, strlen(level), "{\"tiles\": true}", &space));
    OK(segdist_space_route(space, west, east, 0.5, points, 32, &count, &length));
    EXPECT(count > 3 && count <= 32 && points[2 * count - 2] == 5.5 && length > 4.6 && length < 4.7);
    OK(segdist_space_route(space, west, east, 0.6, NULL, 0, &count, &length));
    EXPECT(count == 0 && isinf(length));
    OK(segdist_space_region_for(space, west, 0.6, &parts[0]));
    OK(segdist_space_region_for(space, east, 0.6, &parts[1]));
    EXPECT(parts[0] >= 0 && parts[1] >= 0 && parts[0] != parts[1]);
    OK(segdist_space_chokepoints(space, west, east, 0.6, gaps, 2, &found));
    EXPECT(found == 2 && gaps[0].distance == 1 && gaps[0].from[0] == 3 && gaps[1].to[0] == 4);
    OK(segdist_space_chokepoints(space, west, sealed, 0.6, gaps, 2, &found));
    EXPECT(found == -1);
    REFUSES(segdist_space_route(space, west, east, -1, points, 32, &count, &length), INVALID_ARGUMENT, "-1");
    segdist_space_free(space);
}

static void check_space(void) {
    const char *level = "..#.\n.~#.\n", *warnings;
    const double p[] = {1, 1}, in_wall[] = {2.25, 1};
    SegdistSpace *space;
    SegdistWall walls[8];
    size_t count;
    double clearance, radius;
    int64_t region;
    bool fits;
    OK(segdist_space_new(level, strlen(level), "{\"tiles\": true}", &space));
    OK(segdist_space_clearance(space, in_wall, &clearance));
    OK(segdist_space_region(space, in_wall, &region));
    OK(segdist_space_fits(space, p, 1, &fits));
    OK(segdist_space_widest_radius(space, p, (double[]){1, 1.5}, &radius));
    EXPECT(clearance == -0.25 && region == -1 && fits && radius == 0.5);
    OK(segdist_space_warnings(space, &warnings));
    OK(segdist_space_walls(space, walls, 8, &count));
    int of_rock = 0;
    for (int i = 0; i < 8; i++) of_rock += !strcmp(walls[i].layer, "#") && walls[i].a[0] == walls[i].b[0];
    EXPECT(count == 8 && of_rock == 2 && strstr(warnings, "\"~\"\n"));
    REFUSES(segdist_space_fits(space, p, -1, &fits), INVALID_ARGUMENT, "-1");
    REFUSES(segdist_space_clearance(space, (double[]){NAN, 0}, &clearance), NON_FINITE, "NaN");
    segdist_space_free(space);
    check_ways();
    REFUSES(segdist_space_new(level, strlen(level), "{}", &space), UNREADABLE, "tiles");
    REFUSES(segdist_space_clearance(space, p, &clearance), NULL_POINTER, "space is null");
}

// Rust's own functions of these names set no errno.
static void check_the_host_keeps_its_libm(void) {
    volatile double negative = -1, zero = 0;
    errno = 0;
    EXPECT(isnan(sqrt(negative)) && errno == EDOM);
    errno = 0;
    EXPECT(isnan(fmod(1, zero)) && errno == EDOM);
}

static void check_levels(void) {
    const char *level = "S.#.E\n.....\n";
    const char *tiles = "{\"tiles\": true, \"start\": \"S\", \"goal\": \"E\", \"radius\": 0.5}";
    bool passed;
    char *report;
    OK(segdist_check_level(level, strlen(level), tiles, &passed, &report));
    EXPECT(passed && strstr(report, "\"widest_radius\":0.5"));
    segdist_free_report(report);
    OK(segdist_check_level(level, 6, tiles, &passed, &report));
    EXPECT(!passed && strstr(report, "\"rule\":\"unreachable\""));
    EXPECT(strstr(report, "\"barrier\":{\"distance\":1.0"));
    segdist_free_report(report);
    const char *connected = "{\"tiles\": true, \"connected\": true, \"weld\": 1e-9}";
    OK(segdist_check_level(level, 6, connected, &passed, &report));
    EXPECT(!passed && strstr(report, "\"area\":2.0") && strstr(report, "\"welded\":0"));
    segdist_free_report(report);

    passed = true;
    REFUSES(segdist_check_level("POINT (0", 8, "{}", &passed, &report), UNREADABLE, "line 1");
    EXPECT(!passed && !report);
    REFUSES(segdist_check_level(level, 6, "{}", &passed, &report), UNREADABLE, "pass \"tiles\": true");
    REFUSES(segdist_check_level(NULL, 0, "{}", &passed, &report), EMPTY, "empty");
    REFUSES(segdist_check_level(level, 6, "{\"radios\": 1}", &passed, &report), INVALID_ARGUMENT, "radios");
    REFUSES(segdist_check_level(level, 6, "\xff", &passed, &report), INVALID_ARGUMENT, "settings");
    REFUSES(segdist_check_level(level, 6, NULL, &passed, &report), NULL_POINTER, "settings is null");
    REFUSES(segdist_check_level(level, 6, tiles, &passed, NULL), NULL_POINTER, "report is null");
    segdist_free_report(NULL);
}

static void check_soundness(void) {
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    for (int i = 0; i < 4; i++) {
        fesetround(modes[i]);
        EXPECT(segdist_thread_is_sound() == (modes[i] == FE_TONEAREST));
    }
#ifdef __SSE2__
    // Flush to zero, denormals are zero, and neither.
    const unsigned usual = _mm_getcsr(), flags[] = {1u << 15, 1u << 6, 0};
    for (int i = 0; i < 3; i++) {
        _mm_setcsr(usual | flags[i]);
        EXPECT(segdist_thread_is_sound() == !flags[i]);
    }
#endif
}

int main(void) {
    check_corpus();
    check_fields();
    check_refusals();
    check_overlaps();
    check_shapes();
    check_planar();
    check_index();
    check_casts();
    check_levels();
    check_space();
    check_the_host_keeps_its_libm();
    check_soundness();
    printf("%d rows have the stored bits\n", rows);
}
